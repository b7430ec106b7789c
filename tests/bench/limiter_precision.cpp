// Measures the limiter beside sleep_until and SDL_DelayPrecise. They take turns, so all see the same machine.

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <SDL3/SDL_timer.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <functional>
#include <string_view>
#include <thread>
#include <vector>

namespace {

using evenstep::duration;
using evenstep::to_seconds;

constexpr int rounds = 10; // of one second for each method

duration now() {
    return evenstep::system_timer::now();
}

double thread_cpu_seconds() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

/// The system's timer, noting its first reading: the limiter's deadlines count from there.
struct noting_timer : evenstep::system_timer {
    duration* first_reading;

    [[nodiscard]] duration now() const {
        const duration reading = system_timer::now();
        *first_reading = std::min(*first_reading, reading);
        return reading;
    }
};

struct method {
    const char* name;
    std::function<void()> restart;
    std::function<void(duration deadline)> wait;
    std::vector<duration> errors{};
    double cpu_seconds = 0;
    double wall_seconds = 0;
};

/// Every method gets the limiter's rule: a stall starts the deadlines afresh.
void run_a_second(method& tried, int hertz, duration& origin) {
    const double cpu_before = thread_cpu_seconds();
    const duration start = now();
    origin = start;
    tried.restart();
    const duration stall =
        std::max<duration>(evenstep::frequency{hertz}.period(), std::chrono::milliseconds{10});
    duration woke{};
    std::uint64_t since_origin = 0;
    for (int frame = 0; frame < hertz; ++frame) {
        const duration offset = evenstep::from_counter(++since_origin, static_cast<std::uint64_t>(hertz));
        tried.wait(std::min(origin, now()) + offset);
        woke = now();
        tried.errors.push_back(std::chrono::abs(woke - origin - offset));
        if (woke - origin - offset >= stall) {
            origin = woke;
            since_origin = 0;
            tried.restart();
        }
    }
    tried.cpu_seconds += thread_cpu_seconds() - cpu_before;
    tried.wall_seconds += to_seconds(woke - start);
}

void report(method& tried, int hertz) {
    std::sort(tried.errors.begin(), tried.errors.end());
    const auto microseconds_at = [&](std::size_t percent) {
        return to_seconds(tried.errors[tried.errors.size() * percent / 100]) * 1e6;
    };
    std::printf("%5d  %-18s %10.2f %10.1f %11.3f %7.2f\n", hertz, tried.name, microseconds_at(50),
                microseconds_at(99), (rounds / tried.wall_seconds - 1) * 100,
                tried.cpu_seconds / tried.wall_seconds * 100);
}

void compare_at(int hertz) {
    duration origin{};
    const evenstep::frequency rate{hertz};
    evenstep::basic_limiter<noting_timer> precise{{rate}, {{}, &origin}};
    evenstep::basic_limiter<noting_timer> thrifty{{rate, duration{0}}, {{}, &origin}};
    const auto restart = [&origin](auto& limiter) {
        limiter.reset();
        origin = duration::max();
    };
    std::vector<method> methods{
        {"limiter", [&] { restart(precise); }, [&](duration) { precise.wait(); }},
        {"limiter, no spin", [&] { restart(thrifty); }, [&](duration) { thrifty.wait(); }},
        {"sleep_until", [] {},
         [](duration deadline) {
             std::this_thread::sleep_until(std::chrono::steady_clock::time_point{deadline});
         }},
        {"SDL_DelayPrecise", [] {},
         [](duration deadline) {
             SDL_DelayPrecise(static_cast<Uint64>(std::max(deadline - now(), duration{0}).count()));
         }}};
    for (int round = 0; round < rounds; ++round) {
        for (method& tried : methods) {
            run_a_second(tried, hertz, origin);
        }
    }
    for (method& tried : methods) {
        report(tried, hertz);
    }
}

} // namespace

int main(int argc, char** argv) {
    const bool busy = argc == 2 && std::string_view{argv[1]} == "--busy";
    if (argc > 1 && !busy) {
        std::fputs("usage: limiter_precision [--busy]\n  --busy  keep every core busy meanwhile\n", stderr);
        return 2;
    }
    std::atomic<bool> done{false};
    std::vector<std::thread> load(busy ? std::thread::hardware_concurrency() : 0);
    for (std::thread& worker : load) {
        worker = std::thread{[&done] {
            while (!done) {
            }
        }};
    }
    std::printf("%5s  %-18s %10s %10s %11s %7s\n", "Hz", "method", "median us", "p99 us", "rate off %",
                "CPU %");
    for (const int hertz : {60, 144, 240, 1000}) {
        compare_at(hertz);
    }
    done = true;
    for (std::thread& worker : load) {
        worker.join();
    }
}
