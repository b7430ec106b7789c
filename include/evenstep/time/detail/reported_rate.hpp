#ifndef EVENSTEP_TIME_DETAIL_REPORTED_RATE_HPP
#define EVENSTEP_TIME_DETAIL_REPORTED_RATE_HPP

#include "../../detail/numbers.hpp"
#include "filter_arithmetic.hpp"
#include "frame_grid.hpp"
#include "recent_laps.hpp"

#include <cstdint>

namespace evenstep::detail {

/// Adds the refresh period that the host reports to what the laps alone show. It settles two questions that
/// the laps cannot: whether a pattern in them is only the clock's tick, and whether a rare long lap is a
/// missed refresh. It believes the host until the laps disagree. Times are nanoseconds, and errors are
/// fractions of the period.
class reported_rate {
public:
    constexpr explicit reported_rate(double period) noexcept : period_{period} {}

    constexpr void revise(host_facts& host, const recent_laps& laps, double possible_tick) noexcept {
        check_period(laps);
        check_tick(laps.latest, possible_tick);
        const bool countable = period_doubt_ == 0;
        const auto tick = static_cast<double>(tick_);
        const bool coarse_clock = tick_ > 0 && tick_doubt_ == 0 && !is_whole(tick / period_);
        if (coarse_clock && (countable || is_whole(mean_lap_ / period_))) {
            host = {0, tick, false};
        }
        if (countable && host.refresh <= 0) {
            host.refresh = period_;
        }
    }

private:
    /// The host may be 1% off. The rest is room for the noise in a mean.
    static constexpr double widest_rate_error = 0.025;
    /// With a larger mean error, noise would often be counted as a refresh.
    static constexpr double widest_misfit = 1.0 / 5;
    /// One lap counts for no more than this, so that a late reading does not look like a wrong rate.
    static constexpr double outlier = 1.0 / 4;
    static constexpr double misfit_weight = 1.0 / 64;
    static constexpr double rate_error_weight = 1.0 / 32;
    static constexpr double longest_memory = 128; // laps
    /// A lap under this many periods follows a reading that was so late that it looked like a missed refresh.
    static constexpr double shortest_lap = 1.0 / 4;
    /// How many laps a doubt lasts, after a misfit and after such a reading.
    static constexpr int doubt_after_misfit = 128;
    static constexpr int doubt_after_late_reading = 1024;
    /// Coarse clocks count in round units, such as 4 ms or 15.625 ms. Few refresh periods are so round.
    static constexpr std::int64_t round_unit = 100;

    static constexpr bool is_whole(double periods) noexcept {
        const double count = nearest_count(periods);
        return absolute(periods - count) < widest_rate_error * count;
    }

    constexpr void check_period(const recent_laps& laps) noexcept {
        const double periods = laps.latest / period_;
        const double count = greater(nearest_count(periods), 1.0);
        // Uneven readings of even frames can come near whole periods by chance, so a jump must fit closely.
        const bool jumps = absolute(laps.previous / period_ - count) > 0.5;
        add_to_mean(misfit_, absolute(periods - count) * (jumps ? 2.0 : 1.0), misfit_weight);
        add_to_mean(rate_error_, clamped(periods / count - 1, -outlier, outlier), rate_error_weight);
        memory_ = lesser(memory_ + 1, longest_memory);
        add_to_mean(mean_lap_, laps.latest, 1 / memory_);

        // Rough laps make the mean rate rough too.
        const bool fits = misfit_ < widest_misfit && absolute(rate_error_) < widest_rate_error + misfit_ / 16;
        // A game that takes the same several refreshes in each frame needs no finer grid than its frames.
        const bool slow_and_even =
            memory_ >= longest_memory && mean_lap_ > 1.5 * period_ && is_whole(mean_lap_ / period_);
        if (periods < shortest_lap) {
            period_doubt_ = doubt_after_late_reading;
        } else {
            period_doubt_ = greater(period_doubt_ - 1, fits && !slow_and_even ? 0 : doubt_after_misfit);
        }
    }

    /// Every lap of a coarse clock is an exact multiple of its tick.
    constexpr void check_tick(double lap, double possible_tick) noexcept {
        const auto candidate = static_cast<std::int64_t>(possible_tick);
        if (possible_tick >= shortest_refresh && candidate % round_unit == 0) {
            tick_ = candidate;
        }
        const bool fits = tick_ == 0 || static_cast<std::int64_t>(lap) % tick_ == 0;
        tick_ = fits ? tick_ : 0;
        tick_doubt_ = greater(tick_doubt_ - 1, fits ? 0 : doubt_after_misfit);
    }

    double period_;
    double misfit_ = 0;     // the mean distance of a lap from a whole number of periods
    double rate_error_ = 0; // the same with its sign, for each period
    double mean_lap_ = 0;
    double memory_ = 0;
    std::int64_t tick_ = 0; // zero for none
    int period_doubt_ = 0;  // laps until the period is believed again
    int tick_doubt_ = 0;    // likewise
};

} // namespace evenstep::detail

#endif
