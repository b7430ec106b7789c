#include "support/play.hpp"

#include <algorithm>

namespace {

/// How many of the host's frames lie between one due frame and the next.
std::vector<int> gaps_between_due(frame_gate gate, const display& screen, duration length) {
    std::vector<int> gaps;
    int since = 0;
    for (const duration now : screen.timestamps(length)) {
        if (gate.due(now) && since > 0) {
            gaps.push_back(since);
            since = 0;
        }
        ++since;
    }
    return gaps;
}

} // namespace

TEST_CASE("the gate holds an even 60 on 120 Hz and 240 Hz, with noise too") {
    CHECK(gaps_between_due({}, steady(120), 10s) == std::vector(600, 2));
    CHECK(gaps_between_due({}, steady(120).with_jitter(1ms), 10s) == std::vector(600, 2));
    CHECK(gaps_between_due({}, steady(120).with_resolution(1ms), 10s) == std::vector(600, 2));
    CHECK(gaps_between_due({}, steady(240).with_jitter(500us), 10s) == std::vector(600, 4));
}

TEST_CASE("the gate stays even when the deadlines lie midway between frames") {
    for (const display& screen : testing::phase_sweep({steady(120).with_jitter(500us)}, 16)) {
        INFO(screen.name());
        const std::vector<int> gaps = gaps_between_due({}, screen, 10s);
        CHECK(std::count_if(gaps.begin() + 10, gaps.end(), [](int gap) { return gap != 2; }) <= 1);
    }
}

TEST_CASE("the gate keeps the exact rate on a display that is no multiple of it") {
    const int hertz = GENERATE(75, 90, 144, 165);
    const std::vector<int> gaps = gaps_between_due({}, steady(hertz), 20s);
    CHECK(gaps.size() == 1200);
    CHECK(*std::min_element(gaps.begin(), gaps.end()) == hertz / 60);
    CHECK(*std::max_element(gaps.begin(), gaps.end()) == hertz / 60 + 1);
}

TEST_CASE("a display at or under the rate loses no frame") {
    CHECK(gaps_between_due({}, steady(30), 10s) == std::vector(300, 1));
    CHECK(gaps_between_due({}, steady(60).with_jitter(2ms), 10s) == std::vector(600, 1));
    CHECK(gaps_between_due({}, display{frequency{60000, 1001}}.with_jitter(1ms), 100'100ms) ==
          std::vector(6000, 1));
}

TEST_CASE("the gate lets no burst through after a stall") {
    const std::vector<int> gaps = gaps_between_due({}, steady(120).with_stall(1s, ten_years / 10), 24h * 365);
    CHECK(gaps.size() == 61);
    const std::vector<int> after = gaps_between_due({}, steady(120).with_stall(1s, 1s), 3s);
    CHECK(std::vector(after.begin() + 61, after.end()) == std::vector(60, 2));
}

TEST_CASE("the gate's rate can change, and a bad one is refused") {
    frame_gate gate;
    CHECK(gate.configure({frequency{30}}) == config_error::none);
    CHECK(gate.configure({frequency{0}}) == config_error::rate);
    CHECK(gate.config().rate == frequency{30});
    CHECK(gaps_between_due(gate, steady(120), 1s) == std::vector(30, 4));
    CHECK_THROWS_WITH(frame_gate{gate_config{frequency{-1}}}, StartsWith("rate"));
    CHECK(frame_gate{}.due());
}

TEST_CASE("after reset() the next frame is due, and the rate stays") {
    frame_gate gate{{frequency{10}}};
    CHECK(gate.due(0ms));
    CHECK_FALSE(gate.due(10ms));
    gate.reset();
    CHECK(gate.due(20ms));
    CHECK_FALSE(gate.due(40ms));
    CHECK(gate.due(120ms));
}
