#include "motion/vector_checks.hpp"

#include <glm/glm.hpp>

TEMPLATE_TEST_CASE("GLM's vectors work in every function", "[glm]", glm::vec2, glm::dvec3) {
    vector_checks::check_with_members<TestType>();
}

TEST_CASE("a number as the acceleration of a GLM vector acts on every axis", "[glm]") {
    CHECK(accelerate(body<glm::vec2>{}, -10.0F, 1).velocity == glm::vec2{-10, -10});
}
