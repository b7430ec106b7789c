// An emulator's loop, which also suits pixel art. It cannot interpolate, so it runs up to 1% fast or slow to
// show each of its frames for the same number of refreshes.

#include "simulation.hpp"

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

using namespace std::chrono_literals;

/// `host` has a timer, and the calls that a window and a sound device would have.
template <class Host>
void emulate(Host& host, evenstep::frequency console_rate) {
    const evenstep::frequency refresh_rate = host.reported_refresh_rate();
    evenstep::vsync_clock frames{evenstep::vsync_config{refresh_rate, console_rate, 0.01}};
    evenstep::fixed_stepper stepper{console_rate};
    // Vsync can be off. The cap lies well above the refresh rate, so it never waits while vsync works.
    const evenstep::frequency cap{5 * refresh_rate.count(), 2 * refresh_rate.seconds()};
    evenstep::basic_limiter limiter{evenstep::limiter_config{cap, 0s}, host.timer};

    while (host.is_open()) {
        for (const auto step : stepper.advance(frames.lap(host.timer.now()))) {
            host.run_console_frame();
            host.queue_sound(evenstep::to_seconds(step.delta) / frames.speed()); // resampled to this length
        }
        host.present();
        limiter.wait();
    }
}

struct simulated_host {
    simulation::timer timer;
    int reported_hertz;
    std::vector<evenstep::duration> refreshes; // none if vsync is off

    std::int64_t console_frames = 0;
    double seconds_of_sound = 0;
    std::vector<std::int64_t> shown{}; // the console's frame in each picture

    [[nodiscard]] evenstep::frequency reported_refresh_rate() const {
        return evenstep::frequency{reported_hertz};
    }
    [[nodiscard]] bool is_open() const { return timer.now() < 2min; }
    void run_console_frame() { ++console_frames; }
    void queue_sound(double seconds) { seconds_of_sound += seconds; }

    void present() {
        shown.push_back(console_frames);
        const auto next = std::upper_bound(refreshes.begin(), refreshes.end(), timer.now() + 2ms);
        timer.sleep(next == refreshes.end() ? 100us : *next - timer.now());
    }
};

struct setup {
    evenstep::frequency true_rate;
    int reported_hertz;
    bool vsync;
    std::size_t refreshes_a_frame; // 0 if the display does not suit the console
};

void check(evenstep::frequency console_rate, const setup& tried) {
    evenstep::duration clock = 0s;
    const auto screen = simulation::display{tried.true_rate}.with_jitter(300us);
    simulated_host host{{&clock}, tried.reported_hertz, screen.timestamps(tried.vsync ? 3min : 0min)};
    emulate(host, console_rate);

    const double seconds = evenstep::to_seconds(clock);
    const double speed = static_cast<double>(host.console_frames) / console_rate.hertz() / seconds;
    std::printf("%.4f Hz on %s, vsync %s: speed %.4f\n", console_rate.hertz(), screen.name().c_str(),
                tried.vsync ? "on" : "off", speed);
    simulation::require(std::abs(host.seconds_of_sound - seconds) < 0.1, "the sound keeps real time");
    simulation::require(static_cast<double>(host.shown.size()) < 2.51 * tried.reported_hertz * seconds,
                        "the frame rate is capped");
    if (tried.refreshes_a_frame == 0) {
        simulation::require(std::abs(speed - 1) < 0.001, "on other displays the game has its true speed");
        return;
    }
    for (std::size_t i = 10; i < host.shown.size(); ++i) {
        simulation::require(host.shown[i] == host.shown[i - tried.refreshes_a_frame] + 1,
                            "no frame is repeated or skipped");
    }
}

} // namespace

int main() {
    using evenstep::frequency;
    for (const frequency console_rate : {frequency{600'988, 10'000}, frequency{597'275, 10'000}}) {
        check(console_rate, {frequency{60}, 60, true, 1});
        check(console_rate, {frequency{60'000, 1001}, 60, true, 1});
        check(console_rate, {frequency{120}, 120, true, 2});
        check(console_rate, {frequency{144}, 144, true, 0});
        check(console_rate, {frequency{60}, 60, false, 0});
    }
}
