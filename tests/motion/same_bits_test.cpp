#include "support/test.hpp"

#include "motion/scripted_motion.hpp"

TEST_CASE("per-frame rules, damped springs and plain vectors give the same bits on every platform") {
    CHECK(scripted_motion::hash() == scripted_motion::pinned_hash);
}
