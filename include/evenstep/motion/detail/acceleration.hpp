#ifndef EVENSTEP_MOTION_DETAIL_ACCELERATION_HPP
#define EVENSTEP_MOTION_DETAIL_ACCELERATION_HPP

#include "../../detail/numbers.hpp"
#include "../body.hpp"
#include "arithmetic.hpp"

// Constant acceleration, in the type to compute in. No `double` argument may be negative.
namespace evenstep::detail {

template <class T>
constexpr body<T> accelerated(const body<T>& state, const T& acceleration, double dt) {
    const T gain = detail::times(acceleration, dt);
    const T mean_velocity = state.velocity + detail::times(gain, 0.5);
    return {state.position + detail::times(mean_velocity, dt), state.velocity + gain};
}

/// Accelerates straight towards the velocity `target` at `rate`, and then coasts.
template <class T>
constexpr body<T> approach_velocity(const body<T>& state, const T& target, double rate, double dt) {
    const T gap = target - state.velocity;
    const double size = detail::length_of(gap);
    const double change = rate * dt;
    if (change <= 0) {
        return {state.position + detail::times(state.velocity, dt), state.velocity};
    }
    // A target that is missed by a rounding error is reached.
    if (size >= negligible && change < size * (1 - 1e-10)) {
        return detail::accelerated(state, detail::times(detail::direction_of(gap), rate), dt);
    }
    const double changing = lesser(size / rate, dt);
    const T distance =
        detail::times<T>(state.velocity + target, changing / 2) + detail::times(target, dt - changing);
    return {state.position + distance, target};
}

} // namespace evenstep::detail

#endif
