#ifndef EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP
#define EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP

#include "../../detail/numbers.hpp"
#include "recent_laps.hpp"
#include "running_mean.hpp"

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

    /// Takes a measured lap, and gives the best guess at the true one.
    constexpr double add(double measured, const host_facts& host) noexcept {
        tick_ = host.tick;
        set_lines(host.refresh);
        if (memory_ < 1) {
            return start_over(measured);
        }
        // Jumps that come often, and are no refreshes, are the noise of a very rough clock.
        const bool rough_clock = upsets_ > frequent_upsets && !host.jumps_may_be_real;
        const double last_count = count_;
        count_ = on_refreshes_ ? refreshes_in(measured) : rough_clock ? 1 : frames_in(measured);
        count_change_ = count_ - last_count;
        add_to_mean(usual_count_, count_, bias_weight);
        const double expected = count_ * period_;
        const double error = residual_ + measured - expected;
        const bool beyond_noise = magnitude(error) > hitch_limit();
        add_to_mean(upsets_, beyond_noise || magnitude(count_change_) > 0 ? 1.0 : 0.0, noise_weight);
        if (beyond_noise && !rough_clock) {
            return add_hitch(measured, error > 0 ? 1 : -1);
        }
        hitch_sign_ = 0;
        const bool counts_whole = beyond_noise || memory_ < settled_memory;
        return expected +
               correct_by(error, counts_whole ? error : clamped(error, -outlier_limit(), outlier_limit()));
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
    static constexpr double frequent_upsets = 0.2;

    /// Changes between a line for each refresh and a line for each frame.
    constexpr void set_lines(double refresh) noexcept {
        if (refresh <= 0) {
            if (on_refreshes_) {
                const double parts = greater(nearest_count(usual_count_), 1.0);
                period_ *= parts;
                count_ = nearest_count(count_ / parts);
            }
        } else if (!on_refreshes_ || magnitude(period_ - refresh) > refresh / 10) {
            const double parts = greater(nearest_count(period_ / refresh), 1.0);
            const bool fits = memory_ > settled_memory && noise_reach * noise_ < refresh &&
                              magnitude(period_ / parts - refresh) < refresh / 32;
            if (fits) {
                period_ /= parts;
                count_ *= parts;
            } else {
                start_over(refresh);
                memory_ = given_memory;
            }
            usual_count_ = parts;
        }
        on_refreshes_ = refresh > 0;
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
        if (2 * magnitude(reached - period_) <= period_ || memory_ < settled_memory ||
            noise_reach * (noise_ + clock_rounding) >= period_ || tick_ >= shortest_refresh ||
            magnitude(residual_) > outlier_limit()) {
            return 1;
        }
        const double count = nearest_count(reached / period_);
        const bool on_grid = magnitude(reached - count * period_) < outlier_limit();
        return on_grid && (count > 0 || count_ > 1) ? count : 1;
    }

    /// Before the noise is known, any error that is too small for a refresh is taken for noise.
    [[nodiscard]] constexpr double hitch_limit() const noexcept {
        const double least = memory_ < settled_memory ? shortest_refresh : outlier_limit();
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
        add_to_mean(noise_, magnitude(counted), greater(noise_weight, 1 / memory_));
        add_to_mean(bias_, counted, bias_weight);
        // A coarse clock's errors can lean one way for long, by up to half a tick.
        if (magnitude(bias_) > misfit * greater(noise_, tick_) + clock_rounding) {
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
    double count_ = 1; // the lines that the last frame passed
    double usual_count_ = 1;
    double count_change_ = 0;
    double upsets_ = 0; // the fraction of frames that are hitches or change the count
    int hitch_sign_ = 0;
    bool on_refreshes_ = false;
};

} // namespace evenstep::detail

#endif
