#ifndef EVENSTEP_STEPPERS_FRAME_STEPPER_HPP
#define EVENSTEP_STEPPERS_FRAME_STEPPER_HPP

#include "../config_error.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/even_steps.hpp"
#include "detail/stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

namespace evenstep {

struct frame_config {
    /// Each step is `1 / rate` long. 60 is what most ported games were written for.
    frequency rate{60};
    /// The frame rate at which `step.scale` is 1.
    frequency reference{60};
};

[[nodiscard]] constexpr config_error validate(const frame_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.rate)) {
        return config_error::rate;
    }
    return detail::is_valid_loop_rate(config.reference) ? config_error::none : config_error::reference;
}

/// One step of `1 / rate` a frame, however long the frame took. For ports, lockstep and video capture.
/// The game's speed follows the display unless a limiter holds the loop. See stepper_base.hpp for the rest.
template <class Real>
class basic_frame_stepper : public detail::stepper_base {
    using range = detail::step_range<basic_frame_stepper*, basic_step<Real>>;
    friend range;

public:
    constexpr basic_frame_stepper() noexcept = default;
    constexpr explicit basic_frame_stepper(const frame_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// One step, or none while paused.
    [[nodiscard]] constexpr range advance(duration /*elapsed*/) & noexcept {
        begin_frame();
        step_due_ = !paused();
        return {this, 1};
    }

    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    constexpr config_error configure(const frame_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
            steps_ = {settings.rate, settings.reference, index()};
        }
        return error;
    }

    [[nodiscard]] constexpr frame_config config() const noexcept { return config_; }

private:
    constexpr bool take(basic_step<Real>& taken) noexcept {
        if (paused() || !step_due_) {
            return false;
        }
        step_due_ = false;
        taken = count_step(steps_.deltas.pop(), steps_.dt, steps_.scale);
        return true;
    }

    frame_config config_;
    detail::even_steps<Real> steps_{config_.rate, config_.reference, 0};
    bool step_due_ = false;
};

using frame_stepper = basic_frame_stepper<float>;

} // namespace evenstep

#endif
