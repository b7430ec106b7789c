#include "motion/displays.hpp"
#include "motion/vector_checks.hpp"

#include <Eigen/Core>

TEMPLATE_TEST_CASE("Eigen's vectors work as they are", "[eigen]", Eigen::Vector2f, Eigen::Vector3d) {
    using number = typename TestType::Scalar;
    vector_checks::check_all(
        [](int n) {
            TestType value = TestType::Zero();
            value.x() = static_cast<number>(3 * n);
            value.y() = static_cast<number>(4 * n);
            return value;
        },
        [](const TestType& value) {
            return vector_checks::pair{static_cast<double>(value.x()), static_cast<double>(value.y())};
        });
}

TEST_CASE("an Eigen expression serves as a target, and double keeps its digits", "[eigen]") {
    const Eigen::Vector3d one{1, 1, 1};
    CHECK_THAT(smooth(one, one + one, 1, 1).z(), about(2 - std::exp(-1.0), 1e-15));
}

TEST_CASE("a default interpolated Eigen vector is zero", "[eigen]") {
    vector_checks::in_dirty_memory<interpolated<Eigen::Vector2f>> drawn;
    CHECK(drawn->at(0.5).isZero(0));
}

TEST_CASE("Eigen mouse motion reaches exactly one step on every display", "[eigen]") {
    vector_checks::check_latch_on_display(FIVE_RATES, Eigen::Vector2f{1, 2},
                                          [](const Eigen::Vector2f& moved) {
                                              return vector_checks::pair{wide(moved.x()), wide(moved.y())};
                                          });
}
