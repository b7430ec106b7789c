#include "support/play.hpp"

namespace {

template <class Stepper>
double total_scale(Stepper& stepper, const display& screen, duration length) {
    double total = 0;
    play(stepper, screen, length, [&](const auto& taken) { total += taken.scale; });
    return total;
}

} // namespace

TEST_CASE("scaled: a frame under min_scale joins the next, so no time is invented") {
    basic_scaled_stepper<double> stepper;
    CHECK_THAT(total_scale(stepper, steady(360), 1s), about(60));
    CHECK(stepper.index() == 180);
}

TEST_CASE("scaled: at exactly 240 Hz every frame steps") {
    scaled_stepper stepper;
    CHECK((steps_in_each(stepper, laps(steady(240), 100s)) == step_counts(24'000, 1)));
    CHECK(stepper.time() == 100s);
}

TEST_CASE("scaled: the stretch option is the classic clamp") {
    scaled_config config;
    config.stretch_short_frames = true;
    basic_scaled_stepper<double> stepper{config};
    CHECK_THAT(total_scale(stepper, steady(360), 1s), about(90));
    stepper.pause();
    stepper.resume();
    CHECK(steps_in(stepper, 1s) == 0);
}

TEST_CASE("scaled: a long frame is cut to max_scale") {
    scaled_stepper stepper;
    CHECK(stepper.advance(1s).begin()->scale == 2);
    CHECK(within(stepper.dropped(), 1s - frequency{30}.period(), 1ns));
}

TEST_CASE("scaled: a steady 30 Hz loses nothing, and a jittery one a little") {
    scaled_stepper even;
    play(even, steady(30), 1h);
    CHECK(even.time() == 1h);
    CHECK(even.dropped() == 0s);

    // A frame's error is the difference of two even spreads of 1 ms each way, which is 1/3 ms over on
    // average.
    scaled_stepper jittery;
    play(jittery, steady(30).with_jitter(1ms), 100s);
    CHECK(within(jittery.dropped(), 1s, 100ms));
}

TEST_CASE("scaled: the bounds follow the reference rate, and apply before the speed") {
    basic_scaled_stepper<double> stepper;
    steps_in(stepper, 10ms);
    REQUIRE(stepper.configure({0.5, 1, false, frequency{10}}) == config_error::none);
    CHECK(steps_in_each(stepper, {30ms, 20ms}) == step_counts{0, 1});
    stepper.set_speed(0.01);
    CHECK_THAT(stepper.advance(70ms).begin()->scale, about(0.007));
    stepper.set_speed(3);
    CHECK_THAT(stepper.advance(1s).begin()->scale, about(3));
}

TEST_CASE("delta: one step of the frame's length, at most max_elapsed") {
    delta_stepper stepper;
    const step first = *stepper.advance(20ms).begin();
    CHECK(first.dt == 0.02F);
    CHECK(first.scale == 1.2F);
    CHECK(stepper.advance(2s).begin()->delta == 50ms);
    CHECK(stepper.dropped() == 1950ms);
    CHECK(steps_in_each(stepper, {0ms, -5ms, 1ns}) == step_counts{0, 0, 1});
}

TEST_CASE("delta: a clamp that is missed by a rounding error drops nothing") {
    delta_stepper stepper;
    steps_in_each(stepper, {50ms + 1us, 50ms - 1us});
    CHECK(stepper.time() == 100ms);
    CHECK(stepper.dropped() == 0s);
    steps_in(stepper, 50ms + 1001ns);
    CHECK(stepper.dropped() == 1001ns);
}

TEST_CASE("delta: time that is not taken stays pending, within the clamp") {
    delta_stepper stepper;
    for (int frame = 0; frame < 3; ++frame) {
        static_cast<void>(stepper.advance(20ms));
    }
    CHECK(stepper.pending() == 50ms);
    CHECK(stepper.dropped() == 10ms);
}

TEST_CASE("delta: the clamp applies to real time, before the speed") {
    delta_stepper stepper;
    stepper.set_speed(4);
    CHECK(stepper.advance(60ms).begin()->delta == 200ms);
    CHECK(stepper.dropped() == 40ms);
}

TEST_CASE("per frame: one step whatever the frame took") {
    frame_stepper stepper{{frequency{50}}};
    CHECK(steps_in_each(stepper, {0s, -1s, ten_years}) == step_counts{1, 1, 1});
    CHECK(stepper.time() == 60ms);
    CHECK(stepper.dropped() == 0s);
    CHECK(stepper.advance(0s).begin()->scale == 1.2F);
}
