#include "support/play.hpp"

#include <iterator>

#define TIMED_STEPPERS scaled_stepper, delta_stepper, fixed_stepper

namespace {

template <class Stepper>
constexpr duration time_after_three_frames() {
    frame_clock frames;
    Stepper stepper{Stepper{}.config()};
    frames.lap(0s);
    for (int frame = 1; frame <= 3; ++frame) {
        steps_in(stepper, frames.lap(duration{50ms} * frame / 3));
    }
    return stepper.time();
}

} // namespace

TEMPLATE_TEST_CASE("a stepper is a plain value that works at compile time", "", frame_stepper,
                   TIMED_STEPPERS) {
    STATIC_REQUIRE(std::is_trivially_copyable_v<TestType>);
    STATIC_REQUIRE(time_after_three_frames<TestType>() == 50ms);
}

TEMPLATE_TEST_CASE("a pause is in neither total", "", frame_stepper, TIMED_STEPPERS) {
    TestType stepper;
    stepper.resume();
    CHECK(steps_in(stepper, 20ms) == 1);
    const duration before = stepper.time();
    stepper.pause();
    stepper.pause();
    CHECK(stepper.paused());
    CHECK(steps_in_each(stepper, {20ms, 1h}) == step_counts{0, 0});
    CHECK(stepper.time() == before);
    CHECK(stepper.dropped() == 0s);
    CHECK(stepper.step_at(0s) == 1);
    stepper.resume();
    CHECK_FALSE(stepper.paused());
    CHECK(steps_in_each(stepper, {0ms, 20ms}).back() == 1);
}

TEMPLATE_TEST_CASE("the frame after resume() does not get the pause", "", TIMED_STEPPERS) {
    TestType stepper;
    stepper.pause();
    stepper.resume();
    stepper.resume();
    CHECK(steps_in_each(stepper, {30s, 20ms}) == step_counts{0, 1});
    CHECK(stepper.dropped() == 0s);
}

TEMPLATE_TEST_CASE("hit-stop: speed 0 gives no step", "", TIMED_STEPPERS) {
    TestType stepper;
    steps_in(stepper, 20ms);
    const float alpha = stepper.alpha();
    CHECK(stepper.set_speed(0) == config_error::none);
    CHECK(steps_in_each(stepper, laps(steady(60), 10s)) == step_counts(600, 0));
    CHECK(stepper.alpha() == alpha);
    CHECK(stepper.dropped() == 0s);
    stepper.set_speed(1);
    CHECK(steps_in(stepper, 20ms) == 1);
}

TEMPLATE_TEST_CASE("a speed means the same on every display", "", TIMED_STEPPERS) {
    TestType stepper;
    const double speed = GENERATE(0.05, 0.9, 2.5, 20.0);
    stepper.set_speed(static_cast<float>(speed));
    play(stepper, steady(EACH_RATE), 10s);
    CHECK(stepper.speed() == speed);
    CHECK(within(stepper.time(), from_seconds(10 * speed), 1us));
    CHECK(stepper.dropped() == 0s);
}

TEMPLATE_TEST_CASE("a bad speed is refused and changes nothing", "", TIMED_STEPPERS) {
    TestType stepper;
    stepper.set_speed(2);
    for (const double bad : {-0.001, 1000.001, not_a_number, infinite}) {
        CHECK(stepper.set_speed(bad) == config_error::speed);
    }
    CHECK(stepper.speed() == 2);
}

TEMPLATE_TEST_CASE("any elapsed time is survived, and the totals saturate", "", TIMED_STEPPERS) {
    TestType stepper;
    stepper.set_speed(GENERATE(1, 1000));
    steps_in_each(stepper, {duration::max(), duration::min(), duration::max(), ten_years});
    CHECK(stepper.dropped() == duration::max());
    stepper.set_speed(1);
    const duration before = stepper.time();
    play(stepper, steady(60), 1s);
    CHECK(within(stepper.time() - before, 1s, 1us));
}

TEST_CASE("pause() or break in the loop stops after that step, and the rest stays pending") {
    fixed_stepper stepper;
    for (const step taken : stepper.advance(100ms)) {
        if (taken.index == 1) {
            stepper.pause();
        }
    }
    CHECK(stepper.index() == 2);
    CHECK(stepper.alpha() == 1);
    stepper.resume();
    for (const step taken : stepper.advance(1h)) {
        if (taken.index == 2) {
            break;
        }
    }
    CHECK(stepper.time() == 50ms);
    CHECK(steps_in(stepper, 0s) == 3);
}

TEST_CASE("a copy made in the loop goes on with the next step") {
    fixed_stepper stepper;
    fixed_stepper snapshot;
    for (const step taken : stepper.advance(50ms)) {
        if (taken.index == 0) {
            snapshot = stepper;
        }
    }
    CHECK(snapshot.advance(0s).begin()->index == 1);
    CHECK(steps_in(snapshot, 0s) == 1);
}

TEST_CASE("the steps are an input range") {
    fixed_stepper stepper;
    const auto steps = stepper.advance(50ms);
    auto position = steps.begin();
    CHECK((*position++).index == 0);
    CHECK(std::distance(position, steps.end()) == 2);
}

TEMPLATE_TEST_CASE("empty() tells whether a step is due, and takes none", "", frame_stepper, TIMED_STEPPERS) {
    TestType stepper;
    for (const duration elapsed : laps(steady(GENERATE(30, 60, 144, 360)), 100ms)) {
        const std::int64_t before = stepper.index();
        const auto steps = stepper.advance(elapsed);
        const bool empty = steps.empty();
        CHECK(stepper.index() == before);
        CHECK(empty == (std::distance(steps.begin(), steps.end()) == 0));
        CHECK(steps.empty());
    }
    CHECK(stepper.index() > 0);
    stepper.pause();
    CHECK(stepper.advance(1s).empty());
}

TEMPLATE_TEST_CASE("a restored stepper gives the steps that the saved one would have", "", frame_stepper,
                   TIMED_STEPPERS) {
    const display screen = steady(GENERATE(30, 60, 144));
    TestType saved;
    play(saved, steady(60), 67ms - 1ms);
    const auto next_steps = [&](TestType& stepper) {
        std::vector<std::int64_t> seen;
        play(stepper, screen, 1s, [&](const step& taken) {
            seen.insert(seen.end(), {taken.index, taken.start.count(), taken.delta.count()});
        });
        return seen;
    };
    TestType loaded;
    static_cast<void>(loaded.advance(29ms));
    REQUIRE(loaded.restore(saved.index(), saved.time()) == config_error::none);
    CHECK(loaded.pending() == 0s);
    CHECK(next_steps(loaded) == next_steps(saved));

    REQUIRE(loaded.restore(216'000, 3600s) == config_error::none);
    const std::vector<std::int64_t> after_an_hour = next_steps(loaded);
    CHECK(after_an_hour.at(0) == 216'000);
    CHECK(duration{after_an_hour.at(1)} == 3600s);
}

TEMPLATE_TEST_CASE("a bad restore is refused and changes nothing", "", frame_stepper, TIMED_STEPPERS) {
    TestType stepper;
    steps_in(stepper, 20ms);
    const TestType before = stepper;
    CHECK(stepper.restore(-1, 1s) == config_error::index);
    CHECK(stepper.restore(INT64_MAX, 1s) == config_error::index);
    CHECK(stepper.restore(7, -1ns) == config_error::time);
    CHECK(behave_alike(stepper, before));
}
