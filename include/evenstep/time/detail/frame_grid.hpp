#ifndef EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP
#define EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP

#include "../../detail/numbers.hpp"
#include "../duration.hpp"

#include <cstdint>

namespace evenstep::detail {

/// Fits an even grid to noisy frame times, by least squares. Its memory grows while the grid fits and shrinks
/// while it does not. All times are nanoseconds. docs/pacing.md explains the method.
class frame_grid {
public:
    /// No reading is taken to be further than this off the grid. With the noise on top, drift stays under
    /// one 60 Hz step.
    static constexpr double widest_error = 13.5e6;

    /// Takes a measured frame time, and gives the best guess at the true one.
    constexpr double add(double measured) noexcept {
        if (memory_ < 1) {
            return measured > 0 ? start_over(measured) : 0; // a clock's first lap is no frame
        }
        const double expected = period_ + skipped_time(residual_ + measured - period_);
        const double error = residual_ + measured - expected;
        if (magnitude(error) > greater(largest_error(), coarsest_tick)) {
            return add_hitch(measured, error > 0 ? 1 : -1);
        }
        hitch_sign_ = 0;
        return expected + correct_by(error);
    }

    /// The next frame lies wherever it lies, as after a stall. The period is kept.
    constexpr void forget_phase() noexcept { residual_ = 0; }

    /// How far the last reading lay after the grid.
    [[nodiscard]] constexpr double residual() const noexcept { return residual_; }

    /// An error up to this is ordinary noise.
    [[nodiscard]] constexpr double outlier_limit() const noexcept { return gate * noise_ + rounding; }

    /// The most that noise can explain. Zero for a clock that shows none.
    [[nodiscard]] constexpr double largest_error() const noexcept {
        return clamped(spike_size * (noise_ - rounding), 0.0, widest_error);
    }

private:
    /// Errors up to this are a clock's rounding, not noise.
    static constexpr double rounding = static_cast<double>(tolerance.count());
    /// A clock of whole milliseconds can look clean for many frames, so an error up to this is always noise.
    static constexpr double coarsest_tick = 2e6;
    /// Real noise is spiky, and a reading can be off by tens of times the mean. So noise of 0.1 ms already
    /// allows the widest error, and only a clock that is all but clean is held closer.
    static constexpr double spike_size = 128;
    /// An error over this many times the mean is an outlier, and counts as only that much.
    static constexpr double gate = 3;
    /// With a shorter memory, in frames, the grid is too rough to judge outliers by.
    static constexpr double settled_memory = 16;
    /// A skipped refresh can be told from noise only if a period is this many times the noise.
    static constexpr double clear_period = 8;
    /// The weights of one frame in the running means of the errors' size and of the errors themselves.
    static constexpr double noise_weight = 1.0 / 32;
    static constexpr double bias_weight = 1.0 / 12;
    /// Random errors leave a bias of about a quarter of their size. Over this share, the rate has changed.
    static constexpr double misfit = 0.5;
    /// What is left of the memory after a frame of misfit. Five such frames halve it.
    static constexpr double forgetting = 7.0 / 8;
    /// A grid with this much memory or less moves the game with it at once, because the rate is on the move.
    /// With more, its corrections are mostly noise, and pass in proportion.
    static constexpr double moving_memory = 3;

    constexpr double start_over(double measured) noexcept {
        period_ = measured;
        residual_ = 0;
        bias_ = 0;
        memory_ = 1;
        return measured;
    }

    /// The whole periods by which a frame is late, if it went from the grid to the grid. Else zero.
    [[nodiscard]] constexpr double skipped_time(double error) const noexcept {
        if (2 * magnitude(error) < period_ || memory_ < settled_memory ||
            clear_period * (noise_ + rounding) > period_ || magnitude(residual_) > outlier_limit()) {
            return 0;
        }
        const double skipped = static_cast<double>(nearest_integer(error / period_)) * period_;
        return magnitude(error - skipped) < outlier_limit() ? skipped : 0;
    }

    /// One hitch says nothing about the rate. Two alike in a row are a new rate.
    constexpr double add_hitch(double measured, int sign) noexcept {
        const bool repeated = sign == hitch_sign_;
        hitch_sign_ = sign;
        forget_phase();
        return repeated ? start_over(measured) : period_;
    }

    /// Moves the grid towards a reading that lay `error` after it. Gives what that adds to this frame.
    constexpr double correct_by(double error) noexcept {
        const double counted =
            memory_ < settled_memory ? error : clamped(error, -outlier_limit(), outlier_limit());
        memory_ += 1;
        noise_ += (magnitude(counted) - noise_) * greater(noise_weight, 1 / memory_);
        bias_ += (counted - bias_) * bias_weight;
        if (magnitude(bias_) > misfit * noise_ + rounding) {
            memory_ *= forgetting;
        }
        // The gains of a least-squares line through memory_ + 1 points.
        const double period_change = counted * 6 / ((memory_ + 1) * (memory_ + 2));
        const double phase_change = period_change * (2 * memory_ + 1) / 3;
        period_ += period_change;
        residual_ = error - phase_change;
        return period_change + phase_change * lesser(moving_memory / memory_, 1.0);
    }

    double period_ = 0;
    double residual_ = 0;
    double noise_ = 0;  // the mean size of an error
    double bias_ = 0;   // the mean error
    double memory_ = 0; // frames
    int hitch_sign_ = 0;
};

} // namespace evenstep::detail

#endif
