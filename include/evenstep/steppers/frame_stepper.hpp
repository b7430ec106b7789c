#ifndef EVENSTEP_STEPPERS_FRAME_STEPPER_HPP
#define EVENSTEP_STEPPERS_FRAME_STEPPER_HPP

#include "../config_error.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/even_steps.hpp"
#include "detail/stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

#include <cstdint>
#include <type_traits>

/// frame_stepper gives one step of `1 / rate` in every frame, however long the frame took. It suits ports and
/// video capture. The game's speed follows the display, unless a limiter holds the loop to the same rate:
///
///     frame_stepper stepper{frequency{50}};
///     for (const auto step : stepper.advance(frames.lap())) {
///         world.update(step.dt);
///     }
///
/// It shares these calls with the other steppers:
///
///     pause()      Stops the steps at once, also from inside the loop. paused() tells whether it is paused.
///     resume()     Ends a pause. The next advance() ignores its `elapsed`, which lay in the pause.
///     index()      The index of the next step.
///     time()       The game time that was simulated.
///     pending()    Always zero, and so is dropped(), because it does not follow real time.
///     step_at(age) The index of the step that gets an instant of the last frame: always index().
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

/// `Real` is the type of a step's `dt` and `scale`.
template <class Real>
class basic_frame_stepper : public detail::stepper_base {
    using step_type = basic_step<Real>;
    friend step_range<basic_frame_stepper>;

public:
    constexpr basic_frame_stepper() noexcept : config_{} {}
    constexpr explicit basic_frame_stepper(const frame_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// A stepper from a rate alone.
    /// It is a template so that a rate in braces still means a config.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit basic_frame_stepper(Rate rate) : basic_frame_stepper{frame_config{rate}} {}

    /// A rate in braces, as in `frame_stepper({rate})`, is a config whose other fields keep their defaults.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit basic_frame_stepper(const Rate (&braced)[1]) // NOLINT(*-avoid-c-arrays)
        : basic_frame_stepper{frame_config{braced[0]}} {}

    /// One step, or none while paused.
    [[nodiscard]] constexpr step_range<basic_frame_stepper> advance(duration /*elapsed*/) & noexcept {
        begin_frame();
        step_due_ = !paused();
        return {*this, 1};
    }

    /// Always 1, because the last step is the one to draw.
    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    /// Goes on from a saved index() and time(). The settings and the pause stay.
    constexpr config_error restore(std::int64_t next_index, duration game_time) noexcept {
        const config_error error = restore_totals(next_index, game_time);
        steps_.deltas = steps_.deltas.starting_at(index());
        return error;
    }

    /// Changes the settings of a running stepper. A bad config is refused, and changes nothing.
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
    [[nodiscard]] constexpr bool step_is_due() const noexcept { return !paused() && step_due_; }

    constexpr step_type take_step() noexcept {
        step_due_ = false;
        return count_step(steps_.deltas.pop(), steps_.dt, steps_.scale);
    }

    frame_config config_;
    detail::even_steps<Real> steps_{config_.rate, config_.reference, 0};
    bool step_due_ = false;
};

using frame_stepper = basic_frame_stepper<float>;

} // namespace evenstep

#endif
