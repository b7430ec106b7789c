#ifndef EVENSTEP_LIMITER_HPP
#define EVENSTEP_LIMITER_HPP

#include "config_error.hpp"
#include "detail/cadence.hpp"
#include "detail/numbers.hpp"
#include "detail/sleep_forecast.hpp"
#include "detail/system_sleep.hpp"
#include "detail/time_arithmetic.hpp"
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
    /// The longest that one wait may spin, from 0 to 100 ms. The limiter spins only for as long as its sleeps
    /// overshoot, so this matters where sleeps are coarse. 1 ms covers the high-resolution timer of Windows.
    /// With zero the limiter only sleeps, which saves a battery.
    duration max_spin = std::chrono::milliseconds{1};
    /// If true, the frames after a late frame are shorter, so that the average rate is exact. If false, no
    /// frame is shorter than one period, which a display with variable refresh needs.
    bool catch_up = true;
};

[[nodiscard]] constexpr config_error validate(const limiter_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.rate)) {
        return config_error::rate;
    }
    const bool spin_valid =
        config.max_spin >= detail::zero_time && config.max_spin <= std::chrono::milliseconds{100};
    return spin_valid ? config_error::none : config_error::max_spin;
}

/// The system's clock and sleep. To use others, give basic_limiter a type of your own with these two calls.
struct system_timer {
    [[nodiscard]] static duration now() noexcept {
        return detail::to_duration(std::chrono::steady_clock::now().time_since_epoch());
    }

    /// It may return early or late.
    static void sleep(duration span) noexcept { detail::system_sleep(span); }
};

/// Holds a loop to an exact rate. It sleeps for most of each wait, and spins only at the end.
///
///     evenstep::limiter limiter{evenstep::frequency{144}};
///     while (running) {
///         run_one_frame();
///         limiter.wait();
///     }
///
/// For a host that must not block, use frame_gate.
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

    /// Returns at the next deadline, and never before it. The first deadline is one period after the first
    /// call, and each later one is a period after the one before. If a frame is late by a whole period, and
    /// by at least 10 ms, the deadlines start again from there, so a stall causes no burst of frames.
    void wait() {
        read_clock();
        if (!started_) {
            started_ = true;
            restart_deadlines();
        }
        until_deadline_ += periods_.pop();
        if (until_deadline_ > detail::zero_time) {
            wait_for(until_deadline_);
            until_deadline_ = detail::lesser(until_deadline_, detail::zero_time); // if the clock is frozen
            overslept_ = detail::lesser(-until_deadline_, longest_tick);
        }
        const duration late = -until_deadline_ - overslept_;
        if (!config_.catch_up || late >= detail::greater(periods_.next(), shortest_stall)) {
            restart_deadlines();
        }
    }

    /// Returns when the timer's clock reads `timestamp`, or at once if that time has passed. It is as precise
    /// as wait(). It does not use the rate, and does not move the deadlines of wait().
    template <class Rep, class Period>
    void wait_until(std::chrono::duration<Rep, Period> timestamp) {
        read_clock();
        const duration span = detail::span_between(clock_.timestamp(), detail::to_duration(timestamp));
        if (span > detail::zero_time) {
            wait_for(span);
        }
    }

    template <class Clock, class Duration>
    void wait_until(std::chrono::time_point<Clock, Duration> timestamp) {
        static_assert(
            !std::is_same_v<Timer, system_timer> || std::is_same_v<Clock, std::chrono::steady_clock>,
            "The limiter reads std::chrono::steady_clock, so the time point must be of that clock.");
        wait_until(timestamp.time_since_epoch());
    }

    /// The next wait() acts as the first one did. Call it after a pause.
    void reset() noexcept { started_ = false; }

    /// The next deadline is one new period after the last deadline. A bad config changes nothing.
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
    /// Twice the 15.6 ms tick of the coarsest clocks and sleeps in use.
    static constexpr duration longest_tick = std::chrono::milliseconds{32};
    /// The most time that is spent in naps, because each nap costs a little CPU.
    static constexpr duration longest_napping = std::chrono::milliseconds{2};
    /// A longer wait takes several sleeps. This keeps the arithmetic in range, ours and the timer's.
    static constexpr duration longest_sleep = std::chrono::minutes{1};
    /// How many readings of a fast clock surely take that long.
    static constexpr int readings_in_a_microsecond = 100;
    static constexpr int readings_in_a_millisecond = 1000 * readings_in_a_microsecond;

    void restart_deadlines() noexcept {
        until_deadline_ = detail::zero_time;
        overslept_ = detail::zero_time;
    }

    /// Each phase is more precise than the one before it, and costs more CPU.
    void wait_for(duration span) {
        remaining_ = span;
        if (clock_is_frozen()) {
            timer_.sleep(detail::lesser(span, longest_sleep));
            read_clock();
            return;
        }
        if (config_.max_spin > detail::zero_time) {
            forecast_.count_wait();
            sleep_most_of_the_way();
            nap_until_close();
            spin_to_the_end();
        }
        sleep_to_the_end();
    }

    /// This is one sleep, unless the system's sleeps overshoot by milliseconds.
    void sleep_most_of_the_way() {
        do {
            const duration safe = forecast_.longest_sleep_within(detail::lesser(remaining_, longest_sleep));
            const duration span = detail::lesser(safe, remaining_ - time_to_spin());
            if (span <= detail::nap_length) {
                return;
            }
            const duration taken = sleep(span);
            if (returned_at_once(span, taken)) {
                return;
            }
            forecast_.record_long_sleep(span, taken);
        } while (remaining_ > longest_napping);
    }

    /// Where long sleeps are punctual, they end so close to the deadline that no nap is needed.
    void nap_until_close() {
        duration nap = detail::nap_length;
        while (is_worth_a_nap() && !clock_is_frozen()) {
            const duration span = detail::lesser(nap, remaining_ - time_to_spin());
            const duration taken = sleep(span);
            if (returned_at_once(span, taken)) {
                nap = detail::lesser(2 * span, longest_tick);
            } else {
                forecast_.record_nap(span, taken);
            }
        }
    }

    /// It gives up on a clock that stands still, because it cannot tell how long it has spun.
    void spin_to_the_end() {
        while (remaining_ > detail::zero_time && !clock_is_frozen() &&
               read_until_clock_moves(readings_in_a_millisecond) > detail::zero_time) {
        }
    }

    void sleep_to_the_end() {
        while (remaining_ > detail::zero_time && !clock_is_frozen()) {
            sleep(detail::lesser(remaining_, longest_sleep));
        }
    }

    [[nodiscard]] duration time_to_spin() const noexcept {
        return detail::lesser(forecast_.nap_margin(), config_.max_spin);
    }

    /// Waking up costs CPU too, so a little more spinning is better than a very short nap.
    [[nodiscard]] bool is_worth_a_nap() const noexcept {
        return remaining_ > detail::lesser(time_to_spin() + detail::nap_length / 2, config_.max_spin);
    }

    /// A timer that rounds down to whole milliseconds does this. So it seems, too, while a coarse clock
    /// stands.
    [[nodiscard]] static bool returned_at_once(duration span, duration taken) noexcept {
        return taken < span / 2;
    }

    /// Gives the time that the sleep took. While the clock stands still, the sleeps grow longer, until they
    /// are long enough for any timer. Only then can a frozen clock be told from sleeps that return at once.
    duration sleep(duration span) {
        const duration asked = detail::greater(span, slept_unseen_ / 2);
        timer_.sleep(asked);
        slept_unseen_ += asked;
        return read_until_clock_moves(readings_in_a_microsecond);
    }

    [[nodiscard]] bool clock_is_frozen() const noexcept { return slept_unseen_ > 2 * longest_tick; }

    /// Gives how far the clock moved, which is zero if it stood still for all the readings.
    duration read_until_clock_moves(int most_readings) {
        duration elapsed = detail::zero_time;
        for (int i = 0; i < most_readings && elapsed == detail::zero_time; ++i) {
            elapsed = read_clock();
        }
        return elapsed;
    }

    duration read_clock() {
        const duration elapsed = clock_.lap(timer_.now());
        if (elapsed > detail::zero_time) {
            remaining_ = counted_down(remaining_, elapsed);
            until_deadline_ = counted_down(until_deadline_, elapsed);
            slept_unseen_ = detail::zero_time;
        }
        return elapsed;
    }

    /// `time - elapsed`, but never more than an hour below zero, so that no jump of the clock overflows.
    [[nodiscard]] static duration counted_down(duration time, duration elapsed) noexcept {
        constexpr duration hour = std::chrono::hours{1};
        return elapsed - hour > time ? -hour : time - elapsed;
    }

    Timer timer_{};
    limiter_config config_;
    detail::cadence periods_ = detail::periods_of(config_.rate);
    detail::sleep_forecast forecast_;
    frame_clock clock_;
    duration until_deadline_{}; // of wait(); below zero after it
    duration remaining_{};      // of the wait that is in progress
    duration overslept_{};    // by the last wait; a coarse timer always does, so it is not taken for a stall
    duration slept_unseen_{}; // the sleep that was asked for since the clock last moved
    bool started_ = false;
};

using limiter = basic_limiter<system_timer>;

} // namespace evenstep

#endif
