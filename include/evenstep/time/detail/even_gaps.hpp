#ifndef EVENSTEP_TIME_DETAIL_EVEN_GAPS_HPP
#define EVENSTEP_TIME_DETAIL_EVEN_GAPS_HPP

#include "../../detail/numbers.hpp"
#include "../../detail/time_arithmetic.hpp"

#include <cstdint>

namespace evenstep::detail {

/// Finds how long a gate must stay closed to take every nth refresh. It answers with a time and not with a
/// count, because a host offers no frame for a refresh that the game has missed.
class even_gaps {
public:
    /// `lap` is the time since the host offered the last frame. `period` is the gate's.
    constexpr void add(nanoseconds lap, nanoseconds period) noexcept {
        if (lap == zero_time) {
            laps_until_trusted_ = memory;
            return;
        }
        laps_until_trusted_ = greater(laps_until_trusted_ - 1, 0);
        laps_in_mean_ = lesser(laps_in_mean_ + 1, memory);
        refresh_ += (lesser(lap, 2 * period) - refresh_) / laps_in_mean_;
        // A gap may be about 5% short. Between the two limits the last choice stays, so noise cannot flip it.
        nth_ = clamped(nth_, refreshes_to_cover(period * 94 / 100), refreshes_to_cover(period * 97 / 100));
    }

    /// False while the clock is too coarse to show each refresh.
    [[nodiscard]] constexpr bool is_possible() const noexcept { return laps_until_trusted_ == 0; }

    /// Half a refresh before the nth, where noise matters least. Missed refreshes make the mean too long, so
    /// the answer is also kept near the period.
    [[nodiscard]] constexpr nanoseconds time_to_stay_closed(nanoseconds period) const noexcept {
        if (nth_ == 1) {
            return zero_time;
        }
        return clamped(nth_ * refresh_ - refresh_ / 2, period * 88 / 100, period * 97 / 100);
    }

private:
    static constexpr int memory = 32; // laps

    [[nodiscard]] constexpr std::int64_t refreshes_to_cover(nanoseconds span) const noexcept {
        return (span + refresh_ - nanoseconds{1}) / refresh_;
    }

    nanoseconds refresh_{}; // the mean lap; above zero after the first
    std::int64_t nth_ = 1;
    int laps_in_mean_ = 0;
    int laps_until_trusted_ = 0;
};

} // namespace evenstep::detail

#endif
