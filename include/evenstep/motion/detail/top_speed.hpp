#ifndef EVENSTEP_MOTION_DETAIL_TOP_SPEED_HPP
#define EVENSTEP_MOTION_DETAIL_TOP_SPEED_HPP

#include "../../detail/numbers.hpp"
#include "../body.hpp"
#include "arithmetic.hpp"
#include "exponential.hpp"

// The closed form of "add acceleration * dt, then clamp the speed", as dt goes to zero.
namespace evenstep::detail {

/// A velocity, split along an acceleration and across it.
template <class T>
struct split_velocity {
    /// `push` must not be negligible.
    split_velocity(const T& velocity, const T& push)
        : strength{detail::length_of(push)}, forward{detail::times(push, 1 / strength)},
          along{detail::dot_product(velocity, forward)}, sideways{velocity - detail::times(forward, along)},
          across{detail::length_of(sideways)} {}

    double strength; // the length of the acceleration
    T forward;       // its direction
    double along;
    T sideways;
    double across; // the length of `sideways`
};

struct speed_limit {
    double speed;
    double reached_after;
};

/// The limit is `top_speed`, or the lowest speed on the way if the body never gets down to that.
template <class T>
speed_limit find_speed_limit(const T& velocity, const T& push, double top_speed, double rounding) {
    const split_velocity<T> parts{velocity, push};
    const double lowest = parts.along > 0 ? detail::length_of(velocity) : parts.across;
    if (lowest < top_speed) {
        const double along_at_top =
            square_root(greater(top_speed * top_speed - parts.across * parts.across, 0.0));
        return {top_speed, greater(along_at_top - parts.along, 0.0) / parts.strength};
    }
    // Else rounding errors would ratchet the limit up, step by step.
    const bool at_top = lowest <= top_speed * (1 + 8 * rounding);
    return {at_top ? top_speed : lowest, greater(-parts.along, 0.0) / parts.strength};
}

/// Turns a body that has `speed` towards `push`, which lies at most a right angle away. The tangent of half
/// the angle between them decays at the rate `|push| / speed`, and the position is the integral of that.
template <class T>
body<T> turn_at_speed(const body<T>& state, const T& push, double speed, double dt) {
    if (speed < negligible) {
        return {state.position, detail::zero_like(state.velocity)};
    }
    const split_velocity<T> parts{state.velocity, push};
    const double rate = parts.strength / speed;
    const decay decayed = decay_over(rate * dt);
    const double before = parts.across < negligible ? 0 : lesser(parts.across / (speed + parts.along), 1.0);
    const double after = before * decayed.kept;
    const double change = before * decayed.lost;

    const double lag = log_of_ratio(change * (before + after) / (2 + before * before + after * after));
    const double half_turn_tangent = change / (1 + before * after);
    const double tangent = half_turn_tangent / (1 + square_root(1 + half_turn_tangent * half_turn_tangent));
    const double turned = 4 * tangent * arc_series(-tangent * tangent);

    const T side = detail::times(parts.sideways, before > 0 ? 1 / parts.across : 0);
    const double size = speed / (1 + after * after);
    return {state.position + detail::times(parts.forward, speed * (dt - lag / rate)) +
                detail::times(side, speed * turned / rate),
            detail::times(parts.forward, size * (1 - after * after)) + detail::times(side, size * 2 * after)};
}

} // namespace evenstep::detail

#endif
