#include "support/play.hpp"

TEST_CASE("timers are plain values") {
    STATIC_REQUIRE(std::is_trivially_copyable_v<countdown>);
    STATIC_REQUIRE(std::is_trivially_copyable_v<interval>);
    STATIC_REQUIRE(std::is_trivially_copyable_v<cooldown>);
    STATIC_REQUIRE(countdown{1s}.advance(1s));
    STATIC_REQUIRE(interval{10ms}.advance(35ms) == 3);
    STATIC_REQUIRE(cooldown{1s}.trigger());
}

TEST_CASE("a deadline of 8 s ends on the frame that reaches it, once") {
    const int hertz = EACH_RATE;
    countdown deadline{8s};
    std::vector<std::int64_t> ended;
    each_frame(hertz, 9s, [&](const auto& taken) {
        if (deadline.advance(taken.delta)) {
            ended.push_back(taken.index + 1);
        }
    });
    CHECK(ended == std::vector<std::int64_t>{std::int64_t{8} * hertz});
}

TEST_CASE("a timer of N steps takes N steps on every display, whenever it starts") {
    const int steps = GENERATE(10, 600);
    const display screen = steady(EACH_RATE).with_jitter(2ms);
    for (std::int64_t first = 0; first < 6; ++first) {
        fixed_stepper stepper;
        countdown timer{from_seconds(steps / 60.0)};
        std::int64_t last = 0;
        play(stepper, screen, 11s, [&](const step& taken) {
            last = taken.index >= first && timer.advance(taken.delta) ? taken.index : last;
        });
        CHECK(last - first + 1 == steps);
    }
}

TEST_CASE("a countdown tells its time left and progress, and restarts") {
    countdown timer{4s};
    CHECK_FALSE(timer.advance(1s));
    CHECK_FALSE(timer.advance(-1s));
    CHECK(timer.remaining() == 3s);
    CHECK(timer.progress() == 0.25F);
    CHECK(timer.advance(duration::max()));
    CHECK(timer.finished());
    CHECK(timer.remaining() == 0s);
    CHECK(timer.progress() == 1);

    timer.restart();
    CHECK(timer.progress<double>() == 0);
    CHECK(timer.restart(-1ns) == config_error::length);
    CHECK(timer.length() == 4s);
    CHECK(timer.restart(0s) == config_error::none);
    CHECK(timer.advance(0s));
    CHECK_FALSE(countdown{}.advance(1s));
}

TEST_CASE("only a rounding error counts as met") {
    CHECK(countdown{1s}.advance(1s - 1us));
    CHECK_FALSE(countdown{1s}.advance(1s - 1001ns));
    CHECK_FALSE(countdown{500ns}.advance(499ns));

    interval ticks{1s};
    CHECK(ticks.advance(1s - 1us) == 1);
    CHECK(ticks.progress() == 0);
    CHECK(ticks.advance(1s - 1us) == 0);
    CHECK(ticks.remaining() == 2us);
}

TEST_CASE("an interval keeps its overshoot") {
    interval spawner{50ms};
    std::int64_t fired = 0;
    each_frame(GENERATE(30, 50, 60, 90, 120), 60s,
               [&](const auto& taken) { fired += spawner.advance(taken.delta); });
    CHECK(fired == 1200);
}

TEST_CASE("a long frame fires an interval many times") {
    interval spawner{10ms};
    std::vector<std::int64_t> fired;
    for (const duration elapsed : laps(steady(3), 1s)) {
        fired.push_back(spawner.advance(elapsed));
    }
    CHECK(fired == std::vector<std::int64_t>{33, 33, 34});
    CHECK(spawner.advance(-1s) == 0);
    CHECK(spawner.advance(ten_years) == ten_years / 10ms);
    CHECK(interval{1ns}.advance(duration::max()) == INT64_MAX);
}

TEST_CASE("an interval at a frequency does not drift") {
    interval ticks{frequency{60}};
    CHECK(ticks.advance(ten_years) == 60 * (ten_years / 1s));
    CHECK(ticks.progress() == 0);
}

TEST_CASE("a change of period keeps the progress") {
    interval spawner{4s};
    spawner.advance(3s);
    CHECK(spawner.set_period(2s) == config_error::none);
    CHECK(spawner.progress() == 0.75F);
    CHECK(spawner.remaining() == 500ms);
    CHECK(spawner.set_period(0s) == config_error::period);
    CHECK(spawner.set_period(frequency{2'000'000'000}) == config_error::period);
    CHECK(spawner.period() == 2s);
    spawner.restart();
    CHECK(spawner.remaining() == 2s);
}

TEST_CASE("a period of zero is refused") {
    CHECK_THROWS_WITH(interval{0s}, StartsWith("period must"));
    CHECK_THROWS_WITH(interval{frequency{0}}, StartsWith("period must"));
    CHECK_THROWS_WITH(cooldown{0s}, StartsWith("length must"));
    CHECK_THROWS_WITH(countdown{-1s}, StartsWith("length must"));
}

TEST_CASE("held fire has the same rate on every display") {
    cooldown gun{50ms};
    gun.trigger();
    int shots = 0;
    each_frame(GENERATE(30, 50, 60, 90, 120), 60s, [&](const auto& taken) {
        gun.advance(taken.delta);
        shots += gun.trigger() ? 1 : 0;
    });
    CHECK(shots == 1200);
}

TEST_CASE("an idle cooldown banks nothing") {
    cooldown gun{50ms};
    gun.trigger();
    SECTION("idle for many frames") {
        each_frame(EACH_RATE, 10s, [&](const auto& taken) { gun.advance(taken.delta); });
    }
    SECTION("idle for one short frame") {
        gun.advance(60ms);
        gun.advance(1ms);
    }
    SECTION("idle in one long frame") {
        gun.advance(GENERATE(duration{100ms}, duration::max()));
    }
    CHECK(gun.trigger());
    CHECK_FALSE(gun.trigger());
    CHECK(gun.remaining() == 50ms);
}

TEST_CASE("a cooldown tells its progress, and can be changed and reset") {
    cooldown dash{4s};
    CHECK(dash.progress() == 1);
    dash.trigger();
    dash.advance(1s);
    dash.advance(-1s);
    CHECK(dash.progress() == 0.25F);
    CHECK(dash.set_length(0s) == config_error::length);
    CHECK(dash.set_length(2s) == config_error::none);
    CHECK(dash.length() == 2s);
    CHECK(dash.remaining() == 2s);
    dash.reset();
    CHECK(dash.ready());
}

TEST_CASE("a cooldown that is missed by a microsecond is ready, and by more is not") {
    cooldown gun{1s};
    gun.trigger();
    gun.advance(1s - 1001ns);
    CHECK_FALSE(gun.ready());
    gun.advance(1ns);
    CHECK(gun.ready());
}
