// The library beside another header or a compiler flag, which CMakeLists.txt chooses. The scripted run must
// compile, give its hash and allocate nothing.

#ifdef HEADER_BEFORE
#include HEADER_BEFORE
#endif

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>
#include <evenstep/testing.hpp>

#ifdef HEADER_AFTER
#include HEADER_AFTER
#endif

#include "motion/scripted_motion.hpp"
#include "support/scripted_run.hpp"

#include <cstddef>
#include <cstdio>

/// From counting_new.cpp.
std::size_t allocations_so_far();

int main() {
    const std::size_t before = allocations_so_far();
    const bool same_hash = scripted::replay_hash() == scripted::pinned_replay_hash &&
                           scripted::filter_hash() == scripted::pinned_filter_hash &&
                           scripted_motion::hash() == scripted_motion::pinned_hash;
    evenstep::limiter{{evenstep::frequency{500}}}.wait();
    const std::size_t in_frames = allocations_so_far() - before;

    const auto game = [](evenstep::testing::run& run) { run.watch("lives", 3); };
    const bool kit_works = evenstep::testing::compare(game).passed();
    const bool counter_works = allocations_so_far() > before; // the test kit does allocate

    std::printf("hash %s, %d allocations, test kit %s\n", same_hash ? "right" : "wrong",
                static_cast<int>(in_frames), kit_works ? "works" : "fails");
    return same_hash && in_frames == 0 && kit_works && counter_works ? 0 : 1;
}
