#include "support/test.hpp"

#include "support/scripted_run.hpp"

TEST_CASE("a long scripted run has the same hash on every platform") {
    CHECK(scripted::run() == scripted::pinned_hash);
}
