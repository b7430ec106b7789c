// Simulates thirty days of 60 Hz frames, and checks that not one step is gained or lost.

#include <evenstep/evenstep.hpp>
#include <evenstep/testing/detail/random.hpp>

#include <chrono>
#include <cstdint>
#include <iostream>

namespace {

constexpr std::uint64_t frame_count = std::uint64_t{30} * 24 * 60 * 60 * 60;

/// With `jitter`, the first reading comes half a step early, so that the end lies between two steps.
template <class Clock>
bool is_exact(const char* name, evenstep::duration jitter) {
    Clock frames;
    evenstep::fixed_stepper stepper;
    evenstep::detail::random_numbers random{1};
    frames.lap(jitter.count() > 0 ? -evenstep::frequency{120}.period() : evenstep::duration{0});
    std::uint64_t steps = 0;
    for (std::uint64_t frame = 1; frame <= frame_count; ++frame) {
        const evenstep::duration noise{random.between(-jitter.count(), jitter.count())};
        const evenstep::duration now = evenstep::from_counter(frame, 60) + noise;
        for ([[maybe_unused]] const auto step : stepper.advance(frames.lap(now))) {
            ++steps;
        }
    }
    std::cout << name << ": " << steps << " steps of " << frame_count << ", game time "
              << stepper.time().count() << " ns\n";
    return steps == frame_count && stepper.time() == std::chrono::hours{30 * 24};
}

} // namespace

int main() {
    using namespace std::chrono_literals;
    const bool clean = is_exact<evenstep::frame_clock>("frame_clock, clean", 0ms);
    const bool smoothed = is_exact<evenstep::smooth_clock>("smooth_clock, 1 ms of jitter", 1ms);
    return clean && smoothed ? 0 : 1;
}
