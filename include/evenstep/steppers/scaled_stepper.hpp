#ifndef EVENSTEP_STEPPERS_SCALED_STEPPER_HPP
#define EVENSTEP_STEPPERS_SCALED_STEPPER_HPP

#include "../any_number.hpp"
#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/timed_stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

#include <cstdint>

/// scaled_stepper gives one step a frame, and measures it in frames of the rate that the game was tuned at.
/// `step.scale` is 1 on a 60 Hz display and 0.5 on a 120 Hz one. It suits constants that are per frame:
///
///     for (const auto step : stepper.advance(frames.lap())) {
///         x += 4 * step.scale;
///     }
///
/// It shares these calls with the other steppers:
///
///     pause()      Stops the steps at once, also from inside the loop. paused() tells whether it is paused.
///     resume()     Ends a pause. The next advance() ignores its `elapsed`, which lay in the pause.
///     index()      The index of the next step.
///     time()       The game time that was simulated.
///     pending()    The game time that waits for a step. A rounding error can make it negative.
///     dropped()    The game time that was given up because frames were too long.
///     set_speed(x) Sets game time per real time, from 0 to 1000, from the next frame on. speed() returns it.
///     step_at(age) The index of the step that gets an instant of the last frame: always index().
namespace evenstep {

struct scaled_config {
    /// A frame that is shorter than this gives no step, and its time joins the next frame. With 0.25, every
    /// frame has a step on displays up to 240 Hz.
    double min_scale = 0.25;
    /// What a frame has beyond this is dropped. With 2, the game keeps full speed down to a steady 30 Hz. A
    /// jittery 30 Hz loses a little time, because its long frames are cut.
    double max_scale = 2;
    /// Stretches a short frame to `min_scale` instead: the classic clamp. This invents time, so with the
    /// other defaults the game runs 1.5 times too fast at 360 Hz.
    bool stretch_short_frames = false;
    /// The frame rate at which `step.scale` is 1: the one that the game's constants were tuned at.
    frequency reference{60};
};

[[nodiscard]] constexpr config_error validate(const scaled_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.reference)) {
        return config_error::reference;
    }
    if (!any_number{config.max_scale}.within(0, 1000) ||
        !detail::is_valid_max_elapsed(from_seconds(config.max_scale / config.reference.hertz()))) {
        return config_error::max_scale;
    }
    return any_number{config.min_scale}.within(0, config.max_scale) ? config_error::none
                                                                    : config_error::min_scale;
}

/// `Real` is the type of a step's `dt` and `scale`.
template <class Real>
class basic_scaled_stepper : public detail::timed_stepper_base {
    using step_type = basic_step<Real>;
    friend step_range<basic_scaled_stepper>;

public:
    constexpr basic_scaled_stepper() noexcept : config_{} {}
    constexpr explicit basic_scaled_stepper(const scaled_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// One step, or none while less than `min_scale` is pending.
    [[nodiscard]] constexpr step_range<basic_scaled_stepper> advance(duration elapsed) & noexcept {
        const bool counted =
            add_frame_time(elapsed, from_seconds(config_.max_scale / config_.reference.hertz()));
        if (halted()) {
            return {*this, 0};
        }
        if (bounds_speed_ != current_speed().millionths) {
            bounds_speed_ = current_speed().millionths;
            shortest_ = bound_at(config_.min_scale);
            longest_ = bound_at(config_.max_scale);
        }
        trim_pending(longest_.deltas.next());
        if (config_.stretch_short_frames && counted && !reaches(shortest_)) {
            add_pending(shortest_.deltas.next() - pending());
        }
        return {*this, 1};
    }

    /// Always 1, because the last step is the one to draw.
    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    /// Goes on from a saved index() and time(), with nothing pending. The settings, the speed and the pause
    /// stay.
    constexpr config_error restore(std::int64_t next_index, duration game_time) noexcept {
        const config_error error = restore_totals(next_index, game_time);
        if (error == config_error::none) {
            bounds_speed_ = 0;
        }
        return error;
    }

    /// Changes the settings of a running stepper. A bad config is refused, and changes nothing.
    constexpr config_error configure(const scaled_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
            bounds_speed_ = 0;
        }
        return error;
    }

    [[nodiscard]] constexpr scaled_config config() const noexcept { return config_; }

private:
    /// A step of exactly `min_scale` or `max_scale`, at the current speed.
    struct bound {
        detail::cadence deltas{duration{1}};
        duration slack{}; // what counts as a rounding error beside it
        double dt = 0;
        double scale = 0;
    };

    [[nodiscard]] constexpr bound bound_at(double real_scale) const noexcept {
        const double hertz = config_.reference.hertz();
        const double scale = detail::greater(real_scale * speed(), hertz / 1e9);
        const detail::cadence deltas{detail::greater(scale / hertz * 1e9, 1.0)};
        return {deltas, detail::lesser(game_tolerance(), deltas.shortest() / 10), scale / hertz, scale};
    }

    [[nodiscard]] constexpr bool reaches(const bound& size) const noexcept {
        return pending() + size.slack >= size.deltas.next();
    }

    [[nodiscard]] constexpr bool step_is_due() const noexcept { return !paused() && reaches(shortest_); }

    constexpr step_type take_step() noexcept {
        step_type taken;
        if (reaches(longest_)) {
            taken = take_exactly(longest_);
        } else if (pending() - shortest_.slack <= shortest_.deltas.next()) {
            taken = take_exactly(shortest_);
        } else {
            taken = count_step(pending(), to_seconds<Real>(pending()),
                               static_cast<Real>(to_seconds(pending()) * config_.reference.hertz()));
        }
        add_pending(-taken.delta);
        return taken;
    }

    constexpr step_type take_exactly(bound& size) noexcept {
        return count_step(size.deltas.pop(), static_cast<Real>(size.dt), static_cast<Real>(size.scale));
    }

    scaled_config config_;
    bound shortest_;
    bound longest_;
    std::int64_t bounds_speed_ = 0; // the speed that the bounds are for; 0 when they are out of date
};

using scaled_stepper = basic_scaled_stepper<float>;

} // namespace evenstep

#endif
