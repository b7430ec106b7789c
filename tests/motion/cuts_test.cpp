#include "support/play.hpp"
#include "support/vectors.hpp"

#include <algorithm>

// Any way of cutting the time gives the same result, to 1e-9 of the sizes involved.

namespace {

double drawn(random_numbers& random, double /*kind*/) {
    return 20 * random.fraction() - 10;
}

user::vec2 drawn(random_numbers& random, user::vec2 /*kind*/) {
    return {drawn(random, 0.0), drawn(random, 0.0)};
}

double size_of(double value) {
    return std::abs(value);
}

double size_of(user::vec2 value) {
    return std::hypot(value.x, value.y);
}

/// `move(state, other, rate, start, dt)` moves a body from time `start`.
template <class T, class Move>
double worst_relative_error(Move move) {
    random_numbers random{7};
    double worst = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const body<T> start{drawn(random, T{}), drawn(random, T{})};
        const T other = drawn(random, T{});
        const double rate = std::pow(10.0, 4 * random.fraction() - 2.5);
        const double total = std::pow(10.0, 3 * random.fraction() - 2);

        body<T> cut = start;
        double now = 0;
        for (const double dt : random_cuts(random, total)) {
            cut = move(cut, other, rate, now, dt);
            now += dt;
        }
        const body<T> whole = move(start, other, rate, 0.0, total);
        worst = std::max({worst, size_of(cut.position - whole.position) / (1 + size_of(whole.position)),
                          size_of(cut.velocity - whole.velocity) / (1 + size_of(whole.velocity))});
        REQUIRE(std::isfinite(size_of(cut.position) + size_of(whole.position)));
    }
    return worst;
}

} // namespace

TEMPLATE_TEST_CASE("the result does not depend on how the time is cut", "", double, user::vec2) {
    using state = body<TestType>;
    const auto check = [](const char* name, auto move) {
        INFO(name);
        CHECK(worst_relative_error<TestType>(move) < 1e-9);
    };
    check("accelerate", [](state s, TestType a, double, double, double dt) { return accelerate(s, a, dt); });
    check("top speed",
          [](state s, TestType a, double top, double, double dt) { return accelerate(s, a, top, dt); });
    check("brake", [](state s, TestType, double rate, double, double dt) { return brake(s, rate, dt); });
    check("drag", [](state s, TestType, double rate, double, double dt) { return drag(s, rate, dt); });
    check("spring",
          [](state s, TestType to, double rate, double, double dt) { return spring(s, to, rate, dt); });
    check("drag with thrust",
          [](state s, TestType a, double rate, double, double dt) { return drag(s, a, rate, dt); });
    check("accelerate_towards", [](state s, TestType to, double rate, double, double dt) {
        return accelerate_towards(s, to, rate, dt);
    });
    for (const double ratio : {0.0, 0.3, 1 - 1e-12, 1.0, 1 + 1e-12, 4.0, 1e6}) {
        CAPTURE(ratio);
        check("spring_follow", [ratio](state s, TestType speed, double rate, double now, double dt) {
            return spring_follow(s, speed * now, speed * (now + dt), rate, ratio, dt);
        });
    }
    for (const auto order : {frame_order::velocity_first, frame_order::position_first}) {
        check("per_frame_towards", [order](state s, TestType to, double change, double, double count) {
            return per_frame_towards(s, to, change, 5 * count, order);
        });
    }
    for (const double multiplier : {0.0, 0.5, 0.98, 1 - 1e-10, 1.0, 1.1}) {
        CAPTURE(multiplier);
        check("per_frame", [multiplier](state s, TestType a, double, double, double count) {
            return per_frame(s, multiplier, a, 5 * count);
        });
        check("per_frame with a top speed",
              [multiplier](state s, TestType a, double top, double, double count) {
                  return per_frame(s, multiplier, a, top, 5 * count, frame_order::position_first);
              });
    }
    check("smooth and move_towards", [](state s, TestType to, double rate, double, double dt) {
        return state{smooth(s.position, to, rate, dt), move_towards(s.velocity, to, rate, dt)};
    });
    check("follow", [](state s, TestType speed, double rate, double now, double dt) {
        return state{follow(s.position, speed * now, speed * (now + dt), rate, dt), s.velocity};
    });
}

TEST_CASE("smooth_angle does not depend on how the time is cut") {
    CHECK(worst_relative_error<double>([](body<double> s, double to, double rate, double, double dt) {
              return body{smooth_angle(s.position, to, rate, dt), 0};
          }) < 1e-9);
}
