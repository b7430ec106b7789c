#include "support/play.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

TEMPLATE_TEST_CASE("GLM's vectors work as they are", "", glm::vec2, glm::vec3, glm::vec4, glm::dvec3) {
    const TestType one{1};
    const auto size = static_cast<double>(glm::length(one));
    const auto each = [](const TestType& value) { return static_cast<double>(value.y); };
    const body<TestType> start{one, one};

    CHECK_THAT(each(smooth(one, one + one, 1, 1)), about(2 - std::exp(-1.0), 1e-6));
    CHECK_THAT(each(follow(one, one, one + one, 1, 1)), about(1 + std::exp(-1.0), 1e-6));
    CHECK_THAT(each(move_towards(one, -one, size, 0.5F)), about(0.5, 1e-6));
    CHECK_THAT(each(accelerate(start, one, 2).position), about(5, 1e-6));
    CHECK_THAT(each(accelerate(start, one, 2 * size, 2).position), about(4.5, 1e-5));
    CHECK_THAT(each(brake(start, size, 9).position), about(1.5, 1e-6));
    CHECK_THAT(each(drag(start, 2, infinite).position), about(1.5, 1e-6));
    CHECK_THAT(each(spring(start, one, 1, 1).position), about(1 + std::exp(-1.0), 1e-6));
    CHECK(accelerate(body<TestType>{one, TestType{0}}, TestType{0}, infinite).position == one);

    interpolated<TestType> drawn{one};
    drawn.push(-one);
    CHECK(each(drawn.at(0.25F)) == 0.5);
}

TEST_CASE("a GLM vector lands on its target") {
    const glm::vec3 target{1000.1F, 0, -0.3F};
    glm::vec3 position{-5, 7, 2000};
    each_frame(EACH_RATE, 10s, [&](const auto& taken) { position = smooth(position, target, 10, taken.dt); });
    CHECK(position == target);
}

TEST_CASE("rounding does not push a steered body over its top speed") {
    body<glm::vec2> ship{{0, 0}, {5, 0}};
    for (int i = 0; i < 20'000; ++i) {
        const glm::vec2 sideways{-ship.velocity.y, ship.velocity.x};
        ship = accelerate(ship, sideways + ship.velocity * 0.1F, 5, 1.0F / 60);
    }
    CHECK_THAT(wide(glm::length(ship.velocity)), about(5, 5e-6));
}

// The code of docs/motion.md.
TEST_CASE("GLM quaternions interpolate through slerp") {
    struct slerp_blend {
        glm::quat operator()(glm::quat from, glm::quat to, float alpha) const {
            return glm::slerp(from, to, alpha);
        }
    };

    evenstep::interpolated<glm::quat, slerp_blend> attitude{glm::quat{1, 0, 0, 0}};
    attitude.push(glm::angleAxis(2.0F, glm::vec3{0, 0, 1}));
    CHECK_THAT(wide(glm::angle(attitude.at(0.25F))), about(0.5, 1e-5));
}
