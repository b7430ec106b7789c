// A server that ticks 30 times a second, makes up for slow ticks, and sleeps in between.

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <chrono>
#include <cstdio>

int main() {
    using namespace std::chrono_literals;
    constexpr evenstep::frequency tick_rate{30};

    evenstep::fixed_config config;
    config.rate = tick_rate;
    config.max_elapsed = 5s;  // clients keep real time, so a stall is made up
    config.max_backlog = 150; // and its five seconds of ticks are kept
    evenstep::fixed_stepper stepper{config};
    evenstep::frame_clock frames;
    evenstep::limiter limiter{{tick_rate, 0s}}; // no spin: nobody sees a late wake-up
    evenstep::interval snapshot{500ms};

    for (int sent = 0; sent < 2;) {
        for (const auto step : stepper.advance(frames.lap())) {
            // Read the clients' input and update the world here.
            if (snapshot.advance(step.delta) > 0) {
                std::printf("snapshot after tick %lld\n", static_cast<long long>(step.index) + 1);
                ++sent;
            }
        }
        limiter.wait();
    }
}
