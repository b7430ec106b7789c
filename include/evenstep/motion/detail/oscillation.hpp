#ifndef EVENSTEP_MOTION_DETAIL_OSCILLATION_HPP
#define EVENSTEP_MOTION_DETAIL_OSCILLATION_HPP

#include "../../detail/numbers.hpp"
#include "exponential.hpp"

#include <cstdint>

// The closed form of a damped spring. It has its own sine and cosine, because those of the standard library
// differ between platforms.
namespace evenstep::detail {

inline constexpr double two_pi = 6.283185307179586;

struct sine_and_cosine {
    double sine;
    double cosine;
};

/// `angle` is in radians, and must not be negative. The error is about the last digit of `angle`, so an angle
/// too large to have a fraction counts as zero.
constexpr sine_and_cosine sine_and_cosine_of(double angle) noexcept {
    const double quarter_turns = angle < 1e15 ? angle * (4 / two_pi) : 0;
    const std::int64_t whole = nearest_integer(quarter_turns);
    const double rest = (quarter_turns - static_cast<double>(whole)) * (two_pi / 4);

    double sine = 1; // the Taylor series, to rest^17 and rest^16
    double cosine = 1;
    for (int power = 16; power > 0; power -= 2) {
        sine = 1 - sine * (rest * rest / (power * (power + 1)));
        cosine = 1 - cosine * (rest * rest / (power * (power - 1)));
    }
    sine *= rest;

    const double sign = whole % 4 < 2 ? 1.0 : -1.0;
    return whole % 2 == 0 ? sine_and_cosine{sign * sine, sign * cosine}
                          : sine_and_cosine{sign * cosine, -sign * sine};
}

/// What a spring does over `x = rate * dt`. No field is found by dividing a small difference by `x`.
struct spring_response {
    double gap_kept;     ///< The fraction of the gap that is left, for a body that starts at rest.
    double closed_per_x; ///< (1 - gap_kept) / x
    double
        velocity_kept; ///< The fraction of the velocity that is left, for a body that starts on the target.
    double travel;     ///< How far that body gets, as a fraction of `velocity * dt`.
};

/// For a damping ratio under 1: a swing that dies away.
inline spring_response swinging_response(double x, double damping) noexcept {
    const decay envelope = decay_over(damping * x);
    const double half_angle = square_root((1 - damping) * (1 + damping)) * x / 2;
    const sine_and_cosine half = sine_and_cosine_of(half_angle);
    const double travel = envelope.kept * half.cosine * (half_angle > 0 ? half.sine / half_angle : 1);
    const double swung = envelope.kept * 2 * half.sine * half.sine; // the envelope times (1 - cosine)
    const double damped = damping * x * travel;
    return {envelope.kept - swung + damped, swung / x + damping * (mean_kept(damping * x, envelope) - travel),
            envelope.kept - swung - damped, travel};
}

/// For a damping ratio of 1 or more: a slow decay and a fast one.
inline spring_response creeping_response(double x, double damping) noexcept {
    const double spread = square_root((damping - 1) * (damping + 1));
    const double slow_rate = 1 / (damping + spread);
    const decay slow = decay_over(slow_rate * x);
    const decay fast_over_slow = decay_over(2 * spread * x);
    const double travel = slow.kept * mean_kept(2 * spread * x, fast_over_slow);
    const double damped = slow_rate * x * travel;
    return {slow.kept + damped, slow_rate * (mean_kept(slow_rate * x, slow) - travel),
            slow.kept * fast_over_slow.kept - damped, travel};
}

/// Neither argument may be negative.
inline spring_response spring_response_over(double x, double damping) noexcept {
    if (x <= 0) {
        return {1, 0, 1, 1};
    }
    return damping < 1 ? swinging_response(x, damping) : creeping_response(x, damping);
}

} // namespace evenstep::detail

#endif
