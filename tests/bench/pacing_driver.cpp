// The driver for `score` and `hard_hosts`. It reads one timestamp a line, in nanoseconds, and prints
// "steps alpha" for each. vsync_clock is told the rate in the environment variable DISPLAY_HZ.

#include <evenstep/evenstep.hpp>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <string_view>

namespace {

template <class Clock>
int drive(Clock frames) {
    evenstep::fixed_stepper stepper;
    std::cout << std::setprecision(9);
    std::int64_t count = 0;
    for (std::int64_t now = 0; std::cin >> now; ++count) {
        int steps = 0;
        for ([[maybe_unused]] const auto step : stepper.advance(frames.lap(evenstep::duration{now}))) {
            ++steps;
        }
        std::cout << steps << ' ' << stepper.alpha() << '\n';
    }
    if (!std::cin.eof()) {
        std::cerr << "pacing_driver: timestamp " << count + 1 << " is not a 64-bit integer\n";
        return 1;
    }
    return 0;
}

int drive_vsync_clock() {
    const char* const text = std::getenv("DISPLAY_HZ"); // NOLINT(concurrency-mt-unsafe): there is one thread
    char* end = nullptr;
    const double hertz = text != nullptr ? std::strtod(text, &end) : 0;
    if (!evenstep::any_number{hertz}.within(1, 100'000) || end == nullptr || *end != '\0') {
        std::cerr << "pacing_driver: DISPLAY_HZ must be a number from 1 to 100000\n";
        return 2;
    }
    return drive(
        evenstep::vsync_clock{evenstep::vsync_config{evenstep::frequency{std::lround(hertz * 1000), 1000}}});
}

} // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::string_view clock = argc == 2 ? argv[1] : "";
    if (clock == "frame_clock") {
        return drive(evenstep::frame_clock{});
    }
    if (clock == "smooth_clock") {
        return drive(evenstep::smooth_clock{});
    }
    if (clock == "vsync_clock") {
        return drive_vsync_clock();
    }
    std::cerr << "usage: pacing_driver frame_clock|smooth_clock|vsync_clock < timestamps\n";
    return 2;
}
