#ifndef EVENSTEP_TIME_DETAIL_LOCKED_LAPS_HPP
#define EVENSTEP_TIME_DETAIL_LOCKED_LAPS_HPP

#include "../../detail/cadence.hpp"
#include "../../detail/numbers.hpp"
#include "../duration.hpp"
#include "../frequency.hpp"

#include <cstdint>

namespace evenstep::detail {

/// Gives each refresh the same game time: a whole number of steps, or a step over a whole number. The laps
/// add up to the stepper's own boundaries, to the nanosecond, so the two never slip apart.
class locked_laps {
public:
    /// Takes the ratio that is nearest to the one between the two rates, which must be valid.
    constexpr locked_laps(frequency refresh_rate, frequency step_rate) noexcept
        : steps_per_refresh_{whole_ratio(step_rate, refresh_rate)}, refreshes_per_step_{whole_ratio(
                                                                        refresh_rate, step_rate)},
          parts_{duration{step_rate.seconds() * ns_per_second}, step_rate.count() * refreshes_per_step_},
          period_{1e9 / step_rate.hertz() * static_cast<double>(steps_per_refresh_) /
                  static_cast<double>(refreshes_per_step_)} {}

    /// The game time of one refresh, in nanoseconds.
    [[nodiscard]] constexpr double period() const noexcept { return period_; }

    /// The game time of the next so many refreshes.
    constexpr duration take(std::int64_t refreshes) noexcept {
        const duration elapsed = parts_.span(refreshes * steps_per_refresh_);
        duration rest = elapsed;
        parts_.pop_within(rest);
        return elapsed;
    }

private:
    /// The upper limit keeps the cadence's products within 64 bits.
    static constexpr std::int64_t whole_ratio(frequency a, frequency b) noexcept {
        return clamped<std::int64_t>(nearest_integer(a.hertz() / b.hertz()), 1, 1000);
    }

    std::int64_t steps_per_refresh_; // one of these two is 1
    std::int64_t refreshes_per_step_;
    cadence parts_; // a step or a refresh, whichever is shorter
    double period_;
};

} // namespace evenstep::detail

#endif
