#ifndef EVENSTEP_TIME_DETAIL_TICK_FINDER_HPP
#define EVENSTEP_TIME_DETAIL_TICK_FINDER_HPP

#include "../../detail/numbers.hpp"
#include "recent_laps.hpp"

namespace evenstep::detail {

/// Finds the tick of a coarse clock. Its laps change by one tick and then change back by exactly as much, and
/// they never change by less. All times are nanoseconds.
class tick_finder {
public:
    constexpr void add(const recent_laps& laps) noexcept {
        const double change = laps.latest - laps.previous;
        const double size = magnitude(change);
        if (size <= exactness) {
            return;
        }
        if (size < possible_tick_ - exactness) {
            possible_tick_ = 0;
        }
        if (possible_tick_ <= 0 && magnitude(change + last_change_) <= exactness) {
            possible_tick_ = size;
        }
        if (size <= possible_tick_ + exactness) {
            certain_ = size < shortest_refresh || lesser(laps.latest, laps.previous) <= 0;
        }
        last_change_ = change;
    }

    /// Zero if there is none. It may also be the refresh period of a display with an exact clock.
    [[nodiscard]] constexpr double possible_tick() const noexcept { return possible_tick_; }

    /// The tick, if no display could have made it: it is too short, or it gives laps of zero. Else zero.
    [[nodiscard]] constexpr double tick() const noexcept { return certain_ ? possible_tick_ : 0; }

private:
    static constexpr double exactness = 2 * clock_rounding;

    double possible_tick_ = 0;
    double last_change_ = 0;
    bool certain_ = false;
};

} // namespace evenstep::detail

#endif
