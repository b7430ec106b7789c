#include "motion/displays.hpp"
#include "support/vectors.hpp"

namespace time_to_reach_test {

constexpr double never = any_number::limit;

/// The height that a ball dropped from `height` can still reach, after a minute of bounces with no loss.
template <class Real>
double height_after_a_minute(int hertz, Real height, Real gravity) {
    body<Real> ball{height, 0};
    basic_delta_stepper<Real> frames;
    play(frames, steady(hertz), 60s, [&](const auto& taken) {
        auto left = static_cast<double>(taken.dt);
        const double impact = time_to_reach(ball, -gravity, 0, -1);
        if (impact <= left) {
            ball = {0, -accelerate(ball, -gravity, impact).velocity};
            left -= impact;
        }
        ball = accelerate(ball, -gravity, left);
    });
    return static_cast<double>(ball.position + ball.velocity * ball.velocity / (2 * gravity));
}

TEST_CASE("a ball that bounces with no loss keeps its height for a minute on every display") {
    const int hertz = FIVE_RATES;
    CHECK_THAT(height_after_a_minute(hertz, 100.0, 1000.0), about(100, 1e-8));
    // This one lands on the end of a step, where rounding puts it on either side of the floor.
    CHECK_THAT(height_after_a_minute(hertz, 125.0F, 1000.0F), about(125, 0.1));
}

TEST_CASE("time_to_reach gives the crossing in the given direction") {
    const body thrown{0.0, 30.0}; // 30 t - 5 t^2
    CHECK_THAT(time_to_reach(thrown, -10, 25, 1), about(1));
    CHECK_THAT(time_to_reach(thrown, -10, 25, -1), about(5));
    CHECK_THAT(time_to_reach(thrown, -10, -35, -1), about(7));
    CHECK(time_to_reach(thrown, -10, 45, 1) == 3);
    CHECK(time_to_reach(thrown, -10, 46, 1) == never);
    CHECK(time_to_reach(thrown, 0, 60, 1) == 2);
    CHECK(time_to_reach(thrown, 0, -60, -1) == never);
    CHECK(time_to_reach(body{0.0, 0.0}, 0, 1, 1) == never);
}

TEST_CASE("a body on or past the position hits only when it moves further") {
    CHECK(time_to_reach(body{0.0, 30.0}, -10, 0, -1) == 6);
    CHECK(time_to_reach(body{0.0, -30.0}, -10, 0, -1) == 0);
    CHECK(time_to_reach(body{0.0, 0.0}, -10, 0, -1) == 0);
    CHECK(time_to_reach(body{-1e-9, -30.0}, -10, 0, -1) == 0);
    CHECK(time_to_reach(body{-100.0, 10.0}, -10, 0, -1) == 1);
}

TEST_CASE("a vector reaches a sloping wall") {
    const body<user::vec2> stone{{0, 10}, {2, 0}}; // (2 t, 10 - t^2) meets y = 1.5 x at t = 2
    CHECK_THAT(time_to_reach(stone, {0, -2}, {0, 0}, {3, -2}), about(2));
}

TEST_CASE("time_to_reach gives the limit for tiny, huge and bad arguments") {
    const body start{0.0, 4.0};
    CHECK_THAT(time_to_reach(start, 1e-14, 8, 1), about(2, 1e-13));
    CHECK(time_to_reach(start, not_a_number, 8, 1) == 2);
    CHECK(time_to_reach(start, infinite, 8, 1) < 1e-40);
    CHECK(time_to_reach(start, 1, infinite, 1) > 1e40);
    CHECK(time_to_reach(start, -1e-300, -8, -1) == never);
    CHECK(time_to_reach(start, 1, 8, 0) == never);
}

} // namespace time_to_reach_test
