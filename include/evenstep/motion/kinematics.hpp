#ifndef EVENSTEP_MOTION_KINEMATICS_HPP
#define EVENSTEP_MOTION_KINEMATICS_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "body.hpp"
#include "detail/arithmetic.hpp"
#include "detail/exponential.hpp"
#include "detail/top_speed.hpp"

#include <type_traits>

// Each function gives the same result however the time is cut.
// A negative or NaN `top_speed`, `deceleration`, `rate` or `dt` counts as zero.
namespace evenstep {
namespace detail {

template <class T>
constexpr body<T> accelerated(const body<T>& state, const T& acceleration, double dt) {
    const T gain = detail::times(acceleration, dt);
    const T mean_velocity = state.velocity + detail::times(gain, 0.5);
    return {state.position + detail::times(mean_velocity, dt), state.velocity + gain};
}

} // namespace detail

/// Constant acceleration.
template <class T, class Acceleration = T>
[[nodiscard]] constexpr body<T> accelerate(const body<T>& state, const Acceleration& acceleration,
                                           any_number dt) {
    if constexpr (detail::adds_and_scales<T> && !std::is_arithmetic_v<T>) { // it needs no operator -
        return detail::accelerated(state, static_cast<T>(acceleration), dt.at_least_zero());
    } else {
        return detail::body_as<T>(detail::accelerated(detail::body_as<detail::wide_t<T>>(state),
                                                      detail::widen_unrounded<T>(acceleration),
                                                      dt.at_least_zero()));
    }
}

/// Constant acceleration that never raises the speed above `top_speed`. At that speed a vector still turns
/// towards the acceleration. A body that is already faster is not slowed by the limit.
template <class T, class Acceleration = T>
[[nodiscard]] body<T> accelerate(const body<T>& state, const Acceleration& acceleration, any_number top_speed,
                                 any_number dt) {
    using wide = detail::wide_t<T>;
    const auto start = detail::body_as<wide>(state);
    const wide push = detail::widen_unrounded<T>(acceleration);
    if (detail::is_negligible(push)) {
        return detail::body_as<T>(detail::accelerated(start, detail::zero_like(push), dt.at_least_zero()));
    }
    const detail::speed_limit limit =
        detail::find_speed_limit(start.velocity, push, top_speed.at_least_zero(), detail::epsilon<T>);
    if (dt.at_least_zero() <= limit.reached_after) {
        return detail::body_as<T>(detail::accelerated(start, push, dt.at_least_zero()));
    }
    return detail::body_as<T>(detail::turn_at_speed(evenstep::accelerate(start, push, limit.reached_after),
                                                    push, limit.speed, dt.value() - limit.reached_after));
}

/// Dry friction: slows along the direction of travel, stops mid-step and never reverses.
template <class T>
[[nodiscard]] constexpr body<T> brake(const body<T>& state, any_number deceleration, any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const double speed = detail::length_of(velocity);
    const double loss = deceleration.at_least_zero() * dt.at_least_zero();
    // A stop that is missed by a rounding error is a stop.
    if (loss > 0 && loss >= speed * (1 - 1e-10)) {
        const double stop_time = speed / deceleration.value();
        return detail::body_as<T>(
            body<wide>{position + detail::times(velocity, stop_time / 2), detail::zero_like(velocity)});
    }
    const double fraction = loss > 0 ? loss / speed : 0;
    return detail::body_as<T>(
        body<wide>{position + detail::times(velocity, dt.at_least_zero() * (1 - fraction / 2)),
                   velocity - detail::times(velocity, fraction)});
}

/// Keeps `exp(-rate * dt)` of the velocity, and in the end comes to rest.
template <class T>
[[nodiscard]] constexpr body<T> drag(const body<T>& state, any_number rate, any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::decay decayed = detail::decay_over(x);
    const wide slowed = detail::times(velocity, decayed.kept);
    return detail::body_as<T>(body<wide>{
        position + detail::times(velocity, dt.at_least_zero() * detail::mean_kept(x, decayed)),
        detail::lands_exactly<wide> && x > 0 && detail::is_negligible(slowed) ? detail::zero_like(velocity)
                                                                              : slowed});
}

/// A critically damped spring: the quickest way to `target` that does not swing. From rest, 4% of the gap is
/// left after `5 / rate`.
template <class T, class Target = T>
[[nodiscard]] constexpr body<T> spring(const body<T>& state, const Target& target, any_number rate,
                                       any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide rest = detail::widen<T>(target);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::decay decayed = detail::decay_over(x);
    const double pull = x * decayed.kept;
    const body<wide> moved{detail::between(position, rest, decayed.lost - pull, decayed.kept + pull) +
                               detail::times(velocity, dt.at_least_zero() * decayed.kept),
                           detail::times(velocity, decayed.kept - pull) +
                               detail::times<wide>(rest - position, rate.at_least_zero() * pull)};
    const bool settled = detail::lands_exactly<wide> && x > 0 && detail::is_negligible(moved.velocity) &&
                         detail::is_negligible<wide>(moved.position - rest);
    return detail::body_as<T>(settled ? body<wide>{rest, detail::zero_like(velocity)} : moved);
}

} // namespace evenstep

#endif
