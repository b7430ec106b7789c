#ifndef EVENSTEP_LIMITER_HPP
#define EVENSTEP_LIMITER_HPP

#include "config_error.hpp"
#include "detail/cadence.hpp"
#include "detail/numbers.hpp"
#include "detail/system_sleep.hpp"
#include "time/duration.hpp"
#include "time/frame_clock.hpp"
#include "time/frame_gate.hpp"
#include "time/frequency.hpp"

#include <chrono>
#include <type_traits>
#include <utility>

namespace evenstep {

struct limiter_config {
    /// Frames a second.
    frequency rate{60};
    /// The most that a frame may spin. It spins only as long as recent sleeps have overshot, so this matters
    /// where sleeps are coarse: 1 ms covers the high-resolution timer of Windows. Zero only sleeps, for
    /// batteries.
    duration max_spin = std::chrono::milliseconds{1};
};

[[nodiscard]] constexpr config_error validate(const limiter_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.rate)) {
        return config_error::rate;
    }
    const bool spin_valid =
        config.max_spin >= detail::zero_time && config.max_spin <= std::chrono::milliseconds{100};
    return spin_valid ? config_error::none : config_error::max_spin;
}

/// The system's clock and sleep. A type of your own with these two calls can take its place.
struct system_timer {
    [[nodiscard]] static duration now() noexcept {
        return detail::to_duration(std::chrono::steady_clock::now().time_since_epoch());
    }

    /// It may return early or late.
    static void sleep(duration span) noexcept { detail::system_sleep(span); }
};

/// Holds a loop to an exact rate: one long sleep, then naps, then a short spin. Deadlines are absolute, so a
/// late frame does not delay the ones after it. For a host that must not block, see frame_gate.
template <class Timer>
class basic_limiter {
public:
    basic_limiter() = default;
    explicit basic_limiter(const limiter_config& settings, Timer source = Timer{})
        : timer_(std::move(source)) {
        detail::fail_on_error(configure(settings));
    }

    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    explicit basic_limiter(Rate rate, Timer source = Timer{})
        : basic_limiter(limiter_config{rate}, std::move(source)) {}

    /// Without this, `limiter pacer({rate})` could mean a config or a copy.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    explicit basic_limiter(const Rate (&rate)[1]) : basic_limiter(rate[0]) {} // NOLINT(*-avoid-c-arrays)

    /// Returns at the next deadline, and never before it. The first is one period after the first call.
    /// When a whole period late, and 10 ms or more, it starts afresh from now, so a stall causes no burst.
    void wait() {
        read_clock();
        if (!started_) {
            started_ = true;
            remaining_ = detail::zero_time;
        }
        remaining_ += periods_.pop();
        if (remaining_ > detail::zero_time) {
            approach_deadline();
        }
        if (-remaining_ >= detail::greater(periods_.next(), shortest_stall)) {
            remaining_ = detail::zero_time;
        }
    }

    /// Returns when the timer reads `timestamp`, as precisely as wait() does, or at once if that has passed.
    /// It does not move the deadlines of wait().
    template <class Rep, class Period>
    void wait_until(std::chrono::duration<Rep, Period> timestamp) {
        read_clock();
        const duration own = remaining_;
        const duration span = detail::span_between(clock_.timestamp(), detail::to_duration(timestamp));
        remaining_ = span;
        if (remaining_ > detail::zero_time) {
            approach_deadline();
        }
        remaining_ = own - (span - remaining_);
    }

    template <class Clock, class Duration>
    void wait_until(std::chrono::time_point<Clock, Duration> timestamp) {
        static_assert(
            !std::is_same_v<Timer, system_timer> || std::is_same_v<Clock, std::chrono::steady_clock>,
            "The limiter reads std::chrono::steady_clock, so the time point must be of that clock.");
        wait_until(timestamp.time_since_epoch());
    }

    /// Makes the next wait() a first one.
    void reset() noexcept { started_ = false; }

    /// The next deadline is one new period after the last.
    config_error configure(const limiter_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            periods_ = settings.rate == config_.rate ? periods_ : detail::periods_of(settings.rate);
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] limiter_config config() const noexcept { return config_; }

private:
    /// A scheduler's hiccup is shorter. At 1000 Hz it lasts several periods, and must be made up to hold the
    /// rate.
    static constexpr duration shortest_stall = std::chrono::milliseconds{10};
    /// Too short for the CPU to go into a deep idle state, so a nap ends far more punctually than a long
    /// sleep.
    static constexpr duration nap = std::chrono::microseconds{100};
    /// The long sleep ends at most this much before the naps would. Each nap costs a little CPU.
    static constexpr duration longest_lead = std::chrono::milliseconds{2};
    /// Twice the tick of the coarsest clock in use. One that stands for longer than this is frozen.
    static constexpr duration longest_tick = std::chrono::milliseconds{32};
    /// Over a millisecond's worth.
    static constexpr int most_equal_readings = 100'000;

    /// Follows what a sleep overshoots by, settling where one in `odds + 1` is longer. One bad sleep, however
    /// long, moves it by one notch.
    static void learn(duration& margin, duration overshoot, int odds, duration most) noexcept {
        const duration notch = margin / 8 + std::chrono::microseconds{1};
        margin =
            detail::clamped(overshoot > margin ? margin + notch : margin - notch / odds, duration{}, most);
    }

    void approach_deadline() {
        slept_unseen_ = detail::zero_time;
        const duration spin = detail::lesser(nap_margin_, config_.max_spin);
        if (config_.max_spin > detail::zero_time) {
            // A margin that leaves no room for a long sleep must shrink too, or it would stay for ever.
            const duration long_sleep = remaining_ - spin - sleep_margin_;
            learn(sleep_margin_, long_sleep > nap ? sleep(long_sleep) : detail::zero_time, 15, longest_lead);
            duration overshoot{-1};
            while (remaining_ > spin && !frozen()) {
                overshoot = sleep(detail::lesser(remaining_ - spin, nap));
            }
            if (overshoot >= detail::zero_time) {
                learn(nap_margin_, overshoot, 3, config_.max_spin);
            }
            for (int equal = 0; remaining_ > detail::zero_time && equal < most_equal_readings && !frozen();) {
                equal = read_clock() > detail::zero_time ? 0 : equal + 1;
            }
        }
        while (remaining_ > detail::zero_time && !frozen()) {
            sleep(remaining_);
        }
        remaining_ = detail::lesser(remaining_, detail::zero_time);
    }

    /// Gives the overshoot.
    duration sleep(duration span) {
        timer_.sleep(span);
        const duration elapsed = read_clock();
        slept_unseen_ = elapsed > detail::zero_time ? detail::zero_time : slept_unseen_ + span;
        return detail::greater(elapsed - span, detail::zero_time);
    }

    duration read_clock() {
        const auto elapsed = detail::lesser<duration>(clock_.lap(timer_.now()), std::chrono::hours{1});
        remaining_ -= elapsed;
        return elapsed;
    }

    [[nodiscard]] bool frozen() const noexcept { return slept_unseen_ > longest_tick; }

    Timer timer_{};
    limiter_config config_;
    detail::cadence periods_ = detail::periods_of(config_.rate);
    frame_clock clock_;
    duration remaining_{};    // until the deadline; below zero after it
    duration slept_unseen_{}; // asked for since the clock last moved
    duration sleep_margin_ = 2 * nap;
    duration nap_margin_ = nap;
    bool started_ = false;
};

using limiter = basic_limiter<system_timer>;

} // namespace evenstep

#endif
