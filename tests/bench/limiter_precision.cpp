// Measures the limiter beside sleep_until and SDL_DelayPrecise. The methods take short turns on one sequence
// of deadlines, so a change in the machine's load falls on all of them.

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <SDL3/SDL_timer.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <functional>
#include <optional>
#include <string_view>
#include <thread>
#include <vector>

namespace {

using evenstep::duration;
using evenstep::to_seconds;

constexpr const char* usage = R"(usage: limiter_precision [--busy] [--rate HZ] [--frames N] [--work US]
  --busy      keep every core busy meanwhile
  --rate HZ   frames a second, from 1 to 100000; 60 by default
  --frames N  frames for each of the three methods; 3000 by default
  --work US   microseconds of work in each frame, less than a period; 3000 by default
)";

constexpr int frames_in_a_turn = 20;
constexpr duration noticeably_late = std::chrono::microseconds{500};

struct options {
    bool busy = false;
    int hertz = 60;
    int frame_count = 3000;
    int work_us = 3000;

    [[nodiscard]] duration period() const { return evenstep::frequency{hertz}.period(); }
    [[nodiscard]] duration work() const { return std::chrono::microseconds{work_us}; }
};

bool read_number(std::string_view text, int& number) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end;
}

std::optional<options> read_options(const std::vector<std::string_view>& words) {
    options chosen;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view flag = words[i];
        if (flag == "--busy") {
            chosen.busy = true;
            continue;
        }
        const std::string_view value = ++i < words.size() ? words[i] : std::string_view{};
        const bool understood = (flag == "--rate" && read_number(value, chosen.hertz)) ||
                                (flag == "--frames" && read_number(value, chosen.frame_count)) ||
                                (flag == "--work" && read_number(value, chosen.work_us));
        if (!understood) {
            return std::nullopt;
        }
    }
    const bool in_range = chosen.hertz >= 1 && chosen.hertz <= 100'000 && chosen.frame_count >= 1 &&
                          chosen.work_us >= 0 && chosen.work() < chosen.period();
    return in_range ? std::optional{chosen} : std::nullopt;
}

duration now() {
    return evenstep::system_timer::now();
}

duration thread_cpu_time() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds{used.tv_sec} + duration{used.tv_nsec};
}

/// It counts CPU time, so that the work is the same on a busy machine.
void work_for(duration span) {
    const duration end = thread_cpu_time() + span;
    while (thread_cpu_time() < end) {
    }
}

struct method {
    const char* name;
    std::function<void(duration deadline)> wait_until;
    std::vector<duration> errors{};
    duration cpu_while_waiting{};
};

/// Gives the deadline that it waited for: the first one that the work did not overrun.
duration run_frame(method& tried, const options& chosen, duration deadline) {
    work_for(chosen.work());
    const duration cpu_before = thread_cpu_time();
    while (deadline <= now()) {
        deadline += chosen.period();
    }
    tried.wait_until(deadline);
    const duration woke = now();
    tried.cpu_while_waiting += thread_cpu_time() - cpu_before;
    tried.errors.push_back(woke - deadline);
    return deadline;
}

void take_turns(std::vector<method>& methods, const options& chosen) {
    duration deadline = now();
    for (int left = chosen.frame_count; left > 0; left -= frames_in_a_turn) {
        for (method& tried : methods) {
            for (int frame = 0; frame < std::min(left, frames_in_a_turn); ++frame) {
                deadline = run_frame(tried, chosen, deadline + chosen.period());
            }
        }
    }
}

void report(const method& tried, const options& chosen) {
    std::vector<duration> sizes;
    int late = 0;
    for (const duration error : tried.errors) {
        sizes.push_back(std::chrono::abs(error));
        late += error > noticeably_late ? 1 : 0;
    }
    std::sort(sizes.begin(), sizes.end());
    const auto microseconds_at = [&](std::size_t percent) {
        return to_seconds(sizes[sizes.size() * percent / 100]) * 1e6;
    };
    const double cpu_fraction = to_seconds(tried.cpu_while_waiting) * chosen.hertz / chosen.frame_count;
    std::printf("%-18s %10.2f %10.1f %18.2f %14.2f\n", tried.name, microseconds_at(50), microseconds_at(99),
                100.0 * late / chosen.frame_count, 100 * cpu_fraction);
}

void compare_methods(const options& chosen) {
    // wait() and wait_until() wait in the same way, and only the second can share its deadlines.
    evenstep::limiter limiter;
    std::vector<method> methods{
        {"limiter", [&](duration deadline) { limiter.wait_until(deadline); }},
        {"sleep_until",
         [](duration deadline) {
             std::this_thread::sleep_until(std::chrono::steady_clock::time_point{deadline});
         }},
        {"SDL_DelayPrecise", [](duration deadline) {
             SDL_DelayPrecise(static_cast<Uint64>(std::max(deadline - now(), duration{0}).count()));
         }}};
    take_turns(methods, chosen);

    std::printf("%d Hz, %d us of work in each frame, %d frames for each method, %s\n", chosen.hertz,
                chosen.work_us, chosen.frame_count, chosen.busy ? "all cores busy" : "no load added");
    std::printf("%-18s %10s %10s %18s %14s\n", "method", "median us", "p99 us", "over 0.5 ms late %",
                "waiting CPU %");
    for (const method& tried : methods) {
        report(tried, chosen);
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::optional<options> chosen = read_options({argv + 1, argv + argc});
    if (!chosen) {
        std::fputs(usage, stderr);
        return 2;
    }
    std::atomic<bool> done{false};
    std::vector<std::thread> load(chosen->busy ? std::thread::hardware_concurrency() : 0);
    for (std::thread& worker : load) {
        worker = std::thread{[&done] {
            while (!done) {
            }
        }};
    }
    compare_methods(*chosen);
    done = true;
    for (std::thread& worker : load) {
        worker.join();
    }
}
