// Built with -ffast-math, where the compiler assumes that NaN and infinity never occur.

#include "support/fast_math.hpp"

#include <evenstep/evenstep.hpp>

#include <chrono>
#include <cstdint>
#include <cstdio>

namespace {

using namespace std::chrono_literals;
using evenstep::duration;

template <class Clock, class Stepper>
void survive(double bad_seconds) {
    Clock frames;
    Stepper stepper;
    evenstep::body<float> camera;
    duration time_after_it{};
    for (int frame = 0; frame <= 200; ++frame) {
        const double now = frame == 50 ? bad_seconds : 1000 + frame / 60.0;
        for (const auto step : stepper.advance(frames.lap(evenstep::from_seconds(now)))) {
            camera = evenstep::spring(camera, 1, 5, step.dt);
            expect(step.dt > 0 && is_finite(step.dt) && is_finite(camera.position), "steps are finite");
        }
        expect(is_finite(stepper.alpha()), "alpha is finite");
        time_after_it = frame == 80 ? stepper.time() : time_after_it;
    }
    expect(std::chrono::abs(stepper.time() - time_after_it - 2s) < 1us, "later frames are normal");
    expect(stepper.set_speed(bad_seconds) == evenstep::config_error::speed, "a bad speed is refused");
}

} // namespace

int main() {
    const double not_a_number = from_bits(0x7FF8000000000000U);
    const double infinite = from_bits(0x7FF0000000000000U);
    expect(evenstep::from_seconds(not_a_number) == 0s, "NaN is zero time");
    expect(evenstep::from_milliseconds(infinite) == duration::max(), "infinity saturates");
    expect(evenstep::smooth(0.0F, 1, infinite, 0.1) > 0.999F, "an infinite rate is instant");

    for (const double bad : {not_a_number, infinite, from_bits(0xFFF0000000000000U), 3.2e8}) {
        survive<evenstep::frame_clock, evenstep::fixed_stepper>(bad);
        survive<evenstep::smooth_clock, evenstep::scaled_stepper>(bad);
        survive<evenstep::smooth_clock, evenstep::delta_stepper>(bad);
        expect(is_finite(evenstep::smooth(0.0F, 1, bad, bad)), "smooth is finite");
        expect(validate(evenstep::scaled_config{0.25, bad}) == evenstep::config_error::max_scale,
               "a bad max_scale is refused");
    }
    return failures == 0 ? 0 : 1;
}
