#include "support/test.hpp"

#include <algorithm>
#include <functional>

namespace {

/// A clock that moves only when it is read or slept on.
struct fake_system {
    duration now = 1000s;
    duration reading_cost = 1us;
    std::function<duration(duration)> sleep_takes = [](duration asked) { return asked + 60us; };
    duration awake{};
    int sleeps = 0;
};

struct fake_timer {
    fake_system* system;

    [[nodiscard]] duration now() const {
        system->awake += system->reading_cost;
        return system->now += system->reading_cost;
    }

    void sleep(duration span) const {
        ++system->sleeps;
        system->now += system->sleep_takes(span);
    }
};

struct limited_loop {
    explicit limited_loop(const limiter_config& config = {}) : pacer{config, fake_timer{&system}} {}

    /// Gives how long the frame took, with `work` before the wait.
    duration frame(duration work = 0s) {
        const duration before = system.now;
        system.now += work;
        system.awake = 0s;
        pacer.wait();
        return system.now - before;
    }

    duration frames(int count, duration work = 0s) {
        duration total{};
        for (int i = 0; i < count; ++i) {
            total += frame(work);
        }
        return total;
    }

    fake_system system;
    basic_limiter<fake_timer> pacer;
};

constexpr duration limiter_period = frequency{60}.period();

} // namespace

TEST_CASE("sleeps that are 1 ms too long do not change the rate") {
    limited_loop loop;
    loop.system.sleep_takes = [](duration asked) { return asked + 1ms; };
    CHECK(within(loop.frames(600), 10s, 1ms));
}

TEST_CASE("the rate is exact, whatever the work takes") {
    limited_loop loop{{frequency{60000, 1001}}};
    loop.frame();
    CHECK(within(loop.frames(6000, GENERATE(0ms, 16ms)), 100'100ms, 70us));
}

TEST_CASE("once it knows the sleeps, it is punctual and spins little") {
    limited_loop loop;
    loop.frames(100);
    duration awake{};
    int punctual = 0;
    for (int i = 0; i < 100; ++i) {
        loop.frame();
        awake += loop.system.awake;
        const duration late = (loop.system.now - 1000s) - from_seconds((101 + i) / 60.0);
        punctual += within(late, 1us, 1us) ? 1 : 0;
    }
    CHECK(punctual >= 70);
    CHECK(awake / 100 < 50us);
}

TEST_CASE("a late frame is made up, but a stall causes no burst") {
    limited_loop loop;
    loop.frames(50);
    const duration late_frame = loop.frame(20ms);
    CHECK(within(late_frame + loop.frame(), 2 * limiter_period, 20us));

    const duration stall = GENERATE(duration{34ms}, duration{1s}, ten_years);
    CHECK(within(loop.frame(stall), stall, 5us));
    for (int i = 0; i < 5; ++i) {
        CHECK(within(loop.frame(), limiter_period, 20us));
    }
}

TEST_CASE("at a high rate, a hiccup of a few periods is made up") {
    limited_loop loop{{frequency{1000}}};
    loop.frames(50);
    const duration hiccup = loop.frame(9ms);
    CHECK(within(hiccup + loop.frames(19), 20ms, 20us));
    CHECK(within(loop.frame(12ms), 12ms, 5us));
    CHECK(within(loop.frame(), 1ms, 20us));
}

TEST_CASE("one bad sleep does not turn into spinning") {
    limited_loop loop{{frequency{100}, 300us}};
    loop.frames(100);
    int bad_sleep = loop.system.sleeps + GENERATE(1, 2);
    loop.system.sleep_takes = [&](duration asked) {
        return loop.system.sleeps == bad_sleep ? 200ms : asked + 60us;
    };
    CHECK(loop.frame() >= 200ms);
    for (int i = 0; i < 100; ++i) {
        CHECK(within(loop.frame(), 10ms, 20us));
        CHECK(loop.system.awake < 100us);
    }
}

TEST_CASE("the spin stays within its budget when sleeps are erratic, and the margin recovers") {
    limited_loop loop{{frequency{100}, 300us}};
    random_numbers random{5};
    loop.system.sleep_takes = [&](duration asked) { return asked + (random.fraction() < 0.5 ? 600us : 0us); };
    duration most_awake{};
    for (int i = 0; i < 500; ++i) {
        loop.frame();
        most_awake = std::max(most_awake, loop.system.awake);
    }
    CHECK(within(most_awake, 300us, 30us)); // the margin is for reading the clock after each nap

    loop.system.sleep_takes = [](duration asked) { return asked + 20us; };
    loop.frames(200);
    CHECK(loop.system.awake < 40us);
}

TEST_CASE("at a high rate, the long sleep comes back after a spell of bad ones") {
    limited_loop loop{{frequency{1000}}};
    loop.system.sleep_takes = [](duration asked) { return asked + (asked > 100us ? 900us : 0us); };
    loop.frames(500);
    loop.system.sleep_takes = [](duration asked) { return asked; };
    loop.frames(500);
    loop.system.sleeps = 0;
    loop.frames(100);
    CHECK(loop.system.sleeps <= 200);
}

TEST_CASE("a frame never starts early, although sleeps return early") {
    limited_loop loop{{frequency{400}, GENERATE(duration{0}, duration{1ms})}};
    loop.system.sleep_takes = [](duration asked) { return asked <= 500us ? 0ns : asked * 21 / 25; };
    duration total{};
    for (int i = 1; i <= 50; ++i) {
        total += loop.frame();
        CHECK(within(total, i * 2500us + 2us, 2us));
    }
}

TEST_CASE("with no spin it sleeps once a frame") {
    limited_loop loop{{frequency{60}, 0s}};
    CHECK(within(loop.frames(60), 1s + 60us, 5us));
    CHECK(loop.system.sleeps == 60);
    CHECK(loop.system.awake == 2us);
}

TEST_CASE("the rate can change live, and reset() starts afresh") {
    limited_loop loop;
    loop.frames(50);
    CHECK(loop.pacer.configure({frequency{250}}) == config_error::none);
    CHECK(within(loop.frame(), 4ms, 20us));
    CHECK(within(loop.frames(250), 1s, 20us));
    loop.pacer.reset();
    CHECK(within(loop.frame(3ms), 7ms, 20us));
}

TEST_CASE("a bad limiter config is refused") {
    limited_loop loop;
    CHECK(loop.pacer.configure({frequency{0}}) == config_error::rate);
    CHECK(loop.pacer.configure({frequency{30}, -1ns}) == config_error::max_spin);
    CHECK(loop.pacer.configure({frequency{30}, 101ms}) == config_error::max_spin);
    CHECK(loop.pacer.config().rate == frequency{60});
    CHECK_THROWS_WITH(limiter{limiter_config{frequency{0}}}, StartsWith("rate must"));
}

TEST_CASE("a clock that freezes or steps back does not hang the limiter") {
    limited_loop loop;
    loop.frames(50);
    SECTION("frozen") {
        loop.system.reading_cost = 0s;
        duration slept{};
        loop.system.sleep_takes = [&](duration asked) {
            slept += asked;
            return 0ns;
        };
        loop.frames(3);
        CHECK(within(slept / 3, limiter_period, 35ms));
        loop.system = fake_system{loop.system.now};
    }
    SECTION("moving only in sleeps") {
        loop.system.reading_cost = 0s;
        CHECK(within(loop.frames(6), 100ms, 100us));
        loop.system.reading_cost = 1us;
    }
    SECTION("an hour back") {
        CHECK(within(loop.frame(-1h), limiter_period - 1h, 100us));
    }
    CHECK(within(loop.frames(60), 1s, 100us));
}

TEST_CASE("the system's timer never wakes the limiter early") {
    limiter pacer{{frequency{500}}};
    const duration start = system_timer::now();
    pacer.wait();
    pacer.wait();
    CHECK(system_timer::now() - start >= 4ms);
}

TEST_CASE("wait_until returns at a timestamp of the timer, in any unit") {
    limited_loop loop;
    loop.frames(50);
    loop.pacer.wait_until(1002s);
    CHECK(within(loop.system.now, 1002s + 10us, 10us));
    loop.pacer.wait_until(std::chrono::duration<double>{1002.25});
    CHECK(within(loop.system.now, 1002'250ms + 10us, 10us));
    loop.pacer.wait_until(std::chrono::steady_clock::time_point{1003s});
    CHECK(within(loop.system.now, 1003s + 10us, 10us));
}
