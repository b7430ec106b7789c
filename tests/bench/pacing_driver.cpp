// The driver for `score`: reads one timestamp a line, in nanoseconds, and prints "steps alpha" for each.

#include <evenstep/evenstep.hpp>

#include <cstdint>
#include <iomanip>
#include <iostream>
#include <string_view>

namespace {

template <class Clock>
int drive() {
    Clock frames;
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

} // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::string_view clock = argc == 2 ? argv[1] : "";
    if (clock == "frame_clock") {
        return drive<evenstep::frame_clock>();
    }
    if (clock == "smooth_clock") {
        return drive<evenstep::smooth_clock>();
    }
    std::cerr << "usage: pacing_driver frame_clock|smooth_clock < timestamps\n";
    return 2;
}
