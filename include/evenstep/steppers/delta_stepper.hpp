#ifndef EVENSTEP_STEPPERS_DELTA_STEPPER_HPP
#define EVENSTEP_STEPPERS_DELTA_STEPPER_HPP

#include "../config_error.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/timed_stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

#include <chrono>
#include <cstdint>

/// delta_stepper gives one step a frame, as long as the frame. It suits cameras, menus, and games whose
/// constants are per second. Use it with `smooth`, `accelerate` and the other exact motion:
///
///     for (const auto step : stepper.advance(frames.lap())) {
///         camera = smooth(camera, target, 5, step.dt);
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

struct delta_config {
    /// The longest step, in real time. 50 ms keeps full speed down to 20 frames a second, and is short enough
    /// that a stall moves nothing far.
    duration max_elapsed = std::chrono::milliseconds{50};
    /// The frame rate at which `step.scale` is 1.
    frequency reference{60};
};

[[nodiscard]] constexpr config_error validate(const delta_config& config) noexcept {
    if (!detail::is_valid_max_elapsed(config.max_elapsed)) {
        return config_error::max_elapsed;
    }
    return detail::is_valid_loop_rate(config.reference) ? config_error::none : config_error::reference;
}

/// `Real` is the type of a step's `dt` and `scale`.
template <class Real>
class basic_delta_stepper : public detail::timed_stepper_base {
    using step_type = basic_step<Real>;
    friend step_range<basic_delta_stepper>;

public:
    constexpr basic_delta_stepper() noexcept : config_{} {}
    constexpr explicit basic_delta_stepper(const delta_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// One step of `min(elapsed, max_elapsed)`, or none if no time passed.
    [[nodiscard]] constexpr step_range<basic_delta_stepper> advance(duration elapsed) & noexcept {
        add_frame_time(elapsed, config_.max_elapsed);
        if (halted()) {
            return {*this, 0};
        }
        longest_step_ = current_speed().game_time_rounded_up(config_.max_elapsed);
        trim_pending(longest_step_);
        return {*this, 1};
    }

    /// Always 1, because the last step is the one to draw.
    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    /// Goes on from a saved index() and time(), with nothing pending. The settings, the speed and the pause
    /// stay.
    constexpr config_error restore(std::int64_t next_index, duration game_time) noexcept {
        return restore_totals(next_index, game_time);
    }

    /// Changes the settings of a running stepper. A bad config is refused, and changes nothing.
    constexpr config_error configure(const delta_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] constexpr delta_config config() const noexcept { return config_; }

private:
    [[nodiscard]] constexpr bool step_is_due() const noexcept {
        return !paused() && detail::lesser(pending(), longest_step_) > detail::zero_time;
    }

    constexpr step_type take_step() noexcept {
        const duration delta = detail::lesser(pending(), longest_step_);
        add_pending(-delta);
        return count_step(delta, to_seconds<Real>(delta),
                          static_cast<Real>(to_seconds(delta) * config_.reference.hertz()));
    }

    delta_config config_;
    duration longest_step_{}; // game time
};

using delta_stepper = basic_delta_stepper<float>;

} // namespace evenstep

#endif
