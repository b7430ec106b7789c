// A client that stays just ahead of its server, so that its input for a step arrives shortly before that
// step.

#include "simulation.hpp"

#include <evenstep/evenstep.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>

namespace {

using namespace std::chrono_literals;

constexpr evenstep::frequency step_rate{60};
/// How long before its step an input should reach the server, at least.
constexpr evenstep::duration wanted_margin = 20ms;

class client {
public:
    /// `server_index` is from the server's welcome, so it is half a round trip old.
    client(std::int64_t server_index, evenstep::duration round_trip) {
        evenstep::fixed_config config{step_rate};
        config.max_elapsed = 1s; // the server does not wait, so a hitch must be made up
        config.max_backlog = 60; // and its steps are kept for the next frames
        stepper_.configure(config);
        stepper_.set_index(server_index + (round_trip + wanted_margin) / step_rate.period() + 1);
    }

    /// Four times a second, the server reports the smallest margin with which an input has arrived.
    void on_report(evenstep::duration smallest_margin) {
        const double seconds_behind = evenstep::to_seconds(wanted_margin - smallest_margin);
        stepper_.set_speed(1 + std::clamp(seconds_behind, -0.05, 0.05));
    }

    template <class Send>
    void frame(evenstep::duration now, Send send_input) {
        for (const auto step : stepper_.advance(frames_.lap(now))) {
            send_input(step.index); // and run the same step here, to predict the player's own motion
        }
    }

private:
    evenstep::frame_clock frames_;
    evenstep::fixed_stepper stepper_;
};

/// The server is at step 1000 when the client starts, and its clock is fast by 200 parts in a million.
evenstep::duration time_of_server_step(std::int64_t index) {
    return evenstep::from_seconds(static_cast<double>(index - 1000) / (step_rate.hertz() * 1.0002));
}

void check(simulation::display screen) {
    std::printf("%s: ", screen.name().c_str());
    for (auto hitch = 30s; hitch < 10min; hitch += 1min) {
        screen = screen.with_stall(hitch, 200ms);
    }
    simulation::channel<std::int64_t> inputs{45ms, 10ms};
    simulation::channel<evenstep::duration> reports{45ms, 10ms};
    client player{997, 100ms};
    evenstep::duration smallest_margin = 1h;
    evenstep::duration next_report = 250ms;
    double sum_of_margins = 0;
    int received = 0;
    int late = 0;
    for (const auto now : screen.timestamps(10min)) {
        inputs.receive(now, [&](evenstep::duration arrival, std::int64_t index) {
            const evenstep::duration margin = time_of_server_step(index) - arrival;
            smallest_margin = std::min(smallest_margin, margin);
            sum_of_margins += evenstep::to_seconds(margin);
            ++received;
            late += margin < 0s ? 1 : 0;
            if (arrival >= next_report) {
                reports.send(arrival, smallest_margin);
                smallest_margin = 1h;
                next_report = arrival + 250ms;
            }
        });
        reports.receive(now, [&](auto, evenstep::duration margin) { player.on_report(margin); });
        player.frame(now, [&](std::int64_t index) { inputs.send(now, index); });
    }

    const double percent_late = 100.0 * late / received;
    const double mean_margin_ms = 1000 * sum_of_margins / received;
    std::printf("%.2f%% of inputs are late, and the mean margin is %.0f ms\n", percent_late, mean_margin_ms);
    simulation::require(percent_late <= 0.6,
                        "a hitch of 200 ms each minute makes at most 0.6% of inputs late");
    simulation::require(mean_margin_ms < 45, "the client is only just ahead");
}

} // namespace

int main() {
    for (const auto& screen : simulation::displays()) {
        check(screen);
    }
}
