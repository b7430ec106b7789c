#include "support/play.hpp"

// What the three clocks have in common.
#define ALL_CLOCKS frame_clock, smooth_clock, vsync_clock

TEMPLATE_TEST_CASE("the first lap is zero, whatever the timestamp", "", frame_clock, smooth_clock) {
    STATIC_REQUIRE(std::is_trivially_copyable_v<TestType>);
    const duration first = GENERATE(duration{530'000s}, duration{0}, duration{-5s});
    TestType frames;
    CHECK(frames.lap(first) == 0ns);
    CHECK(frames.lap(first + 16ms) == 16ms);
    CHECK(frames.timestamp() == first + 16ms);

    frames.reset();
    CHECK(frames.lap(first + 1h) == 0ns);
    CHECK(frames.lap(first + 1h + 20ms) == 20ms);
}

TEMPLATE_TEST_CASE("a clock takes any duration or time_point", "", ALL_CLOCKS) {
    using system_time = std::chrono::system_clock::time_point;
    TestType frames;
    frames.lap(system_time{5s});
    CHECK(frames.lap(system_time{6s}) == 1s);
    CHECK(frames.lap(std::chrono::duration<double, std::milli>{6500.25}) == 500'250us);
    CHECK(frames.lap(std::chrono::duration<int, std::ratio<1, 60>>{420}) == 499'750us);
    CHECK(frames.lap(std::chrono::hours::max()) == duration::max() - 7s);
}

TEMPLATE_TEST_CASE("lap() reads the steady clock", "", ALL_CLOCKS) {
    TestType frames;
    const auto before = std::chrono::steady_clock::now().time_since_epoch();
    CHECK(frames.lap() == 0ns);
    CHECK(frames.timestamp() >= before);
    CHECK(frames.timestamp() <= std::chrono::steady_clock::now().time_since_epoch());
}

TEMPLATE_TEST_CASE("frames are normal again after any bad reading", "", ALL_CLOCKS) {
    const double bad = GENERATE(not_a_number, infinite, -infinite, 1e300, -1.0, 3.2e8, 100.0);
    TestType frames;
    for (int frame = 0; frame < 100; ++frame) {
        frames.lap(100s + frame * 10ms);
    }
    CHECK(frames.lap(std::chrono::duration<double>{bad}) >= 0ns);
    CHECK(frames.lap(101s + 10ms) <= 20ms);
    duration total{};
    for (int frame = 2; frame < 102; ++frame) {
        total += frames.lap(101s + frame * 10ms);
    }
    CHECK(within(total, 1s, 1ms));
}

TEMPLATE_TEST_CASE("a clock survives the ends of the range", "", frame_clock, smooth_clock) {
    TestType frames;
    frames.lap(duration::min());
    CHECK(frames.lap(duration::max()) == duration::max());
    CHECK(frames.lap(duration::max()) == 0ns);
    CHECK(frames.lap(duration::min()) == 0ns);
    CHECK(frames.lap(duration::min() + 16ms) == 16ms);
}

TEST_CASE("a small step back is not counted twice, and a large one does not freeze") {
    frame_clock frames;
    frames.lap(1000ms);
    CHECK(frames.lap(1016ms) == 16ms);
    CHECK(frames.lap(1010ms) == 0ms);
    CHECK(frames.lap(1032ms) == 16ms);

    CHECK(frames.lap(1032ms - 1h) == 0ms);
    CHECK(frames.lap(1048ms - 1h) == 16ms);
    CHECK(frames.lap(1064ms - 1h) == 16ms);
}

TEST_CASE("a step back of 250 ms is the largest that is waited out") {
    frame_clock waits;
    waits.lap(1000ms);
    frame_clock restarts = waits;
    waits.lap(750ms);
    restarts.lap(749ms);
    CHECK(waits.lap(760ms) == 0ms);
    CHECK(restarts.lap(760ms) == 11ms);
}

TEST_CASE("32-bit milliseconds wrap") {
    wrapping_milliseconds ticks;
    frame_clock frames;
    frames.lap(ticks.unwrap(0xFFFFFFFA));
    CHECK(frames.lap(ticks.unwrap(0x0000000A)) == 16ms);
    CHECK(frames.lap(ticks.unwrap(0xFFFFFFFF)) == 0ms);
    CHECK(frames.lap(ticks.unwrap(0x0000001A)) == 16ms);
    CHECK(frames.timestamp() == std::chrono::milliseconds{0x1'0000'001A});
}
