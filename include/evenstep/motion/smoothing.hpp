#ifndef EVENSTEP_MOTION_SMOOTHING_HPP
#define EVENSTEP_MOTION_SMOOTHING_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "detail/arithmetic.hpp"
#include "detail/exponential.hpp"
#include "detail/infinity.hpp"
#include "promoted.hpp"

#include <type_traits>

// Each function gives the same result however the time is cut. The result has the type of `value`.
// A negative or NaN `rate`, `speed` or `dt` counts as zero.
namespace evenstep {

/// Closes `1 - exp(-rate * dt)` of the gap. Where rounding would stall it, it moves by the last digit of
/// `value`, so it lands on the target with no jump. A vector with operators of its own lands only if it also
/// has a function `dot(a, b)`.
template <class T, class Target = T>
[[nodiscard]] constexpr promoted_t<T> smooth(const T& value, const Target& target, any_number rate,
                                             any_number dt) {
    const auto from = detail::widen<T>(value);
    const auto to = detail::widen<T>(target);
    detail::decay gap = detail::decay_over(rate.at_least_zero() * dt.at_least_zero());
    if constexpr (detail::lands_exactly<detail::wide_t<T>>) {
        const double distance = detail::length_of<detail::wide_t<T>>(to - from);
        const double least_move = detail::epsilon<T> * detail::length_of(from);
        if (gap.lost > 0 && (distance <= least_move || distance * gap.kept < detail::negligible)) {
            return detail::convert<promoted_t<T>>(to);
        }
        if (gap.lost > 0 && distance * gap.lost < least_move) {
            gap = {1 - least_move / distance, least_move / distance};
        }
    }
    return detail::convert<promoted_t<T>>(detail::between(from, to, gap.lost, gap.kept));
}

/// smooth() the short way round. `full_turn` is two pi by default, so pass 360 for degrees. Once it moves,
/// the result lies within half a turn of `target`: from 358 to 2 it goes -1, 0, 1.
template <class T, class Target>
[[nodiscard]] constexpr promoted_t<T> smooth_angle(T value, Target target, any_number rate, any_number dt,
                                                   any_number full_turn = 6.283185307179586) noexcept {
    static_assert(std::is_arithmetic_v<T>, "an angle is a scalar");
    if (rate.at_least_zero() * dt.at_least_zero() <= 0) {
        return static_cast<promoted_t<T>>(value);
    }
    const double from =
        detail::angle_nearest(static_cast<double>(value), static_cast<double>(target), full_turn.value());
    return evenstep::smooth(static_cast<promoted_t<T>>(from), target, rate, dt);
}

/// smooth() behind a target that moved evenly from `target_before` to `target` during the step. It settles
/// `speed / rate` behind, at every frame rate.
template <class T, class Before = T, class Target = T>
[[nodiscard]] constexpr promoted_t<T> follow(const T& value, const Before& target_before,
                                             const Target& target, any_number rate, any_number dt) {
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::wide_t<T> moved = detail::widen<T>(target) - detail::widen<T>(target_before);
    return detail::convert<promoted_t<T>>(
        detail::widen<T>(evenstep::smooth(value, target_before, rate, dt)) +
        detail::times(moved, 1 - detail::mean_kept(x, detail::decay_over(x))));
}

/// Moves straight at `speed`, and stops on the target. An infinite target gives a direction to move in.
template <class T, class Target = T>
[[nodiscard]] constexpr promoted_t<T> move_towards(const T& value, const Target& target, any_number speed,
                                                   any_number dt) {
    const auto from = detail::widen<T>(value);
    const auto to = detail::widen<T>(target);
    const detail::wide_t<T> gap = to - from;
    const double reach = speed.at_least_zero() * dt.at_least_zero();
    if (detail::has_infinity(gap)) {
        return detail::convert<promoted_t<T>>(from +
                                              detail::times(detail::direction_of_infinite(gap), reach));
    }
    const double distance = detail::length_of(gap);
    const double fraction = reach < distance ? reach / distance : 1;
    return detail::convert<promoted_t<T>>(detail::between(from, to, fraction, 1 - fraction));
}

} // namespace evenstep

#endif
