#ifndef EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP
#define EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP

#include "../../detail/numbers.hpp"
#include "filter_arithmetic.hpp"
#include "recent_laps.hpp"

#include <cstdint>

namespace evenstep::detail {

/// What is known of the display and the clock, in nanoseconds. Zero stands for unknown.
struct host_facts {
    /// Each frame lasts a whole number of these.
    double refresh = 0;
    /// The clock counts in these.
    double tick = 0;
    /// Whether large jumps between laps may yet turn out to be refreshes.
    bool jumps_may_be_real = false;
};

/// Fits an even grid to noisy readings, by least squares. The grid has a line for each refresh if the refresh
/// period is known, and else one for each frame. Its memory grows while the grid fits and shrinks while it
/// does not. All times are nanoseconds.
class frame_grid {
public:
    /// No reading is taken to be further than this off the grid. With the noise on top, drift stays under
    /// one 60 Hz step.
    static constexpr double widest_error = 13.5e6;

    /// Gives the best guess at the true length of the latest lap.
    constexpr double add(const recent_laps& laps, const host_facts& host) noexcept {
        const double measured = laps.latest;
        tick_ = host.tick;
        set_lines(host.refresh);
        if (memory_ < 1 || has_calmed_down(laps)) {
            return start_over(measured);
        }
        // Upsets that come often, and are no refreshes, are the noise of a very rough clock.
        const bool rough_clock = upsets_ > frequent_upsets && !host.jumps_may_be_real;
        set_count(on_refreshes_ ? refreshes_in(measured) : rough_clock ? 1 : frames_in(measured));

        const double expected = count_ * period_;
        const double error = residual_ + measured - expected;
        const bool outlier = absolute(error) > outlier_limit();
        const bool hitch = outlier && absolute(error) > hitch_limit();
        const bool upset = hitch || (!on_refreshes_ && absolute(count_change_) > 0);
        add_to_mean(upsets_, upset ? 1.0 : 0.0, noise_weight);
        if (hitch && !rough_clock) {
            const double without_hitch = add_hitch(measured, error > 0 ? 1 : -1);
            return host.jumps_may_be_real ? measured : without_hitch;
        }
        hitch_sign_ = 0;
        const bool limited = outlier && !hitch && memory_ >= settled_memory;
        return expected +
               correct_by(error, limited ? clamped(error, -outlier_limit(), outlier_limit()) : error);
    }

    /// The next frame lies wherever it lies, as after a stall. The period is kept.
    constexpr void forget_phase() noexcept { residual_ = 0; }

    /// How far the last reading lay after the grid.
    [[nodiscard]] constexpr double residual() const noexcept { return residual_; }

    /// How much longer the last frame was than the one before it, in whole lines of the grid.
    [[nodiscard]] constexpr double counted_change() const noexcept { return count_change_ * period_; }

    /// An error up to this is ordinary noise.
    [[nodiscard]] constexpr double outlier_limit() const noexcept {
        return gate * noise_ + tick_ / 2 + clock_rounding;
    }

    /// The most that noise can explain. Zero for a clock that shows none.
    [[nodiscard]] constexpr double largest_error() const noexcept {
        return clamped(spike_size * (noise_ - clock_rounding), 0.0, widest_error);
    }

private:
    /// Real noise is spiky, and a reading can be off by tens of times the mean. So noise of 0.1 ms already
    /// allows the widest error, and only a clock that is all but clean is held closer.
    static constexpr double spike_size = 128;
    /// An error over this many times the mean is an outlier, and counts as only that much.
    static constexpr double gate = 3;
    /// Noise that is not spiky stays within this many times its mean.
    static constexpr double noise_reach = 8;
    /// With a shorter memory, in frames, the grid is too rough to judge outliers by.
    static constexpr double settled_memory = 16;
    /// A refresh period that is handed in is worth this much memory.
    static constexpr double given_memory = 8;
    /// The weights of one frame in the running means of the errors' size and of the errors themselves.
    static constexpr double noise_weight = 1.0 / 32;
    static constexpr double bias_weight = 1.0 / 12;
    /// Random errors leave a bias of about a quarter of their size. Over this fraction, the rate has changed.
    static constexpr double misfit = 0.5;
    /// What is left of the memory after a frame of misfit. Five such frames halve it.
    static constexpr double forgetting = 7.0 / 8;
    /// A grid with this much memory or less moves the game with it at once, because the rate is on the move.
    /// With more, its corrections are mostly noise, and pass in proportion.
    static constexpr double moving_memory = 3;
    /// If so many laps in a row differ by this many times less than the noise, the noise has ended.
    static constexpr int calm_spell = 12;
    static constexpr double calm_ratio = 4;
    /// As a fraction of the recent frames.
    static constexpr double frequent_upsets = 0.2;

    /// Changes between a line for each refresh and a line for each frame.
    constexpr void set_lines(double refresh) noexcept {
        if (refresh <= 0) {
            if (on_refreshes_) {
                const double parts = greater(nearest_count(usual_count_), 1.0);
                period_ *= parts;
                count_ = nearest_count(count_ / parts);
            }
        } else if (!on_refreshes_ || absolute(period_ - refresh) * usual_count_ > refresh / 10) {
            const double parts = greater(nearest_count(period_ / refresh), 1.0);
            const bool fits = memory_ > settled_memory && noise_reach * noise_ < refresh &&
                              absolute(period_ - parts * refresh) < refresh / 32;
            if (fits) {
                period_ /= parts;
                count_ *= parts;
            } else {
                start_over(refresh);
                memory_ = given_memory;
            }
            usual_count_ = fits ? parts : 1;
        }
        on_refreshes_ = refresh > 0;
    }

    /// After a bad spell, it is quicker to start over than to forget.
    constexpr bool has_calmed_down(const recent_laps& laps) noexcept {
        const bool calm = absolute(laps.latest - laps.previous) * calm_ratio < noise_ - tick_;
        calm_laps_ = calm && calm_laps_ < calm_spell ? calm_laps_ + 1 : 0;
        return calm_laps_ == calm_spell;
    }

    constexpr void set_count(double count) noexcept {
        count_change_ = count - count_;
        count_ = count;
        if (on_refreshes_) {
            add_to_mean(usual_count_, count, bias_weight);
        }
    }

    constexpr double start_over(double period) noexcept {
        period_ = period;
        residual_ = 0;
        bias_ = 0;
        count_ = 1;
        memory_ = period > 0 ? 1 : 0;
        return period;
    }

    /// A reading can be late by any amount, but early only by the noise. So this rounds down more than up.
    [[nodiscard]] constexpr double refreshes_in(double measured) const noexcept {
        const double periods = (residual_ + measured) / period_;
        const double earliness = clamped(noise_reach * noise_ / period_, 0.25, 0.5);
        return periods < 0.5 ? 0 : greater(nearest_count(periods + earliness - 0.5), 1.0);
    }

    /// One, unless the frame went from the grid to the grid and missed lines on the way. Zero takes back a
    /// miss that was only a late reading.
    [[nodiscard]] constexpr double frames_in(double measured) const noexcept {
        const double reached = residual_ + measured;
        if (2 * absolute(reached - period_) <= period_ || memory_ < settled_memory ||
            noise_reach * (noise_ + clock_rounding) >= period_ || tick_ >= shortest_refresh ||
            absolute(residual_) > outlier_limit()) {
            return 1;
        }
        const double count = nearest_count(reached / period_);
        const bool on_grid = absolute(reached - count * period_) < outlier_limit();
        return on_grid && (count > 0 || count_ > 1) ? count : 1;
    }

    /// Before the noise is known, any error that is too small for a refresh is taken for noise.
    [[nodiscard]] constexpr double hitch_limit() const noexcept {
        const double least = memory_ < settled_memory ? shortest_refresh : 0;
        return greater(greater(largest_error(), least), 1.5 * tick_);
    }

    /// One hitch says nothing about the rate. Two alike in a row are a new rate.
    constexpr double add_hitch(double measured, int sign) noexcept {
        const bool new_rate = sign == hitch_sign_ && !on_refreshes_;
        hitch_sign_ = sign;
        forget_phase();
        return new_rate ? start_over(measured) : count_ * period_;
    }

    /// Moves the grid towards a reading that lay `error` after it, as if by `counted`. Gives what that adds
    /// to this frame.
    constexpr double correct_by(double error, double counted) noexcept {
        memory_ += 1;
        add_to_mean(noise_, absolute(counted), 1 / lesser(memory_, 1 / noise_weight));
        add_to_mean(bias_, counted, bias_weight);
        // A coarse clock's errors can lean one way for long, by up to half a tick.
        if (absolute(bias_) > misfit * greater(noise_, tick_) + clock_rounding) {
            memory_ *= forgetting;
        }
        // The gains of a least-squares line through memory_ + 1 points.
        const double frame_change = counted * 6 / ((memory_ + 1) * (memory_ + 2));
        const double phase_change = frame_change * (2 * memory_ + 1) / 3;
        period_ += on_refreshes_ ? frame_change / greater(count_, 1.0) : frame_change;
        residual_ = error - phase_change;
        return frame_change + phase_change * lesser(moving_memory / memory_, 1.0);
    }

    double period_ = 0;
    double residual_ = 0;
    double noise_ = 0;  // the mean size of an error
    double bias_ = 0;   // the mean error
    double memory_ = 0; // frames
    double tick_ = 0;
    double count_ = 1;       // the lines that the last frame passed
    double usual_count_ = 1; // their mean, while the lines are refreshes
    double count_change_ = 0;
    double upsets_ = 0; // the fraction of frames that are hitches or change the count
    int calm_laps_ = 0;
    int hitch_sign_ = 0;
    bool on_refreshes_ = false;
};

} // namespace evenstep::detail

#endif
