#ifndef EVENSTEP_MOTION_KINEMATICS_HPP
#define EVENSTEP_MOTION_KINEMATICS_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "body.hpp"
#include "detail/acceleration.hpp"
#include "detail/arithmetic.hpp"
#include "detail/exponential.hpp"
#include "detail/top_speed.hpp"

// Programs rely on this header to declare spring() too.
#include "springs.hpp"

#include <type_traits>

// Each function gives the same result however the time is cut.
// A negative or NaN `top_speed`, `deceleration`, `rate` or `dt` counts as zero.
namespace evenstep {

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

/// Thrust or gravity together with drag. The velocity approaches `acceleration / rate`.
template <class T, class Acceleration = T>
[[nodiscard]] constexpr body<T> drag(const body<T>& state, const Acceleration& acceleration, any_number rate,
                                     any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide push = detail::finite_argument<T>(acceleration);
    const double time = dt.at_least_zero();
    const double x = rate.at_least_zero() * time;
    const detail::decay decayed = detail::decay_over(x);
    const double mean = detail::mean_kept(x, decayed);
    const double pushed = x <= 0.5 ? detail::exp_remainder(-x) : (1 - mean) / x; // 1/2 with no drag
    const wide distance = detail::times(velocity, time * mean) + detail::times(push, time * time * pushed);
    const wide slowed = detail::times(velocity, decayed.kept) + detail::times(push, time * mean);
    return detail::body_as<T>(body<wide>{
        position + distance, x > 0 && detail::is_negligible(slowed) ? detail::zero_like(velocity) : slowed});
}

/// Changes the velocity straight towards `target_velocity`, by `acceleration` in a unit of time, and then
/// holds it. It speeds a body up, slows it down or turns it round, as a platformer does when the player runs.
template <class T, class Target = T>
[[nodiscard]] constexpr body<T> accelerate_towards(const body<T>& state, const Target& target_velocity,
                                                   any_number acceleration, any_number dt) {
    return detail::body_as<T>(detail::approach_velocity(detail::body_as<detail::wide_t<T>>(state),
                                                        detail::finite_target<T>(target_velocity),
                                                        acceleration.at_least_zero(), dt.at_least_zero()));
}

} // namespace evenstep

#endif
