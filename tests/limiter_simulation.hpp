#ifndef EVENSTEP_TESTS_LIMITER_SIMULATION_HPP
#define EVENSTEP_TESTS_LIMITER_SIMULATION_HPP

#include "support/test.hpp"

#include <functional>

namespace limiter_tests {

/// A system whose time moves only when its clock is read, or when it sleeps.
struct fake_system {
    duration now = 1000s;
    duration reading_cost = 1us;
    duration clock_tick = 1ns;
    std::function<duration(duration)> sleep_takes = [](duration asked) { return asked + 60us; };
    duration awake{};
    int sleeps = 0;

    [[nodiscard]] duration reading() const { return now - now % clock_tick; }
};

struct fake_timer {
    fake_system* system;

    [[nodiscard]] duration now() const {
        system->awake += system->reading_cost;
        system->now += system->reading_cost;
        return system->reading();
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

} // namespace limiter_tests

#endif
