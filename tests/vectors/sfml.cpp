#include "motion/vector_checks.hpp"

#include <SFML/System/Vector2.hpp>
#include <SFML/System/Vector3.hpp>

TEMPLATE_TEST_CASE("SFML's vectors work as they are", "[sfml]", sf::Vector2f, sf::Vector3<double>) {
    vector_checks::check_with_members<TestType>();
}

TEST_CASE("a latch sums SFML's integer vector", "[sfml]") {
    motion_latch<sf::Vector2i> mouse;
    mouse.add({1, 2});
    mouse.add({1, 2});
    CHECK(mouse.take() == sf::Vector2i{2, 4});
    CHECK(mouse.take() == sf::Vector2i{0, 0});
}
