#include "support/test.hpp"

TEST_CASE("with no frames, every figure is zero") {
    frame_stats<> stats;
    stats.add(0ns);
    CHECK(stats.size() == 0);
    CHECK(stats.fps() == 0);
    CHECK(stats.mean() == 0ns);
    CHECK(stats.percentile(99) == 0ns);
    CHECK(stats.one_percent_low() == 0);
    CHECK(stats.hitches() == 0);
    CHECK(stats[0] == 0ns);
}

TEST_CASE("the figures of frames of 1 to 1000 ms, in any order") {
    frame_stats<1000> stats;
    for (int i = 0; i < 1000; ++i) {
        stats.add((i * 37 % 1000 + 1) * 1ms);
    }
    CHECK(stats.mean() == 500'500us);
    CHECK_THAT(stats.fps(), about(1 / 0.5005));
    CHECK(stats.percentile(0) == 1ms);
    CHECK(stats.percentile(50) == 500ms);
    CHECK(stats.percentile(99) == 990ms);
    CHECK(stats.percentile(99.9) == 999ms);
    CHECK(stats.percentile(100) == 1000ms);
    CHECK(stats.percentile(250) == 1000ms);
    CHECK(stats.percentile(not_a_number) == 1ms);
    CHECK_THAT(stats.one_percent_low(), about(1 / 0.9955));
    CHECK(stats.hitches() == 250);
    CHECK(stats.hitches(1.9) == 50);
}

TEST_CASE("the 1% low rounds up to whole frames, and counts equal ones") {
    frame_stats<101> stats;
    for (int i = 0; i < 100; ++i) {
        stats.add(10ms);
    }
    stats.add(40ms);
    CHECK_THAT(stats.one_percent_low(), about(2 / 0.05));
    CHECK(stats.hitches() == 1);
}

TEST_CASE("the window keeps the last frames, oldest first") {
    frame_stats<3> stats;
    for (const duration elapsed : {900ms, 10ms, -5ms, 20ms}) {
        stats.add(elapsed);
    }
    CHECK(stats.size() == 3);
    CHECK(std::vector{stats[0], stats[1], stats[2]} == std::vector<duration>{10ms, 0ms, 20ms});
    CHECK(stats.mean() == 10ms);

    stats.reset();
    stats.add(5ms);
    CHECK(stats[0] == 5ms);
    CHECK(stats.percentile(100) == 5ms);
}

TEST_CASE("frame_stats survives the longest frames") {
    frame_stats<4> stats;
    stats.add(duration::max());
    stats.add(duration::max());
    CHECK(stats.percentile(50) == duration::max());
    CHECK(stats.fps() > 0);
    CHECK(stats.hitches() == 0);
}
