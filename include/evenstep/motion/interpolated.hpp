#ifndef EVENSTEP_MOTION_INTERPOLATED_HPP
#define EVENSTEP_MOTION_INTERPOLATED_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "../detail/values.hpp"

#include <type_traits>

namespace evenstep {

/// Along a straight line, exact at both ends.
struct linear_blend {
    template <class T>
    [[nodiscard]] constexpr T operator()(const T& from, const T& to, any_number alpha) const {
        return static_cast<T>(
            detail::between(detail::widen<T>(from), detail::widen<T>(to), alpha.value(), 1 - alpha.value()));
    }
};

/// The short way round. The result lies within half a turn of `to`.
struct angle_blend {
    double full_turn = detail::two_pi; ///< 360 for degrees.

    template <class T>
    [[nodiscard]] constexpr T operator()(T from, T to, any_number alpha) const noexcept {
        const auto end = static_cast<double>(to);
        const double start = detail::angle_nearest(static_cast<double>(from), end, full_turn);
        return static_cast<T>(linear_blend{}(start, end, alpha));
    }
};

/// A value's last two steps, so that the picture can lie between them. It shows the game up to one step late.
/// `Blend` is called as `blend(previous, current, alpha)`.
template <class T, class Blend = linear_blend>
class interpolated {
public:
    constexpr interpolated() = default;
    constexpr explicit interpolated(const T& value, const Blend& blend = Blend{})
        : previous_(value), current_(value), blend_(blend) {}

    /// Call it once in every step, also when the value stays the same.
    constexpr void push(const T& value) {
        previous_ = current_;
        current_ = value;
    }

    /// Goes to `value` with no streak.
    constexpr void teleport(const T& value) {
        current_ = value;
        previous_ = current_;
    }

    /// Moves both steps, and so keeps the motion: for a world that wraps or moves its origin.
    constexpr void shift(T offset) {
        previous_ = previous_ + offset;
        current_ = current_ + offset;
    }

    /// The value to draw. `alpha` is held within 0 to 1, and the blend gets it in the same type.
    template <class Real>
    [[nodiscard]] constexpr T at(Real alpha) const {
        using share = std::conditional_t<std::is_integral_v<Real>, float, Real>;
        return blend_(previous_, current_,
                      static_cast<share>(detail::clamped(any_number{alpha}.value(), 0.0, 1.0)));
    }

    [[nodiscard]] constexpr const T& previous() const noexcept { return previous_; }
    [[nodiscard]] constexpr const T& current() const noexcept { return current_; }

private:
    T previous_{};
    T current_{};
    Blend blend_{};
};

template <class T>
interpolated(T) -> interpolated<detail::value_t<T>>;
template <class T, class Blend>
interpolated(T, Blend) -> interpolated<detail::value_t<T>, Blend>;

} // namespace evenstep

#endif
