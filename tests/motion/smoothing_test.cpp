#include "support/play.hpp"
#include "support/vectors.hpp"

TEST_CASE("rates from a half-life, a fraction and a multiplier") {
    CHECK_THAT(smooth(0, 1, rate_from_half_life(0.3), 0.6), about(0.75));
    CHECK_THAT(rate_from_fraction(0.2), about(13.3886, 1e-4));
    CHECK_THAT(rate_from_fraction(0.9, frequency{30}), about(30 * std::log(10.0)));
    CHECK_THAT(rate_from_fraction(1e-12), about(6e-11, 1e-22));
    CHECK_THAT(rate_from_multiplier(0.98), about(-60 * std::log(0.98)));

    double value = 0;
    body<double> puck{0, 1};
    each_frame(EACH_RATE, 500ms, [&](const auto& taken) {
        value = smooth(value, 1, rate_from_fraction(0.2), taken.dt);
        puck = drag(puck, rate_from_multiplier(0.98), taken.dt);
    });
    CHECK_THAT(value, about(1 - std::pow(0.8, 30)));
    CHECK_THAT(puck.velocity, about(std::pow(0.98, 30)));
}

TEST_CASE("the rates at the ends of their ranges mean never and at once") {
    for (const double never : {rate_from_fraction(0), rate_from_fraction(-1), rate_from_multiplier(1),
                               rate_from_multiplier(2), rate_from_half_life(infinite)}) {
        CHECK_THAT(smooth(3, 7, never, 1), about(3));
    }
    for (const double instant : {rate_from_fraction(1), rate_from_fraction(5), rate_from_multiplier(0),
                                 rate_from_half_life(0), rate_from_half_life(-1)}) {
        CHECK(smooth(3, 7, instant, 1e-9) == 7);
        CHECK(smooth(3, 7, instant, 0) == 3);
    }
}

TEST_CASE("smoothing lands on the target exactly, and is never subnormal") {
    const float target = GENERATE(0.0F, 0.1F, -1000.0F);
    delta_stepper stepper;
    float value = 1;
    bool normal = true;
    play(stepper, steady(EACH_RATE), 5s, [&](const step& taken) {
        value = smooth(value, target, 10, taken.dt);
        normal = normal && std::fpclassify(value) != FP_SUBNORMAL;
    });
    CHECK(value == target);
    CHECK(normal);
}

TEST_CASE("a tiny rate * dt moves by the last digit at most, and still arrives") {
    const float moved = smooth(1000.0F, 0, 1e-9, 1e-6);
    CHECK(moved < 1000);
    CHECK(moved >= 1000 - 2 * 0x1p-14F);
    CHECK_THAT(smooth(0, 1, 1e-20, 1), about(1e-20, 1e-35));

    float value = 1.0001F;
    for (int i = 0; i < 1000; ++i) {
        value = smooth(value, 1, 1e-3, 1e-4);
    }
    CHECK(value == 1);
}

TEST_CASE("zero, bad and huge arguments give the right limit") {
    for (const double none : {0.0, -1.0, not_a_number, -infinite}) {
        CHECK(smooth(0.3, 7, none, infinite) == 0.3);
        CHECK(smooth(0.3, 7, infinite, none) == 0.3);
        CHECK(follow(0.3, 5, 7, 2, none) == 0.3);
        CHECK(move_towards(0.3, 7, infinite, none) == 0.3);
        CHECK(smooth_angle(358, 2, none, 1, 360) == 358);
    }
    for (const double huge : {1e30, 1e300, infinite}) {
        CHECK(smooth(1e9F, 0.1F, huge, huge) == 0.1F);
        CHECK(follow(0.3, 5, 7, huge, 1) == 7);
        CHECK(move_towards(0.3, 0.1, 2, huge) == 0.1);
    }
}

TEST_CASE("float, double and literals mix, and the result has the value's type") {
    STATIC_REQUIRE(std::is_same_v<decltype(smooth(1.0F, 2.0, 5, 0.1)), float>);
    STATIC_REQUIRE(std::is_same_v<decltype(smooth(1.0, 2, 5.0F, 0.1F)), double>);
    STATIC_REQUIRE(std::is_same_v<decltype(smooth(0, 1, 5, 1)), double>);
    CHECK(smooth(1.0F, 0.1, 1000, 1) == 0.1F);
    CHECK(smooth(1.0L, 2, 1000, 1) == 2);
}

TEST_CASE("the lag behind a moving target is speed / rate at every frame rate") {
    double value = 0;
    double target = 0;
    each_frame(EACH_RATE, 5s, [&](const auto& taken) {
        value = follow(value, target, target + taken.dt, 12, taken.dt);
        target += taken.dt;
    });
    CHECK_THAT(target - value, about(1.0 / 12));
}

TEST_CASE("an angle turns the short way and lands") {
    CHECK_THAT(smooth_angle(358, 2, rate_from_half_life(1), 1, 360), about(0));
    CHECK_THAT(smooth_angle(2, 358, rate_from_half_life(1), 2, 360), about(359));
    CHECK_THAT(smooth_angle(3600 + 10, 30, rate_from_half_life(1), 1, 360), about(20));

    double heading = 3;
    each_frame(EACH_RATE, 500ms,
               [&](const auto& taken) { heading = smooth_angle(heading, -3, 4, taken.dt); });
    CHECK_THAT(heading, about(-3 - (2 * std::acos(-1.0) - 6) * std::exp(-2.0)));
    CHECK(smooth_angle(heading, -3, 4, 100) == -3);
}

TEST_CASE("move_towards keeps its speed and stops on the target") {
    user::vec2 position{1, 1};
    const int hertz = EACH_RATE;
    const auto move = [&](const auto& taken) { position = move_towards(position, {4, 5}, 4, taken.dt); };
    each_frame(hertz, 1s, move);
    CHECK_THAT(position.x, about(3.4));
    CHECK_THAT(position.y, about(4.2));
    each_frame(hertz, 1s, move);
    CHECK(position == user::vec2{4, 5});
    CHECK(move_towards(2, 2, 0, 0) == 2);
}

TEST_CASE("a user's types work, with or without a dot") {
    user::vec2 position{1, -2};
    each_frame(60, 10s, [&](const auto& taken) { position = smooth(position, {0.3, 0}, 10, taken.dt); });
    CHECK(position == user::vec2{0.3, 0});

    CHECK_THAT(smooth(user::grey{0.0}, user::grey{1.0}, 1, 1).level(), about(1 - std::exp(-1.0), 1e-15));
    CHECK_THAT(wide(smooth(user::grey{0.0F}, user::grey{1.0F}, 1, 1).level()),
               about(1 - std::exp(-1.0), 1e-7));
    CHECK(drag(body{user::grey{0.0F}, user::grey{2.0F}}, 0, 3).position.level() == 6);
}

TEST_CASE("a multiplier of zero, or a fraction of one, is instant") {
    CHECK(smooth(0.0, 1, rate_from_multiplier(0), 1e-9) == 1);
    CHECK(smooth(0.0, 1, rate_from_fraction(1), 1e-9) == 1);
}
