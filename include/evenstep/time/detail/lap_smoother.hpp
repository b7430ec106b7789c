#ifndef EVENSTEP_TIME_DETAIL_LAP_SMOOTHER_HPP
#define EVENSTEP_TIME_DETAIL_LAP_SMOOTHER_HPP

#include "../../detail/numbers.hpp"
#include "../duration.hpp"
#include "filter_arithmetic.hpp"
#include "frame_grid.hpp"
#include "grid_trust.hpp"
#include "recent_laps.hpp"
#include "refresh_finder.hpp"
#include "tick_finder.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep::detail {

/// Turns measured laps into smoothed ones, and keeps the difference as a debt. For each lap it finds out what
/// it can about the host, fits a grid, decides how far to trust the grid, and repays a little of the debt.
class lap_smoother {
public:
    static constexpr duration max_debt{static_cast<std::int64_t>(frame_grid::widest_error)};

    /// `revise(facts, laps, possible_tick)` may change the host_facts that the laps alone suggest.
    template <class Revise>
    constexpr duration smooth(duration raw, Revise&& revise) noexcept {
        raw_ = raw;
        if (raw > stall) {
            return pass_stall();
        }
        const auto lap = static_cast<double>(raw.count());
        if (!started_ && raw == zero_time) {
            return zero_time; // a clock's first lap is no frame
        }
        laps_ = started_ ? recent_laps{lap, laps_.latest, laps_.previous} : recent_laps{lap, lap, lap};
        started_ = true;
        refreshes_.add(laps_);
        ticks_.add(laps_);
        host_facts host{refreshes_.period(), ticks_.tick(), refreshes_.may_explain_jumps()};
        revise(host, laps_, ticks_.possible_tick());
        return settle(best_guess(host));
    }

    constexpr duration smooth(duration raw) noexcept {
        return smooth(raw, [](const host_facts&, const recent_laps&, double) {});
    }

    /// The instant up to which the smoothed laps have counted, if the measured ones have reached `measured`.
    [[nodiscard]] constexpr duration timestamp(duration measured) const noexcept {
        return shifted(measured, -debt_);
    }

    [[nodiscard]] constexpr duration raw() const noexcept { return raw_; }

private:
    /// Under ten frames a second there is no motion left to smooth.
    static constexpr duration stall = std::chrono::milliseconds{100};
    /// The fraction of its lag that a frame makes up. The largest lag changes a frame by only 0.03 ms.
    static constexpr double repayment = 1.0 / 512;
    /// Recordings of games gain from a little smoothing even where the laps seem to vary for real. So a grid
    /// with no trust still moves a lap by up to this fraction, if it disagrees by `clear_correction` or more.
    static constexpr double least_smoothing = 1.0 / 128;
    static constexpr double clear_correction = 1e6;

    struct guess {
        double lap = 0;
        double lateness = 0; // of the reading
    };

    /// `time + offset`, saturating.
    static constexpr duration shifted(duration time, duration offset) noexcept {
        return offset >= zero_time ? saturating_add(time, offset)
                                   : greater(time, duration{INT64_MIN} - offset) + offset;
    }

    constexpr duration pass_stall() noexcept {
        const duration elapsed = shifted(raw_, debt_);
        debt_ = zero_time;
        grid_.forget_phase();
        return elapsed;
    }

    constexpr guess best_guess(const host_facts& host) noexcept {
        const double lap = laps_.latest;
        const double correction = grid_.add(laps_, host) - lap;
        trust_.add(lap - laps_.previous - grid_.counted_change(),
                   absolute(correction) + absolute(grid_.residual()), host.tick);
        const double weight = trust_.weight();
        if (weight >= 1) {
            return {lap + correction, grid_.residual()};
        }
        const double least = lap * least_smoothing * clamped(correction / clear_correction, -1.0, 1.0);
        return {lap + weight * correction + (1 - weight) * least, weight * grid_.residual()};
    }

    /// Gives out the guess and a repayment, as far as the limit on the debt allows.
    constexpr duration settle(const guess& best) noexcept {
        const duration owed = debt_ + raw_;
        // The lag is measured to the grid, not to the reading, so that repaying it lets no noise back in.
        const double lag = static_cast<double>(owed.count()) - best.lap - best.lateness;
        // A lag within the noise is left alone. Chasing it would carry frames across a step's boundary and
        // back.
        const double excess = lag - clamped(lag, -grid_.outlier_limit(), grid_.outlier_limit());
        const duration wanted{nearest_integer(best.lap + excess * repayment)};
        const duration room{static_cast<std::int64_t>(grid_.largest_error())};
        // A debt from a noisier time may not grow, but it is not called in at once either.
        const duration debt = clamped(owed - wanted, lesser(-room, debt_), greater(room, debt_));
        const duration elapsed = greater(owed - debt, zero_time);
        debt_ = owed - elapsed;
        return elapsed;
    }

    recent_laps laps_;
    refresh_finder refreshes_;
    tick_finder ticks_;
    frame_grid grid_;
    grid_trust trust_;
    duration raw_{};
    duration debt_{}; // measured, but not given out yet; below zero when ahead
    bool started_ = false;
};

} // namespace evenstep::detail

#endif
