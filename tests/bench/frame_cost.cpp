// Runs frames for `count_instructions` to count: the clock, advance(), one step and alpha().

#include <evenstep/evenstep.hpp>
#include <evenstep/testing.hpp>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace {

template <class Clock>
struct loop {
    Clock frames;
    evenstep::fixed_stepper stepper;
    float position = 0;
    float drawn = 0;
};

/// The only function that is counted.
template <class Clock>
[[gnu::noinline]] void counted_frame(loop<Clock>& game, evenstep::duration now) {
    for (const auto step : game.stepper.advance(game.frames.lap(now))) {
        game.position += step.dt;
    }
    game.drawn = game.stepper.alpha();
}

template <class Clock>
int run(double speed) {
    using namespace std::chrono_literals;
    const auto screen = evenstep::testing::display{evenstep::frequency{60}}.with_phase(0.5).with_jitter(1ms);
    const auto timestamps = screen.timestamps(30min);
    loop<Clock> game;
    game.stepper.set_speed(speed);
    for (const evenstep::duration now : timestamps) {
        counted_frame(game, now);
    }
    std::cout << timestamps.size() << " frames, " << sizeof game.frames + sizeof game.stepper << " bytes\n";
    return game.position + game.drawn > 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view clock = argc == 3 ? argv[1] : "";
    const double speed = argc == 3 ? std::strtod(argv[2], nullptr) : 1;
    if (clock == "frame_clock") {
        return run<evenstep::frame_clock>(speed);
    }
    if (clock == "smooth_clock") {
        return run<evenstep::smooth_clock>(speed);
    }
    std::cerr << "usage: frame_cost frame_clock|smooth_clock SPEED\n";
    return 2;
}
