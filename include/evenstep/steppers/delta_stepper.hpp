#ifndef EVENSTEP_STEPPERS_DELTA_STEPPER_HPP
#define EVENSTEP_STEPPERS_DELTA_STEPPER_HPP

#include "../config_error.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

#include <chrono>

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

/// One step a frame, as long as the frame. For constants per second, with `smooth` and the other exact
/// motion. See stepper_base.hpp for the rest.
template <class Real>
class basic_delta_stepper : public detail::timed_stepper_base {
    using range = detail::step_range<basic_delta_stepper*, basic_step<Real>>;
    friend range;

public:
    constexpr basic_delta_stepper() noexcept = default;
    constexpr explicit basic_delta_stepper(const delta_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// One step of `min(elapsed, max_elapsed)`, or none if no time passed.
    [[nodiscard]] constexpr range advance(duration elapsed) & noexcept {
        admit(elapsed, config_.max_elapsed);
        if (halted()) {
            return {this, 0};
        }
        longest_step_ = at_speed(config_.max_elapsed);
        trim_pending(longest_step_);
        return {this, 1};
    }

    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    constexpr config_error configure(const delta_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] constexpr delta_config config() const noexcept { return config_; }

private:
    constexpr bool take(basic_step<Real>& taken) noexcept {
        const duration delta = detail::lesser(pending(), longest_step_);
        if (paused() || delta <= detail::zero_time) {
            return false;
        }
        add_pending(-delta);
        taken = count_step(delta, to_seconds<Real>(delta),
                           static_cast<Real>(to_seconds(delta) * config_.reference.hertz()));
        return true;
    }

    delta_config config_;
    duration longest_step_{}; // game time
};

using delta_stepper = basic_delta_stepper<float>;

} // namespace evenstep

#endif
