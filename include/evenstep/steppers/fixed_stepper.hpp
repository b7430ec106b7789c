#ifndef EVENSTEP_STEPPERS_FIXED_STEPPER_HPP
#define EVENSTEP_STEPPERS_FIXED_STEPPER_HPP

#include "../any_number.hpp"
#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/even_steps.hpp"
#include "detail/game_speed.hpp"
#include "detail/timed_stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <type_traits>

/// fixed_stepper gives as many steps of exactly `1 / rate` as fit in the time that has passed. So the game is
/// the same on every display, bit for bit. Draw between the last two steps with alpha():
///
///     fixed_stepper stepper{frequency{120}};
///     for (const auto step : stepper.advance(frames.lap())) {
///         world.update(step.dt);
///     }
///     world.draw(stepper.alpha());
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
namespace evenstep {

struct fixed_config {
    /// Steps a second. Most physics engines are tuned for 60.
    frequency rate{60};
    /// The cap: the most steps in one frame, so that slow steps cannot cause ever longer frames. Full speed
    /// needs at least `rate / max_steps` frames a second, so raise the cap with the rate. At a speed above 1,
    /// the cap is multiplied by the speed, rounded up.
    int max_steps = 6;
    /// The clamp: the most real time that one frame counts for. A longer gap is a pause, not a slow frame.
    duration max_elapsed = std::chrono::milliseconds{250};
    /// How many steps beyond the cap may wait for later frames. A server needs some. A player would see them
    /// as fast-forward, so by default they are dropped.
    int max_backlog = 0;
    /// The frame rate at which `step.scale` is 1.
    frequency reference{60};
};

[[nodiscard]] constexpr config_error validate(const fixed_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.rate)) {
        return config_error::rate;
    }
    if (config.max_steps < 1 || config.max_steps > 100'000) {
        return config_error::max_steps;
    }
    if (!detail::is_valid_max_elapsed(config.max_elapsed)) {
        return config_error::max_elapsed;
    }
    if (config.max_backlog < 0 || config.max_backlog > 1'000'000) {
        return config_error::max_backlog;
    }
    return detail::is_valid_loop_rate(config.reference) ? config_error::none : config_error::reference;
}

template <class Event, std::size_t Capacity>
class event_queue;

/// `Real` is the type of a step's `dt` and `scale`.
template <class Real>
class basic_fixed_stepper : public detail::timed_stepper_base {
    using step_type = basic_step<Real>;
    friend step_range<basic_fixed_stepper>;
    template <class Event, std::size_t Capacity>
    friend class event_queue;

public:
    constexpr basic_fixed_stepper() noexcept : config_{} {}
    constexpr explicit basic_fixed_stepper(const fixed_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// A stepper from a rate alone. Its `max_steps` covers 100 ms, and is at least 6.
    /// It is a template so that a rate in braces still means a config.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit basic_fixed_stepper(Rate rate) : basic_fixed_stepper{config_for(rate)} {}

    /// A rate in braces, as in `fixed_stepper({rate})`, is a config whose other fields keep their defaults.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit basic_fixed_stepper(const Rate (&braced)[1]) // NOLINT(*-avoid-c-arrays)
        : basic_fixed_stepper{fixed_config{braced[0]}} {}

    /// This frame's steps. Whole steps beyond the cap and the backlog are dropped, and the fraction is kept.
    [[nodiscard]] constexpr step_range<basic_fixed_stepper> advance(duration elapsed) & noexcept {
        frame_ = {elapsed, pending(), frame_speed(), elapsed > config_.max_elapsed ? index() : 0};
        frame_.counted = add_frame_time(elapsed, config_.max_elapsed);
        if (frame_.counted) {
            pending_speed_ = current_speed();
        }
        if (paused()) {
            return {*this, single_steps_};
        }
        single_steps_ = 0;
        if (cap() > 0) {
            drop_steps_beyond(cap() + config_.max_backlog);
        }
        return {*this, cap()};
    }

    /// How far the picture lies between the last two steps, from 0 to 1. It is 1 only while a whole step is
    /// pending.
    [[nodiscard]] constexpr Real alpha() const noexcept {
        if (whole_step_is_pending()) {
            return Real{1};
        }
        return static_cast<Real>(detail::greater(pending(), detail::zero_time).count()) /
               static_cast<Real>(steps_.deltas.next().count());
    }

    /// The real time, at the current speed, from the last frame until a step is due. It is zero if one is due
    /// already. In a pause or at speed 0 it is the longest `duration`, so limit it before you add it to a
    /// time.
    [[nodiscard]] constexpr duration until_next_step() const noexcept {
        if (halted()) {
            return paused() && single_steps_ > 0 ? detail::zero_time : detail::longest_time;
        }
        // Rounding the negative time down rounds the wait up.
        const detail::fine_time overstep{pending() - steps_.deltas.next(), fine_pending().millionths};
        return whole_step_is_pending() ? detail::zero_time : -current_speed().real_time(overstep).whole;
    }

    using timed_stepper_base::set_speed;

    /// Sets the speed from inside the loop, where `current` is the loop's step. The new speed holds from the
    /// end of that step, so a game that changes its own speed is the same on every display. If you use an
    /// event_queue, call its schedule() again after this.
    constexpr config_error set_speed(any_number factor, const basic_step<Real>& current) noexcept {
        if (current.index < 0 || current.index != frame_.last_step) {
            return config_error::step;
        }
        const config_error error = set_speed(factor);
        if (error == config_error::none && current_speed().millionths != pending_speed_.millionths) {
            rescale_rest_of_frame();
        }
        return error;
    }

    /// In a pause, makes the next advance() give one more step, up to `max_steps`. alpha() stays as it is.
    constexpr void single_step() noexcept {
        if (paused() && single_steps_ < config_.max_steps) {
            ++single_steps_;
        }
    }

    /// Gives the next step this index, as when you join a server. No steps are made up, and time() stays.
    constexpr config_error set_index(std::int64_t next_index) noexcept {
        if (!detail::is_valid_index(next_index)) {
            return config_error::index;
        }
        renumber(next_index);
        steps_.deltas = steps_.deltas.starting_at(next_index);
        frame_.earliest_step = next_index;
        return config_error::none;
    }

    /// Goes on from a saved index() and time(), with nothing pending. The settings, the speed and the pause
    /// stay.
    constexpr config_error restore(std::int64_t next_index, duration game_time) noexcept {
        const config_error error = restore_totals(next_index, game_time);
        if (error == config_error::none) {
            frame_ = {};
            set_index(next_index);
        }
        return error;
    }

    /// The index of the step that holds an instant, which lies `age` of real time before the end of the last
    /// frame. That step may have run already, or may be still to come. An instant in dropped time belongs to
    /// the frame's first step. An instant in a pause belongs to the step that the pause interrupted.
    [[nodiscard]] constexpr std::int64_t step_at(duration age) const noexcept {
        const auto real_age = detail::clamped<duration>(age, detail::zero_time, std::chrono::hours{1});
        // This carry makes the conversion round as it did when the time came in.
        const std::int64_t carry = detail::game_speed::million - 1 - fine_pending().millionths;
        const duration offset =
            pending() + detail::tolerance - frame_speed().game_time(real_age, carry).whole;
        // Go back far enough, and then count forwards over the exact boundaries of the steps.
        const std::int64_t back = offset < detail::zero_time ? 1 - offset / steps_.deltas.shortest() : 0;
        const detail::cadence earlier = steps_.deltas.starting_at(index() - back);
        const std::int64_t found = index() - back + earlier.count_within(earlier.span(back) + offset);
        return detail::greater(found, frame_.earliest_step);
    }

    /// Changes the settings of a running stepper. A bad config is refused, and changes nothing. A change of
    /// `rate` keeps the fraction of a step that is pending, so alpha() does not jump.
    constexpr config_error configure(const fixed_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            const detail::even_steps<Real> resized{settings.rate, settings.reference, index()};
            if (settings.rate != config_.rate) {
                add_pending(pending_for(resized.deltas.next()) - pending());
            }
            steps_ = resized;
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] constexpr fixed_config config() const noexcept { return config_; }

private:
    /// What is known about the last frame. Each advance() starts a new record.
    struct frame_record {
        duration elapsed{};
        duration pending_before{};
        detail::game_speed speed_before{0};
        std::int64_t earliest_step = 0;          // step_at() gives none before it
        std::int64_t last_step = -1;             // the index of the step that was taken last
        std::int64_t first_rescaled = INT64_MAX; // the step after the last set_speed(x, step)
        std::int64_t raised_cap = 0;             // the highest cap that set_speed(x, step) led to
        detail::fine_time spent_at_speed_zero{}; // real time, in case the same step sets a speed again
        bool counted = false;                    // false if the frame lay in a pause
    };

    static constexpr fixed_config config_for(frequency rate) noexcept {
        fixed_config made{rate};
        if (detail::is_valid_loop_rate(rate)) {
            const auto in_100_ms = static_cast<int>((rate.count() - 1) / (10 * rate.seconds()) + 1);
            made.max_steps = detail::greater(made.max_steps, in_100_ms);
        }
        return made;
    }

    [[nodiscard]] constexpr std::int64_t cap() const noexcept {
        return config_.max_steps * current_speed().rounded_up();
    }

    [[nodiscard]] constexpr std::int64_t raised_cap() const noexcept { return frame_.raised_cap; }

    [[nodiscard]] constexpr detail::game_speed frame_speed() const noexcept {
        return frame_.counted ? pending_speed_ : detail::game_speed{0};
    }

    [[nodiscard]] constexpr bool whole_step_is_pending() const noexcept {
        return pending() + detail::tolerance >= steps_.deltas.next();
    }

    [[nodiscard]] constexpr bool step_is_due() const noexcept {
        return paused() ? single_steps_ > 0 : whole_step_is_pending();
    }

    constexpr step_type take_step() noexcept {
        const step_type taken = count_step(steps_.deltas.pop(), steps_.dt, steps_.scale);
        if (paused()) {
            --single_steps_;
        } else {
            add_pending(-taken.delta);
        }
        frame_.last_step = taken.index;
        return taken;
    }

    constexpr void drop_steps_beyond(std::int64_t room) noexcept {
        if (pending() < room * steps_.deltas.shortest()) {
            return;
        }
        const std::int64_t due = steps_.deltas.count_within(pending() + detail::tolerance);
        if (due > room) {
            drop_pending(steps_.deltas.span(due) - steps_.deltas.span(room));
            frame_.earliest_step = index();
        }
    }

    /// Turns the pending time back into real time, and then into game time at the current speed. The rounding
    /// is the same wherever the frame ends, so it does not depend on the display.
    constexpr void rescale_rest_of_frame() noexcept {
        const detail::fine_time real = pending_speed_.millionths > 0
                                           ? pending_speed_.real_time(fine_pending())
                                           : frame_.spent_at_speed_zero;
        pending_speed_ = current_speed();
        set_fine_pending(pending_speed_.game_time(real));
        frame_.spent_at_speed_zero = real;
        frame_.first_rescaled = index();
        frame_.raised_cap = detail::greater(frame_.raised_cap, cap());
    }

    /// Whether the instant at `age` belongs to a step of an earlier frame. step_at() cannot tell that in a
    /// frame that dropped time or lay in a pause.
    [[nodiscard]] constexpr bool ran_in_earlier_frame(duration age) const noexcept {
        const duration age_before =
            detail::span_between(detail::greater(frame_.elapsed, detail::zero_time), age);
        return age_before > detail::zero_time &&
               frame_.speed_before.game_time(age_before, 0).whole > frame_.pending_before + detail::tolerance;
    }

    /// What must be pending for alpha() to stay as it is when steps become `new_period` long.
    [[nodiscard]] constexpr duration pending_for(duration new_period) const noexcept {
        const duration whole = steps_.deltas.span(steps_.deltas.count_within(pending() + detail::tolerance));
        const double fraction = to_seconds(pending() - whole) / to_seconds(steps_.deltas.next());
        const duration kept = whole + from_seconds(detail::greater(fraction, 0.0) * to_seconds(new_period));
        return whole > detail::zero_time ? detail::greater(kept, new_period) : kept;
    }

    fixed_config config_;
    detail::even_steps<Real> steps_{config_.rate, config_.reference, 0};
    frame_record frame_{};
    detail::game_speed pending_speed_; // the speed at which the pending time came in
    std::int32_t single_steps_ = 0;
};

using fixed_stepper = basic_fixed_stepper<float>;

} // namespace evenstep

#endif
