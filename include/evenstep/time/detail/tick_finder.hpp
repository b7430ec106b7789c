#ifndef EVENSTEP_TIME_DETAIL_TICK_FINDER_HPP
#define EVENSTEP_TIME_DETAIL_TICK_FINDER_HPP

#include "../../detail/numbers.hpp"
#include "filter_arithmetic.hpp"
#include "recent_laps.hpp"

namespace evenstep::detail {

/// Finds the tick of a coarse clock. Its laps change by one tick and then change back by exactly as much, and
/// they never change by less. All times are nanoseconds.
class tick_finder {
public:
    constexpr void add(const recent_laps& laps) noexcept {
        const double change = laps.latest - laps.previous;
        const double size = absolute(change);
        if (possible_tick_ > 0 && !fits(laps.latest, size)) {
            possible_tick_ = 0;
            tick_ = 0;
        }
        if (size <= exactness) {
            return;
        }
        if (absolute(change + last_change_) <= exactness) {
            possible_tick_ = possible_tick_ > 0 ? possible_tick_ : size;
            const bool certain = possible_tick_ < shortest_refresh || lesser(laps.latest, laps.previous) <= 0;
            tick_ = certain ? possible_tick_ : 0;
        }
        last_change_ = change;
    }

    /// Zero if there is none. It may also be the refresh period of a display with an exact clock.
    [[nodiscard]] constexpr double possible_tick() const noexcept { return possible_tick_; }

    /// The tick, if no display could have made it: it is too short, or it gives laps of zero. Else zero.
    [[nodiscard]] constexpr double tick() const noexcept { return tick_; }

private:
    static constexpr double exactness = 2 * clock_rounding;

    /// A lap spans too many of a short tick to show whether it is a whole number of them.
    [[nodiscard]] constexpr bool fits(double lap, double change) const noexcept {
        if (change > exactness && change < possible_tick_ - exactness) {
            return false;
        }
        const double ticks = lap / possible_tick_;
        return possible_tick_ < shortest_refresh || absolute(ticks - nearest_count(ticks)) < 1.0 / 64;
    }

    double possible_tick_ = 0;
    double tick_ = 0;
    double last_change_ = 0;
};

} // namespace evenstep::detail

#endif
