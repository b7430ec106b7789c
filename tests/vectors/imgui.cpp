#include "motion/vector_checks.hpp"

#include <imgui.h>

TEMPLATE_TEST_CASE("Dear ImGui's vectors work as they are", "[imgui]", ImVec2, ImVec4) {
    vector_checks::check_with_members<TestType>();
}
