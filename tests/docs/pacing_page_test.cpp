#include "support/play.hpp"

// The code of docs/pacing.md.

TEST_CASE("pacing page: a locked clock gives one step in every frame") {
    const evenstep::frequency display_rate{60};
    const display screen = display{frequency{60000, 1001}}.with_jitter(500us);

    const evenstep::frequency step_rate{60};
    evenstep::vsync_clock frames{evenstep::vsync_config{display_rate, step_rate, 0.01}};
    evenstep::fixed_stepper stepper{step_rate};

    std::int64_t frames_before = 0;
    bool even = true;
    for (const duration now : screen.timestamps(30s)) {
        steps_in(stepper, frames.lap(now));
        even = even && stepper.index() == frames_before++;
    }
    CHECK(even);
    CHECK_THAT(frames.speed(), about(0.999, 1e-4));
}

TEST_CASE("pacing page: the statistics of raw laps show a hitch that the clock smooths away") {
    evenstep::smooth_clock frames;
    evenstep::frame_stats<> stats; // the last 240 frames, with no heap

    duration longest{};
    for (const duration now : steady(100).with_jitter(500us).with_stall(4s, 22500us).timestamps(5s)) {
        const auto elapsed = frames.lap(now);
        stats.add(frames.raw()); // as measured, because smoothed laps hide hitches

        longest = now > 1s && elapsed > longest ? elapsed : longest;
    }
    CHECK(stats.hitches() == 1);
    CHECK(longest < 15ms);
}
