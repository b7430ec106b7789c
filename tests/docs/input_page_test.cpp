#include "support/play.hpp"

// The code of docs/input.md.

TEST_CASE("input page: latches") {
    const int hertz = EACH_RATE;
    frame_clock frames;
    fixed_stepper stepper;
    int jumps = 0;
    float heading = 0;
    float x = 0;
    evenstep::button_latch jump;
    evenstep::motion_latch<float> mouse_x;
    for (const duration now : steady(hertz).timestamps(1s)) {
        const bool key_is_down = now > 200ms && now <= 700ms;
        const float mouse_counts = 3;
        jump.set(key_is_down); // from each event, or from polling
        mouse_x.add(mouse_counts);

        for (const auto step : stepper.advance(frames.lap(now))) {
            const evenstep::button_state button = jump.take(); // presses, releases, down
            jumps += button.presses;
            heading += mouse_x.take(); // it is a distance already, so do not multiply it by dt
            x += button.down ? 240 * step.dt : 0;
        }
    }
    CHECK(jumps == 1);
    CHECK(heading == static_cast<float>(3 * (hertz + 1)));
    CHECK_THAT(wide(x), about(120, 1e-3));
}

TEST_CASE("input page: timestamped events") {
    constexpr duration event_time = 510ms;
    frame_clock frames;
    fixed_stepper stepper;
    std::int64_t jumped_in = -1;
    evenstep::event_queue<bool> queue; // room for 256 events
    evenstep::button_latch jump;
    const auto apply = [&](bool down) { jump.set(down); };
    for (const duration now : steady(EACH_RATE).timestamps(1s)) {
        if (frames.timestamp() < event_time && event_time <= now) {
            queue.push(event_time, true, apply); // for each new event
        }
        const auto steps = stepper.advance(frames.lap(now));
        queue.schedule(stepper, frames.timestamp()); // after every advance(), also in a pause
        for (const auto step : steps) {
            queue.deliver(step, apply);
            if (jump.take().presses > 0) {
                jumped_in = step.index;
                stepper.set_speed(0.25, step);               // slow motion from the end of this step
                queue.schedule(stepper, frames.timestamp()); // finds new steps for the events that wait
            }
        }
    }
    CHECK(jumped_in == 30);
    CHECK(stepper.index() == 31 + (60 - 31) / 4);
}

TEST_CASE("input page: after a pause") {
    const bool held_at_the_end = GENERATE(false, true);
    fixed_stepper stepper;
    event_queue<bool> queue;
    button_latch jump;
    motion_latch<float> mouse_x;
    const auto apply = [&](bool down) { jump.set(down); };

    jump.set(!held_at_the_end);
    stepper.pause();
    for (const duration now : steady(EACH_RATE).timestamps(1s)) {
        queue.push(now, now == 1s ? held_at_the_end : now % 300ms < 100ms, apply);
        mouse_x.add(10);
        CHECK(stepper.advance(10ms).empty());
        queue.schedule(stepper, now);
    }
    queue.flush(apply); // applies every waiting event now
    jump.clear();       // forgets the presses and releases
    mouse_x.clear();
    stepper.resume();

    CHECK(queue.size() == 0);
    CHECK(jump.take() == button_state{0, 0, held_at_the_end});
    CHECK(mouse_x.take() == 0);
}
