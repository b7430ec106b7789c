#ifndef EVENSTEP_TIME_SMOOTH_CLOCK_HPP
#define EVENSTEP_TIME_SMOOTH_CLOCK_HPP

#include "../detail/numbers.hpp"
#include "detail/frame_grid.hpp"
#include "duration.hpp"
#include "frame_clock.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep {

/// A frame_clock with the measuring noise taken out. It finds the frame rate by itself and follows a change.
/// What it holds back or gives early is kept as a debt, so it never drifts. A clean clock passes unchanged.
class smooth_clock {
public:
    /// The sum of the laps is never further than this from the sum of frame_clock's.
    static constexpr duration max_offset{static_cast<std::int64_t>(detail::frame_grid::widest_error)};

    /// The smoothed time since the last lap, which is never negative; zero for the first. A frame over
    /// 100 ms is a stall: it passes whole, with the debt, and leaves no trace.
    template <class Rep, class Period>
    constexpr duration lap(std::chrono::duration<Rep, Period> now) noexcept {
        raw_ = clock_.lap(now);
        return raw_ > stall ? pass_stall() : smooth_lap();
    }

    template <class Clock, class Duration>
    constexpr duration lap(std::chrono::time_point<Clock, Duration> now) noexcept {
        return lap(now.time_since_epoch());
    }

    duration lap() noexcept { return lap(std::chrono::steady_clock::now()); }

    /// Makes the next lap a first lap, as after loading a level.
    constexpr void reset() noexcept { *this = smooth_clock{}; }

    /// The instant up to which the laps have counted, on the scale of the timestamps.
    [[nodiscard]] constexpr duration timestamp() const noexcept {
        return shifted(clock_.timestamp(), -debt_);
    }

    /// The last lap as measured, for frame_stats.
    [[nodiscard]] constexpr duration raw() const noexcept { return raw_; }

private:
    /// Under ten frames a second there is no motion left to smooth.
    static constexpr duration stall = std::chrono::milliseconds{100};
    /// The share of its lag that a frame makes up. The largest lag changes a frame by only 0.03 ms.
    static constexpr double repayment = 1.0 / 512;

    /// `time + offset`, saturating.
    static constexpr duration shifted(duration time, duration offset) noexcept {
        return offset >= detail::zero_time ? detail::saturating_add(time, offset)
                                           : detail::greater(time, duration{INT64_MIN} - offset) + offset;
    }

    constexpr duration pass_stall() noexcept {
        const duration elapsed = shifted(raw_, debt_);
        debt_ = detail::zero_time;
        grid_.forget_phase();
        return elapsed;
    }

    constexpr duration smooth_lap() noexcept {
        const duration owed = debt_ + raw_;
        const double guess = grid_.add(static_cast<double>(raw_.count()));
        // The lag is measured to the grid, not to the reading, so that repaying it lets no noise back in.
        const double lag = static_cast<double>(owed.count()) - guess - grid_.residual();
        // A lag within the noise is left alone. Chasing it would carry frames across a step's boundary and
        // back.
        const double excess = lag - detail::clamped(lag, -grid_.outlier_limit(), grid_.outlier_limit());
        const duration wanted{detail::nearest_integer(guess + excess * repayment)};
        const duration room{static_cast<std::int64_t>(grid_.largest_error())};
        const duration elapsed =
            detail::greater(detail::clamped(wanted, owed - room, owed + room), detail::zero_time);
        debt_ = owed - elapsed;
        return elapsed;
    }

    frame_clock clock_;
    detail::frame_grid grid_;
    duration raw_{};
    duration debt_{}; // measured, but not given out yet; below zero when ahead
};

} // namespace evenstep

#endif
