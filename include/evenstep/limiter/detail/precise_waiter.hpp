#ifndef EVENSTEP_LIMITER_DETAIL_PRECISE_WAITER_HPP
#define EVENSTEP_LIMITER_DETAIL_PRECISE_WAITER_HPP

#include "../../detail/numbers.hpp"
#include "../../detail/time_arithmetic.hpp"
#include "../../time/duration.hpp"
#include "../../time/frame_clock.hpp"
#include "sleep_forecast.hpp"

#include <chrono>
#include <utility>

namespace evenstep::detail {

/// Twice the 15.6 ms tick of the coarsest clocks and sleeps in use.
inline constexpr duration longest_timer_tick = std::chrono::milliseconds{32};

/// Waits for a span of time as precisely as a timer allows, with little CPU. It knows nothing of rates.
template <class Timer>
class precise_waiter {
public:
    precise_waiter() = default;
    explicit precise_waiter(Timer source) : timer_(std::move(source)) {}

    /// Gives how far the clock has moved since the reading before.
    duration read_clock() {
        const duration elapsed = clock_.lap(timer_.now());
        if (elapsed > zero_time) {
            remaining_ -= lesser(elapsed, remaining_);
            untaken_ = saturating_add(untaken_, elapsed);
            slept_unseen_ = zero_time;
        }
        return elapsed;
    }

    [[nodiscard]] duration last_reading() const noexcept { return clock_.timestamp(); }

    /// How far the clock has moved in all the readings since the last call, up to an hour.
    [[nodiscard]] duration take_elapsed() noexcept {
        return lesser<duration>(std::exchange(untaken_, zero_time), std::chrono::hours{1});
    }

    /// Returns `span` after the last reading. `span` must be above zero. Each phase is more precise than the
    /// one before it, and costs more CPU.
    void wait_for(duration span, duration max_spin) {
        remaining_ = span;
        max_spin_ = max_spin;
        if (clock_is_frozen()) {
            timer_.sleep(lesser(span, longest_sleep));
            read_clock();
            return;
        }
        if (max_spin > zero_time) {
            forecast_.count_wait();
            if (forecast_.machine_is_busy()) {
                sleep_in_slices();
            }
            sleep_most_of_the_way();
            nap_until_close();
            spin_to_the_end();
        }
        sleep_to_the_end();
    }

private:
    /// The length of each sleep on a busy machine.
    static constexpr duration slice = std::chrono::milliseconds{1};
    /// The most time that is spent in naps, because each nap costs a little CPU.
    static constexpr duration longest_napping = std::chrono::milliseconds{2};
    /// A longer wait takes several sleeps. This keeps the arithmetic in range, ours and the timer's.
    static constexpr duration longest_sleep = std::chrono::minutes{1};
    /// This many readings take at least that long, even on a fast clock.
    static constexpr int readings_in_a_microsecond = 100;
    static constexpr int readings_in_a_millisecond = 1000 * readings_in_a_microsecond;

    /// A scheduler gives the core to the thread that it has kept waiting. On a busy machine, short sleeps
    /// take that delay early, where it does no harm, and the last wake-up is then far more often on time.
    void sleep_in_slices() {
        bool any_on_time = false;
        while (safe_sleep() > slice) {
            const duration taken = sleep(slice);
            if (returned_at_once(slice, taken)) {
                return;
            }
            // Slices would crowd every other sleep out of the forecast. So one counts only if it points to a
            // coarse timer: no slice was on time, and they left no room for a long sleep.
            any_on_time = any_on_time || taken < 2 * slice;
            if (any_on_time || safe_sleep() > nap_length) {
                forecast_.check_for_delay(slice, taken);
            } else {
                forecast_.record_long_sleep(slice, taken);
            }
        }
    }

    /// This is one sleep, unless the system's sleeps overshoot by milliseconds.
    void sleep_most_of_the_way() {
        for (duration span = safe_sleep(); span > nap_length; span = safe_sleep()) {
            const duration taken = sleep(span);
            if (returned_at_once(span, taken)) {
                return;
            }
            forecast_.record_long_sleep(span, taken);
            if (remaining_ <= longest_napping) {
                return;
            }
        }
    }

    /// Where long sleeps are punctual, they end so close to the deadline that no nap is needed.
    void nap_until_close() {
        duration nap = nap_length;
        while (is_worth_a_nap() && !clock_is_frozen()) {
            const duration span = lesser(nap, remaining_ - time_to_spin());
            const duration taken = sleep(span);
            if (returned_at_once(span, taken)) {
                nap = lesser(2 * span, longest_timer_tick);
            } else {
                forecast_.record_nap(span, taken);
            }
        }
    }

    /// It gives up on a clock that stands still, because it cannot tell how long it has spun.
    void spin_to_the_end() {
        while (remaining_ > zero_time && !clock_is_frozen() &&
               read_until_clock_moves(readings_in_a_millisecond) > zero_time) {
        }
    }

    /// This is all that is done when spinning is not allowed, or the clock is too coarse for it.
    void sleep_to_the_end() {
        while (remaining_ > zero_time && !clock_is_frozen()) {
            sleep(lesser(remaining_, longest_sleep));
        }
    }

    /// The longest sleep that should end in time.
    [[nodiscard]] duration safe_sleep() const noexcept {
        const duration span = lesser(remaining_, longest_sleep);
        return lesser(forecast_.longest_sleep_within(span), span - time_to_spin());
    }

    [[nodiscard]] duration time_to_spin() const noexcept { return lesser(forecast_.nap_margin(), max_spin_); }

    /// Waking up costs CPU too, so a little more spinning is better than a very short nap.
    [[nodiscard]] bool is_worth_a_nap() const noexcept {
        return remaining_ > lesser(time_to_spin() + nap_length / 2, max_spin_);
    }

    /// A timer may round a short sleep down to nothing, or a coarse clock may not show it.
    [[nodiscard]] static bool returned_at_once(duration span, duration taken) noexcept {
        return taken < span / 2;
    }

    /// Gives the time that the sleep took. While the clock stands still, the sleeps grow longer, until they
    /// are long enough for any timer. Only then can a frozen clock be told from sleeps that return at once.
    duration sleep(duration span) {
        const duration asked = greater(span, slept_unseen_ / 2);
        timer_.sleep(asked);
        slept_unseen_ += asked;
        return read_until_clock_moves(readings_in_a_microsecond);
    }

    [[nodiscard]] bool clock_is_frozen() const noexcept { return slept_unseen_ > 2 * longest_timer_tick; }

    /// Gives how far the clock moved, which is zero if it stood still for all the readings.
    duration read_until_clock_moves(int most_readings) {
        duration elapsed = zero_time;
        for (int i = 0; i < most_readings && elapsed == zero_time; ++i) {
            elapsed = read_clock();
        }
        return elapsed;
    }

    Timer timer_{};
    frame_clock clock_;
    sleep_forecast forecast_;
    duration remaining_{};    // of the current wait
    duration max_spin_{};     // of the current wait
    duration untaken_{};      // what take_elapsed() will give
    duration slept_unseen_{}; // the sleep that was asked for since the clock last moved
};

} // namespace evenstep::detail

#endif
