#include "motion/displays.hpp"
#include "support/vectors.hpp"

#include <algorithm>

namespace per_frame_test {

/// The code that a designer tunes.
body<double> loop(body<double> start, double multiplier, double addition, double top, int count,
                  frame_order order = frame_order::velocity_first) {
    auto position = static_cast<long double>(start.position);
    auto velocity = static_cast<long double>(start.velocity);
    for (int frame = 0; frame < count; ++frame) {
        const long double before = velocity;
        velocity = velocity * static_cast<long double>(multiplier) + static_cast<long double>(addition);
        velocity = std::min(velocity, static_cast<long double>(top));
        position += order == frame_order::velocity_first ? velocity : before;
    }
    return {static_cast<double>(position), static_cast<double>(velocity)};
}

auto close_to(double expected) {
    return about(expected, 1e-12 * (1 + std::abs(expected)));
}

TEST_CASE("a jump tuned as v += 0.5; y += v is 60 high on every display") {
    body<double> jumper{0, -8};
    double highest = 0;
    each_scaled_step(FIVE_RATES, 500ms, [&](const auto& taken) {
        jumper = per_frame(jumper, 1, 0.5, taken.scale);
        highest = std::max(highest, -jumper.position);
    });
    // Between frames 15 and 16 the curve rises by an eighth of the addition.
    CHECK(highest >= 60 - 1e-6);
    CHECK(highest <= 60 + 0.5 / 8 + 1e-6);
    CHECK_THAT(jumper.position, about(-8 * 30 + 0.5 * 465, 1e-6));
}

TEST_CASE("a slide tuned as v *= 0.9; x += v is 90 long on every display") {
    body<double> puck{0, 10};
    each_scaled_step(FIVE_RATES, 8s, [&](const auto& taken) { puck = per_frame(puck, 0.9, 0, taken.scale); });
    CHECK_THAT(puck.position, about(90));
    CHECK(puck.velocity == 0);
}

TEST_CASE("at whole frames per_frame equals the loop, also for multipliers at and near 1") {
    const frame_order order = GENERATE(frame_order::velocity_first, frame_order::position_first);
    for (const double multiplier : {0.0, 1e-200, 0.01, 0.6, 0.61, 0.98, 1 - 1e-5, 1 - 1e-9, 1 - 0x1p-53, 1.0,
                                    1 + 0x1p-52, 1 + 1e-9, 1.02, 1.7, 3.0}) {
        for (const int count : {0, 1, 2, 7, 25, 100}) {
            CAPTURE(multiplier, count);
            const body<double> expected = loop({3, -8}, multiplier, 0.7, infinite, count, order);
            const body<double> actual = per_frame(body{3.0, -8.0}, multiplier, 0.7, count, order);
            CHECK_THAT(actual.position, close_to(expected.position));
            CHECK_THAT(actual.velocity, close_to(expected.velocity));
        }
    }
}

TEST_CASE(
    "with a top speed, per_frame has the loop's velocity, and leads it by an eighth of a gain at most") {
    const frame_order order = GENERATE(frame_order::velocity_first, frame_order::position_first);
    random_numbers random{3};
    for (const double multiplier : {0.0, 0.3, 0.9, 0.99, 1.0, 1.05}) {
        for (int trial = 0; trial < 100; ++trial) {
            const body<double> start{0, 30 * random.fraction() - 15};
            const double addition = 3 * random.fraction();
            const double top = 10 * random.fraction();
            const auto count = static_cast<int>(random.between(1, 40));
            CAPTURE(multiplier, start.velocity, addition, top, count);
            double gain = 0; // in the frame that reaches the limit
            for (int frame = 0; frame < count; ++frame) {
                const double before = loop(start, multiplier, addition, top, frame).velocity;
                gain = before < top ? before * multiplier + addition - before : gain;
            }
            const body<double> expected = loop(start, multiplier, addition, top, count, order);
            const body<double> actual = per_frame(start, multiplier, addition, top, count, order);
            const double most_lead = expected.velocity == top ? std::max(gain, 0.0) / 8 : 0;
            REQUIRE_THAT(actual.velocity, close_to(expected.velocity));
            REQUIRE_THAT(actual.position - expected.position, about(most_lead / 2, most_lead / 2 + 1e-9));
        }
    }
}

TEST_CASE("a top fall speed leaves a faster jump alone, whichever way is down") {
    const double down = GENERATE(1.0, -1.0);
    CHECK(per_frame(body{0.0, -8 * down}, 1, 0.5 * down, 3, 16).position == -60 * down);
    CHECK(per_frame(body{0.0, -8 * down}, 1, 0.5 * down, 3, 100).velocity == 3 * down);
    CHECK_THAT(per_frame(body{0.0, down}, 2, 0, 8, 5).position, about((2 + 4 + 8 + 8 + 8) * down));
}

TEST_CASE("on a vector, the top speed of per_frame limits the fall and not the run") {
    const auto fallen = per_frame(body<user::vec2>{{0, 0}, {7, 0}}, 1, {0, 0.5}, 2, 10);
    CHECK(fallen.velocity == user::vec2{7, 2});
    CHECK(fallen.position == user::vec2{70, 0.5 + 1 + 1.5 + 2 * 7});
}

TEST_CASE("at whole frames per_frame_towards equals the loop, also when it arrives inside a frame") {
    const frame_order order = GENERATE(frame_order::velocity_first, frame_order::position_first);
    random_numbers random{4};
    for (int trial = 0; trial < 100; ++trial) {
        const body<double> start{0, 10 * random.fraction() - 5};
        const double target = trial % 2 == 0 ? 0 : 10 * random.fraction() - 5;
        const double change = 2 * random.fraction();
        body<double> expected = start;
        for (int count = 1; count <= 12; ++count) {
            const double before = expected.velocity;
            expected.velocity = std::clamp(target, before - change, before + change);
            expected.position += order == frame_order::velocity_first ? expected.velocity : before;
            const body<double> actual = per_frame_towards(start, target, change, count, order);
            REQUIRE_THAT(actual.position, close_to(expected.position));
            REQUIRE_THAT(actual.velocity, close_to(expected.velocity));
        }
    }
}

TEST_CASE("a stop tuned as v = max(v - 0.6, 0); x += v never moves back, and is the same on every display") {
    body<double> runner{0, 2};
    each_scaled_step(FIVE_RATES, 500ms, [&](const auto& taken) {
        const double before = runner.position;
        runner = per_frame_towards(runner, 0, 0.6, taken.scale);
        CHECK(runner.position >= before - 1e-12);
    });
    CHECK_THAT(runner.position, about(1.4 + 0.8 + 0.2));
    CHECK(runner.velocity == 0);
}

TEST_CASE("per_frame gives the limit for no frames, and for very many") {
    const body start{1.0F, 10.0F};
    for (const double none : {0.0, -1.0, not_a_number}) {
        CHECK(per_frame(start, 0, 5, none).velocity == 10);
        CHECK(per_frame(start, 0, 5, 2, none).velocity == 10);
        CHECK(per_frame(start, none, 5, 2).position == 11);
        CHECK(per_frame_towards(start, 0, 3, none).position == 1);
        CHECK(per_frame_towards(start, 0, none, 2).position == 21);
    }
    CHECK(per_frame(start, 0.9, 5, 1e-300).position == 1);
    CHECK(per_frame(start, 1, not_a_number, 2).position == 21);
    for (const double huge : {1e30, infinite}) {
        CHECK(per_frame(start, 0.9, 0, huge).position == 91);
        CHECK(per_frame_towards(start, 0, 4, huge).position == 1 + 6 + 2);
        CHECK(per_frame_towards(start, 3, huge, 2).position == 7);
        CHECK(per_frame_towards(start, huge, 1, 2).position == 1 + 11 + 12);
        CHECK(per_frame(start, 0.5, 3, huge).velocity == 6);
        CHECK(per_frame(start, 1, 1, huge, 2).position == 24);
        CHECK(per_frame(start, huge, huge, 12, 2).velocity == 12);
        CHECK(per_frame(body{1.0F, 0.0F}, huge, 0, huge).position == 1);
    }
}

} // namespace per_frame_test
