#include "motion/displays.hpp"
#include "support/vectors.hpp"

#include <algorithm>

using user::vec2;

TEST_CASE("a jump has the same apex at every rate") {
    body<double> jumper{0, 600};
    double apex = 0;
    each_frame(EACH_RATE, 1s, [&](const auto& taken) {
        jumper = accelerate(jumper, -1200, taken.dt);
        apex = std::max(apex, jumper.position);
    });
    CHECK_THAT(apex, about(150));
    CHECK_THAT(jumper.position, about(0));
    CHECK_THAT(jumper.velocity, about(-600));
}

TEST_CASE("a sliding block stops at the same place and time at every rate") {
    const int hertz = EACH_RATE;
    basic_scaled_stepper<double> stepper;
    body<double> x{20, 8};
    body<double> y{100, 4};
    int moving_frames = 0;
    play(stepper, steady(hertz), 4s, [&](const auto& taken) {
        moving_frames += x.velocity > 0 ? 1 : 0;
        x = brake(x, 0.05, taken.scale);
        y = brake(y, 0.05, taken.scale);
    });
    CHECK_THAT(x.position, about(660));
    CHECK_THAT(y.position, about(260));
    CHECK(x.velocity == 0);
    CHECK(moving_frames == hertz * 8 / 3);
}

TEST_CASE("brake works along a vector's direction and never reverses") {
    const body<vec2> start{{0, 0}, {-3, 4}};
    CHECK_THAT(brake(start, 2, 1).velocity.x, about(-1.8));
    CHECK_THAT(brake(start, 2, 1).position.y, about(3.2));
    CHECK(brake(start, 2, 100).velocity == vec2{0, 0});
    CHECK_THAT(brake(start, 2, 100).position.x, about(-3.75));
    CHECK(brake(body{0.0, -4.0}, 2, 5).position == -4);
}

TEST_CASE("the top speed is reached mid-step") {
    const auto falling = accelerate(body{0.0, 0.0}, -10, 5, 2);
    CHECK(falling.velocity == -5);
    CHECK_THAT(falling.position, about(-1.25 - 7.5));

    // Thrown up faster than the limit: 2 s up, 0.5 s to the limit, 0.5 s at it.
    const auto thrown = accelerate(body{0.0, 20.0}, -10, 5, 3);
    CHECK(thrown.velocity == -5);
    CHECK_THAT(thrown.position, about(20 - 1.25 - 2.5));
}

TEST_CASE("the top speed does not slow a body that is already faster") {
    const auto boosted = accelerate(body{0.0, 8.0}, 10, 5, 2);
    CHECK(boosted.velocity == 8);
    CHECK(boosted.position == 16);
    CHECK(accelerate(body{0.0, 8.0}, 0, 5, 2).position == 16);
    CHECK(accelerate(body{1.0, 0.0}, 10, 0, 2).position == 1);
}

TEST_CASE("at top speed a vector turns as many tiny clamped steps would turn it") {
    const vec2 push{0, 3};
    const body<vec2> start{{0, 0}, {4, -1}};
    body<vec2> euler = start;
    constexpr double dt = 2e-5;
    for (int i = 0; i < 200'000; ++i) {
        euler.velocity = euler.velocity + push * dt;
        euler.velocity = euler.velocity * std::min(1.0, 5 / std::sqrt(dot(euler.velocity, euler.velocity)));
        euler.position = euler.position + euler.velocity * dt;
    }
    const body<vec2> exact = accelerate(start, push, 5, 4);
    CHECK_THAT(exact.position.x, about(euler.position.x, 1e-3));
    CHECK_THAT(exact.position.y, about(euler.position.y, 1e-3));
    CHECK_THAT(exact.velocity.x, about(euler.velocity.x, 1e-4));
    CHECK_THAT(dot(exact.velocity, exact.velocity), about(25));
}

TEST_CASE("drag and the spring follow their closed forms at every rate") {
    body<double> puck{1, 6};
    body<double> camera{10, -4};
    each_frame(EACH_RATE, 1s, [&](const auto& taken) {
        puck = drag(puck, 2, taken.dt);
        camera = spring(camera, 7, 3, taken.dt);
    });
    CHECK_THAT(puck.position, about(1 + 3 * (1 - std::exp(-2.0))));
    CHECK_THAT(puck.velocity, about(6 * std::exp(-2.0)));
    // The offset is (3 + 5t) exp(-3t).
    CHECK_THAT(camera.position, about(7 + 8 * std::exp(-3.0)));
    CHECK_THAT(camera.velocity, about(-19 * std::exp(-3.0)));
}

TEST_CASE("drag and the spring come to rest with no subnormal numbers") {
    body<float> puck{0, 1};
    body<float> camera{1, 0};
    bool normal = true;
    each_frame(60, 12s, [&](const auto& taken) {
        puck = drag(puck, 10, taken.dt);
        camera = spring(camera, 0, 10, taken.dt);
        for (const float value : {puck.velocity, camera.position, camera.velocity}) {
            normal = normal && std::fpclassify(value) != FP_SUBNORMAL;
        }
    });
    CHECK(normal);
    CHECK(puck.velocity == 0);
    CHECK(camera.position == 0);
    CHECK(camera.velocity == 0);
}

TEST_CASE("no time changes nothing, and no rate coasts") {
    const body start{0.1F, 2};
    const double none = GENERATE(0.0, -1.0, not_a_number, 1e-300);
    for (const body<float> same : {accelerate(start, 9, none), accelerate(start, 9, 5, none),
                                   brake(start, 9, none), drag(start, 9, none), spring(start, 5, 9, none)}) {
        CHECK(same.position == 0.1F);
        CHECK(same.velocity == 2);
    }
    for (const body<float> coasted :
         {brake(start, none, 3), drag(start, none, 3), spring(start, 5, none, 3)}) {
        CHECK(coasted.position == 6.1F);
        CHECK(coasted.velocity == 2);
    }
}

TEST_CASE("a huge time or rate gives the limit") {
    const body start{1.0F, 2.0F};
    const double huge = GENERATE(1e30, 1e300, infinite);
    CHECK(brake(start, 1, huge).position == 3);
    CHECK(brake(start, huge, 1).position == 1);
    CHECK(drag(start, 4, huge).position == 1.5F);
    CHECK(drag(start, huge, huge).position == 1);
    CHECK(spring(start, 5, huge, huge).position == 5);
    CHECK(spring(start, 5, 1, huge).velocity == 0);
    CHECK(accelerate(start, 1, 7, huge).velocity == 7);
    CHECK(accelerate(start, 1, huge, 2).position == 7);
    CHECK(accelerate(body{1.0F, 0.0F}, 0, huge).position == 1);
}

TEST_CASE("rounding does not ratchet the top speed up") {
    const float a_hair_over = std::nextafter(5.0F, 6.0F);
    CHECK(accelerate(body{0.0F, a_hair_over}, 10, 5, 0.1).velocity == 5);
}

TEST_CASE("thrust of 1250 with a drag of 5 has a top speed of 250 on every display") {
    body<double> ship;
    each_frame(FIVE_RATES, 8s, [&](const auto& taken) { ship = drag(ship, 1250, 5, taken.dt); });
    CHECK_THAT(ship.velocity, about(250));
    CHECK_THAT(ship.position, about(250 * 8 - 250.0 / 5));
}

TEST_CASE("drag with thrust follows its closed form, down to no drag at all") {
    const body start{1.0, -2.0};
    for (const double rate : {0.1, 0.24, 0.26, 3.0}) {
        const double top = 7 / rate;
        CHECK_THAT(drag(start, 7, rate, 2).position,
                   about(1 + 2 * top + (2 + top) * std::expm1(-2 * rate) / rate, 1e-12));
    }
    for (const double none : {0.0, 1e-300, 1e-17, -1.0, not_a_number}) {
        CHECK_THAT(drag(start, 7, none, 2).position, about(1 - 4 + 14, 1e-14));
        CHECK_THAT(drag(start, 7, 3, none).position, about(1, 1e-15));
    }
    CHECK_THAT(drag(start, 7, 2, infinite).velocity, about(3.5));
    CHECK_THAT(drag(start, 7, infinite, 2).position, about(1));
    CHECK_THAT(drag(start, 0, 4, infinite).position, about(0.5));
}

TEST_CASE("a velocity moves towards a target, up or down, with the exact distance on every display") {
    body<double> faster{0, 0};
    body<double> slower{0, 300};
    body<double> turning{0, 100};
    each_frame(FIVE_RATES, 1s, [&](const auto& taken) {
        faster = accelerate_towards(faster, 90, 1000, taken.dt);
        slower = accelerate_towards(slower, 90, 400, taken.dt);
        turning = accelerate_towards(turning, -90, 1000, taken.dt);
    });
    // Each is the distance at the target velocity, and a triangle of gap^2 / (2 acceleration).
    CHECK_THAT(faster.position, about(90 - 90.0 * 90 / 2000));
    CHECK_THAT(slower.position, about(90 + 210.0 * 210 / 800));
    CHECK_THAT(turning.position, about(-90 + 190.0 * 190 / 2000));
    CHECK(faster.velocity == 90);
    CHECK(slower.velocity == 90);
    CHECK(turning.velocity == -90);
}

TEST_CASE("accelerate_towards gives the limit for zero and huge arguments") {
    const body start{1.0F, 2.0F};
    for (const double none : {0.0, 1e-300, -1.0, not_a_number}) {
        CHECK(accelerate_towards(start, 9, none, 3).position == 7);
        CHECK(accelerate_towards(start, 9, 3, none).velocity == 2);
    }
    CHECK(accelerate_towards(start, 9, infinite, 2).position == 19);
    CHECK(accelerate_towards(start, 0, 1, infinite).position == 3);
    CHECK(accelerate_towards(start, infinite, 1, 2).position == 7);
}
