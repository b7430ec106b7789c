#include "support/play.hpp"

#include <array>

// One scene on every stepper, on displays of different rates.

namespace {

/// Euler integration with bounces: any difference in the steps shows in the state.
std::vector<std::array<float, 2>> bouncing_ball(const display& screen) {
    fixed_stepper stepper;
    std::vector<std::array<float, 2>> states;
    float height = 100;
    float speed = 0;
    play(stepper, screen, 11s, [&](const step& taken) {
        speed -= 981 * taken.dt;
        height += speed * taken.dt;
        speed = height < 0 ? std::abs(speed) * 0.97F + static_cast<float>(taken.delta.count() % 3) : speed;
        states.push_back({height, speed});
    });
    REQUIRE(states.size() >= 600);
    states.resize(600);
    return states;
}

} // namespace

TEST_CASE("fixed_stepper at 30, 60, 90 and 120 Hz and more: the state after every step is bit-identical") {
    const frequency rate = GENERATE(frequency{30}, frequency{60}, frequency{90}, frequency{120},
                                    frequency(60000, 1001), frequency{144}, frequency{360});
    const auto expected = bouncing_ball(steady(60));
    CHECK((bouncing_ball(display{rate}) == expected));
    CHECK((bouncing_ball(display{rate}.with_jitter(3ms).with_missed_refreshes(0.1)) == expected));
}

TEMPLATE_TEST_CASE("at 30, 60, 90 and 120 Hz, a body at 4 units a frame covers 240 in a second", "",
                   basic_scaled_stepper<double>, basic_delta_stepper<double>, basic_fixed_stepper<double>) {
    TestType stepper;
    double by_scale = 0;
    double by_dt = 0;
    play(stepper, steady(EACH_RATE), 1s, [&](const auto& taken) {
        by_scale += 4 * taken.scale;
        by_dt += 240 * taken.dt;
    });
    CHECK_THAT(by_scale, about(240));
    CHECK_THAT(by_dt, about(240));
    CHECK(stepper.time() == 1s);
    CHECK(stepper.dropped() == 0s);
}

TEMPLATE_TEST_CASE("at 30, 60, 90 and 120 Hz, smooth agrees with the closed form", "",
                   basic_scaled_stepper<double>, basic_delta_stepper<double>) {
    TestType stepper;
    double value = 0;
    play(stepper, steady(EACH_RATE), 500ms,
         [&](const auto& taken) { value = smooth(value, 1, 5, taken.dt); });
    CHECK_THAT(value, about(1 - std::exp(-2.5)));
    CHECK_THAT(value, about(0.917915, 1e-6));
}

TEMPLATE_TEST_CASE("two frames of 8 ms equal one of 16", "", basic_scaled_stepper<double>,
                   basic_delta_stepper<double>) {
    const auto after = [](std::vector<duration> frames) {
        TestType stepper;
        double value = 0;
        play(stepper, display::recorded(std::move(frames)), 16ms,
             [&](const auto& taken) { value = smooth(value, 100, 0.2, taken.scale); });
        return value;
    };
    CHECK_THAT(after({8ms, 8ms}), about(after({16ms})));
    CHECK_THAT(after({16ms}), about(100 * (1 - std::exp(-0.2 * 0.96))));
}

TEST_CASE("frame_stepper at 30, 60, 90 and 120 Hz: N frames give the same state") {
    const int hertz = EACH_RATE;
    frame_stepper stepper;
    float position = 0;
    const auto move = [&](const step& taken) { position += 4 * taken.scale; };

    SECTION("a second covers 4 units for each frame") {
        play(stepper, steady(hertz), 1s, move);
        CHECK(position == static_cast<float>(4 * hertz));
        CHECK((position == 240) == (hertz == 60));
    }
    SECTION("600 frames are 10 s of game time, in 600 / rate of real time") {
        play(stepper, steady(hertz), duration{600s} / hertz, move);
        CHECK(stepper.index() == 600);
        CHECK(stepper.time() == 10s);
        CHECK(position == 2400);
    }
}
