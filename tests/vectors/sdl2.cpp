#include "motion/vector_checks.hpp"

#include <SDL2/SDL_rect.h>

TEMPLATE_TEST_CASE("SDL's point works as it is", "[sdl2]", SDL_FPoint) {
    vector_checks::check_with_members<TestType>();
}
