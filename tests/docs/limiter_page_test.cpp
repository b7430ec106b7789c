// The code of docs/limiter.md. A real sleep may end late, so the real limiter is only checked not to be
// early.

#include "support/test.hpp"

namespace limiter_page {

TEST_CASE("limiter page: a loop at 144 Hz") {
    int frames_run = 0;
    bool running = true;
    const auto run_one_frame = [&] { running = ++frames_run < 3; };
    const evenstep::duration start = evenstep::system_timer::now();

    evenstep::limiter limiter{evenstep::frequency{144}};
    while (running) {
        run_one_frame();
        limiter.wait();
    }

    CHECK(evenstep::system_timer::now() - start >= 20'833us);
}

TEST_CASE("limiter page: no catching up") {
    evenstep::limiter_config config{evenstep::frequency{224}};
    config.catch_up = false;
    evenstep::limiter limiter{config};

    limiter.wait();
    evenstep::system_timer::sleep(12ms);
    const evenstep::duration before = evenstep::system_timer::now();
    limiter.wait();
    limiter.wait();
    CHECK(evenstep::system_timer::now() - before >= 4464us);
}

TEST_CASE("limiter page: a deadline of your own") {
    evenstep::limiter limiter;
    const auto deadline = std::chrono::steady_clock::now() + 5ms;
    limiter.wait_until(deadline);

    CHECK(std::chrono::steady_clock::now() >= deadline);
}

/// Stands for a platform with a clock and a sleep of whole milliseconds.
namespace platform {
inline std::int64_t milliseconds = 0;

inline std::int64_t ticks_ms() {
    return milliseconds;
}

inline void delay_ms(std::int64_t span) {
    milliseconds += span;
}
} // namespace platform

struct platform_timer {
    static evenstep::duration now() { return std::chrono::milliseconds{platform::ticks_ms()}; }
    static void sleep(evenstep::duration span) { platform::delay_ms(span / 1ms); }
};

TEST_CASE("limiter page: a timer of your own") {
    evenstep::basic_limiter<platform_timer> limiter{evenstep::frequency{144}};

    const std::int64_t start = platform::ticks_ms();
    for (int frame = 0; frame < 18; ++frame) {
        limiter.wait();
    }
    CHECK(platform::ticks_ms() - start == 125); // 18 / 144 s
}

TEST_CASE("limiter page: a gate at 30 Hz") {
    int frames_run = 0;
    const auto run_one_frame = [&] { ++frames_run; };

    evenstep::frame_gate gate{evenstep::frequency{30}};
    const auto on_animation_frame = [&](double milliseconds) {
        if (gate.due(evenstep::from_milliseconds(milliseconds))) {
            run_one_frame();
        }
    };

    for (int refresh = 0; refresh < 144; ++refresh) {
        on_animation_frame(refresh * 1000.0 / 144);
    }
    CHECK(frames_run == 30);
}

TEST_CASE("limiter page: even gaps") {
    evenstep::gate_config config{evenstep::frequency{30}};
    config.even_gaps = true;
    evenstep::frame_gate gate{config};

    int wrong = 0;
    for (int refresh = 0; refresh < 900; ++refresh) {
        wrong += gate.due(refresh * 11'060us) == (refresh % 3 == 0) ? 0 : 1;
    }
    CHECK(wrong == 0);
}

} // namespace limiter_page
