#include "motion/displays.hpp"
#include "motion/vector_checks.hpp"

#include <box2d/b2_math.h>

TEMPLATE_TEST_CASE("Box2D 2.4's vectors work as they are", "[box2d]", b2Vec2, b2Vec3) {
    vector_checks::check_with_members<TestType>();

    vector_checks::in_dirty_memory<interpolated<TestType>> drawn;
    CHECK(drawn->at(0.5).y == 0);
}

TEST_CASE("Box2D mouse motion reaches exactly one step on every display", "[box2d]") {
    vector_checks::check_latch_on_display(FIVE_RATES, b2Vec2{1, 2}, [](b2Vec2 moved) {
        return vector_checks::pair{wide(moved.x), wide(moved.y)};
    });
}
