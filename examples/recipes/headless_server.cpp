// A server that ticks 30 times a second, makes up for slow ticks, and sleeps until its next step is due.

#include "simulation.hpp"

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <chrono>
#include <cstdint>
#include <cstdio>

namespace {

using namespace std::chrono_literals;

template <class Timer, class Tick>
void serve(Timer timer, evenstep::frequency tick_rate, std::int64_t ticks, Tick tick) {
    evenstep::fixed_config config{tick_rate};
    config.max_elapsed = 5s; // clients keep real time, so a stall is made up
    config.max_backlog = static_cast<int>(5 * tick_rate.hertz());
    evenstep::fixed_stepper stepper{config};
    evenstep::frame_clock frames;
    evenstep::basic_limiter<Timer> limiter{{tick_rate, 0s}, timer}; // no spin: nobody sees a late wake-up

    while (stepper.index() < ticks) {
        for (const auto step : stepper.advance(frames.lap(timer.now()))) {
            tick(step);
        }
        limiter.wait_until(frames.timestamp() + stepper.until_next_step());
    }
}

/// On a simulated clock, every tick takes 1 ms, but the tenth takes `slow_tick`.
void check(int hertz, evenstep::duration slow_tick) {
    evenstep::duration clock = 0s;
    int on_time = 0;
    serve(simulation::timer{&clock}, evenstep::frequency{hertz}, 10 * std::int64_t{hertz},
          [&](const evenstep::step& step) {
              const evenstep::duration due = step.start + step.delta;
              on_time += due > 5s && clock == due ? 1 : 0;
              clock += step.index == 9 ? slow_tick : 1ms;
          });
    simulation::require(on_time == 5 * hertz, "after a slow tick is made up, every tick is on time");
}

} // namespace

int main() {
    for (const int hertz : {20, 30, 60, 128}) {
        check(hertz, 90ms);
        check(hertz, 3s);
    }

    evenstep::interval snapshot{500ms};
    serve(evenstep::system_timer{}, evenstep::frequency{30}, 30, [&](const evenstep::step& step) {
        // Read the clients' input and update the world here.
        if (snapshot.advance(step.delta) > 0) {
            std::printf("snapshot after tick %lld\n", static_cast<long long>(step.index) + 1);
        }
    });
}
