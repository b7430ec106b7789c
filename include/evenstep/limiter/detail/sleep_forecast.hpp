#ifndef EVENSTEP_LIMITER_DETAIL_SLEEP_FORECAST_HPP
#define EVENSTEP_LIMITER_DETAIL_SLEEP_FORECAST_HPP

#include "../../detail/numbers.hpp"
#include "../../detail/time_arithmetic.hpp"
#include "overshoot_margin.hpp"

#include <chrono>

namespace evenstep::detail {

/// Too short for the CPU to go into a deep idle state, so a nap ends more punctually than a long sleep.
inline constexpr nanoseconds nap_length = std::chrono::microseconds{100};

/// Predicts how late a sleep will end. It measures three kinds of overshoot all the time:
/// - that of a nap, which shows how coarse the timer is;
/// - the fixed overshoot of a long sleep, which is the time that the CPU takes to wake up;
/// - an overshoot in proportion to the sleep, which a system adds so that it can group its wake-ups.
class sleep_forecast {
public:
    /// The longest sleep that should end within `span`, but at least half of it. `span` is at most a minute.
    [[nodiscard]] nanoseconds longest_sleep_within(nanoseconds span) const noexcept {
        const nanoseconds if_fixed = span - lesser(fixed_.value(), longest_wake_up);
        const nanoseconds if_in_proportion =
            span * usual_sleep.count() / (usual_sleep + scaled_.value()).count();
        return greater(lesser(if_fixed, if_in_proportion), span / 2);
    }

    /// The time to allow for a nap to end late. A large margin prevents the naps that could correct it. So it
    /// is set aside when long sleeps do much better, and when no nap has confirmed it for a long time.
    [[nodiscard]] nanoseconds nap_margin() const noexcept {
        const bool confirmed = unconfirmed_waits_ < most_unconfirmed_waits;
        return lesser(naps_.value(), confirmed ? 2 * fixed_.value() : nap_length);
    }

    /// Whether other threads have lately kept this one waiting for a core. One such delay is not enough.
    [[nodiscard]] bool machine_is_busy() const noexcept { return busy_score_ > score_of_a_delay; }

    void count_wait() noexcept {
        unconfirmed_waits_ = lesser(unconfirmed_waits_ + 1, most_unconfirmed_waits);
        busy_score_ = greater(busy_score_ - 1, 0);
    }

    /// Counts a sleep that ended much later than predicted, without changing the predictions.
    void check_for_delay(nanoseconds asked, nanoseconds taken) noexcept {
        const nanoseconds in_proportion =
            lesser(asked, usual_sleep) * scaled_.value().count() / usual_sleep.count();
        if (overshoot_of(asked, taken) > greater(fixed_.value(), in_proportion) + shortest_delay) {
            busy_score_ = lesser(busy_score_ + score_of_a_delay, 4 * score_of_a_delay);
        }
    }

    void record_long_sleep(nanoseconds asked, nanoseconds taken) noexcept {
        const nanoseconds overshoot = overshoot_of(asked, taken);
        check_for_delay(asked, taken);
        fixed_.add(overshoot);
        scaled_.add(overshoot * usual_sleep.count() / clamped(asked, nap_length, usual_sleep).count());
        // If sleeps often take twice their length, the timer is coarse, and a nap would have been as late.
        if (overshoot > asked && scaled_.value() > usual_sleep) {
            record_nap(asked, taken);
        }
    }

    void record_nap(nanoseconds asked, nanoseconds taken) noexcept {
        const nanoseconds overshoot = overshoot_of(asked, taken);
        naps_.add(overshoot);
        if (4 * overshoot >= naps_.value()) {
            unconfirmed_waits_ = 0;
        }
    }

private:
    /// The overshoot of a shorter sleep is scaled up to this length. That of a longer one is not scaled down:
    /// systems put a limit on it, so its proportion would be too small for shorter sleeps.
    static constexpr nanoseconds usual_sleep = std::chrono::milliseconds{16};
    /// From the deepest idle state.
    static constexpr nanoseconds longest_wake_up = std::chrono::milliseconds{1};
    /// A sleep that ends this much later than predicted had to wait for a core.
    static constexpr nanoseconds shortest_delay = std::chrono::microseconds{500};
    /// Each wait takes one point off the score.
    static constexpr int score_of_a_delay = 64;
    static constexpr int most_unconfirmed_waits = 256;

    /// At most the largest `max_spin`.
    [[nodiscard]] static nanoseconds overshoot_of(nanoseconds asked, nanoseconds taken) noexcept {
        return clamped<nanoseconds>(taken - asked, zero_time, std::chrono::milliseconds{100});
    }

    overshoot_margin naps_{nap_length};
    overshoot_margin fixed_{nap_length};
    overshoot_margin scaled_{usual_sleep / 4};
    int unconfirmed_waits_ = 0;
    int busy_score_ = 0;
};

} // namespace evenstep::detail

#endif
