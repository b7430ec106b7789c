#ifndef EVENSTEP_DETAIL_VALUES_HPP
#define EVENSTEP_DETAIL_VALUES_HPP

#include "../any_number.hpp"
#include "numbers.hpp"

#include <limits>
#include <type_traits>
#include <utility>

// What the motion functions need from a value, which is a scalar or a user's vector type.
namespace evenstep::detail {

/// The type that a result has: that of the value, or `double` for an integer.
template <class T>
using value_t = std::conditional_t<std::is_integral_v<T>, double, T>;

/// The type to compute in. A `float` is rounded once, at the end.
template <class T>
using wide_t = std::conditional_t<std::is_same_v<T, float>, double, value_t<T>>;

template <class T, template <class> class Use, class = void>
inline constexpr bool compiles = false;
template <class T, template <class> class Use>
inline constexpr bool compiles<T, Use, std::void_t<Use<T>>> = true;

/// Converts to `Real` and to nothing else, to find out what an operator takes.
template <class Real>
struct only {
    template <class To, std::enable_if_t<std::is_same_v<To, Real>, int> = 0>
    operator To() const; // NOLINT(google-explicit-constructor)
};

template <class T>
using real_member_x = std::enable_if_t<std::is_floating_point_v<decltype(T::x)>, decltype(T::x)>;
template <class T>
using times_double = decltype(std::declval<const T&>() * std::declval<double>());
template <class T>
using times_only_double = decltype(std::declval<const T&>() * only<double>{});
template <class T>
using times_only_float = decltype(std::declval<const T&>() * only<float>{});
template <class T>
using dot_product = decltype(dot(std::declval<const T&>(), std::declval<const T&>()));

template <class T>
constexpr auto scalar_sample() noexcept {
    if constexpr (std::is_arithmetic_v<T>) {
        return value_t<T>{};
    } else if constexpr (compiles<T, real_member_x>) {
        return real_member_x<T>{};
    } else if constexpr (compiles<T, times_only_double> ||
                         (compiles<T, times_double> && !compiles<T, times_only_float>)) {
        return double{};
    } else {
        return float{};
    }
}

/// The scalar that `T` is made of and is multiplied by.
template <class T>
using scalar_t = decltype(scalar_sample<T>());

/// The largest gap between neighbouring values of `T`, as a share of their size.
template <class T>
inline constexpr double epsilon = static_cast<double>(std::numeric_limits<scalar_t<T>>::epsilon());

/// A length under this counts as zero. Its square is still a normal `float`; subnormal numbers are slow.
inline constexpr double negligible = 1e-18;

template <class T>
inline constexpr bool has_length = std::is_arithmetic_v<T> || compiles<T, dot_product>;

/// `value` rounded to the result type `T`, then in the type to compute in.
template <class T, class From>
constexpr wide_t<T> widen(const From& value) {
    return static_cast<wide_t<T>>(static_cast<value_t<T>>(value));
}

/// An acceleration or a target, in the type to compute in. A scalar is made finite, as `any_number` does it.
template <class T, class From>
constexpr wide_t<T> finite_argument(const From& value) {
    if constexpr (std::is_arithmetic_v<From> && std::is_same_v<wide_t<T>, double>) {
        return any_number{value}.value();
    } else {
        return static_cast<wide_t<T>>(value);
    }
}

/// `value * factor`. The factor stays finite, so that zero times it is zero.
template <class T>
constexpr T times(const T& value, double factor) {
    constexpr double largest = std::is_same_v<scalar_t<T>, float> ? 3e38 : 1e308;
    return value * static_cast<scalar_t<T>>(clamped(factor, -largest, largest));
}

template <class T>
constexpr T zero_like(const T& value) {
    return value - value; // NOLINT(misc-redundant-expression): a vector type need not have a zero
}

template <class T>
constexpr double inner(const T& a, const T& b) {
    static_assert(has_length<T>, "this function needs a dot(a, b) in the namespace of the vector type");
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(a * b);
    } else {
        return static_cast<double>(dot(a, b));
    }
}

template <class T>
constexpr double length_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(magnitude(value));
    } else {
        return square_root(detail::inner(value, value));
    }
}

/// `value` with a length of 1. It must not be negligible.
template <class T>
constexpr T direction_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return value < 0 ? T{-1} : T{1};
    } else {
        return detail::times(value, 1 / detail::length_of(value));
    }
}

/// Never true for a type with no length.
template <class T>
constexpr bool is_negligible([[maybe_unused]] const T& value) {
    if constexpr (has_length<T>) {
        return detail::length_of(value) < negligible;
    } else {
        return false;
    }
}

/// The point `share` of the way from `from` to `to`, with `rest = 1 - share`. It is measured from the nearer
/// end, so it is exact at both.
template <class T>
constexpr T between(const T& from, const T& to, double share, double rest) {
    const T gap = to - from;
    return share < 0.5 ? T(from + detail::times(gap, share)) : T(to - detail::times(gap, rest));
}

/// The angle that points the same way as `angle` and lies within half a turn of `anchor`.
constexpr double angle_nearest(double angle, double anchor, double full_turn) noexcept {
    const double turns = full_turn > 0 ? any_number{(angle - anchor) / full_turn}.value() : 0;
    return magnitude(turns) < 1e15 ? angle - full_turn * static_cast<double>(nearest_integer(turns)) : anchor;
}

inline constexpr double two_pi = 6.28318530717958647693;

} // namespace evenstep::detail

#endif
