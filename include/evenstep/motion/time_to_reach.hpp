#ifndef EVENSTEP_MOTION_TIME_TO_REACH_HPP
#define EVENSTEP_MOTION_TIME_TO_REACH_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "body.hpp"
#include "detail/arithmetic.hpp"

namespace evenstep {

/// The time until a body under constant `acceleration` reaches `position` while it moves in `direction`.
/// If it never does, the result is `any_number::limit`, which is longer than any step.
///
///     const double impact = time_to_reach(ball, -1000, 0, -1); // a floor at 0, reached while falling
///     if (impact <= step.dt) { ... }
///
/// For a number, `direction` is 1 or -1. For a vector, it points straight into a flat wall that goes through
/// `position`. A body that has just bounced does not hit again, because it moves the other way. A body that
/// is already past `position` hits as soon as it moves further, so a rounding error cannot let it through.
template <class T, class Acceleration = T, class Position = T, class Direction = T>
[[nodiscard]] double time_to_reach(const body<T>& state, const Acceleration& acceleration,
                                   const Position& position, const Direction& direction) {
    using wide = detail::wide_t<T>;
    constexpr double never = any_number::limit;
    const wide heading = detail::finite_argument<T>(direction);
    if (detail::is_negligible(heading)) {
        return never;
    }
    const wide forward = detail::direction_of(heading);
    const auto along = [&forward](const wide& value) {
        return any_number{detail::dot_product(value, forward)}.value();
    };
    const auto start = detail::body_as<wide>(state);
    const double gap = along(detail::finite_target<T>(position) - start.position);
    const double speed = along(start.velocity);
    const double push = along(detail::finite_argument<T>(acceleration));

    const double squared_arrival_speed = speed * speed + 2 * push * gap;
    const double arrival_speed = detail::square_root(detail::greater(squared_arrival_speed, 0.0));
    // Each case uses the form of the quadratic's root that does not cancel.
    if (speed > 0) {
        const bool falls_short = gap > 0 && squared_arrival_speed < 0;
        return falls_short ? never : any_number{2 * gap / (speed + arrival_speed)}.at_least_zero();
    }
    return push > 0 ? any_number{(arrival_speed - speed) / push}.value() : never;
}

} // namespace evenstep

#endif
