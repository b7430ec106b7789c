#ifndef EVENSTEP_STEPPERS_FIXED_STEPPER_HPP
#define EVENSTEP_STEPPERS_FIXED_STEPPER_HPP

#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/compiler.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/even_steps.hpp"
#include "detail/stepper_base.hpp"
#include "step.hpp"
#include "step_range.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep {

struct fixed_config {
    /// Steps a second. Most physics engines are tuned for 60.
    frequency rate{60};
    /// The most steps in a frame, so that slow steps cannot snowball. 6 keeps full speed down to 10 frames a
    /// second. It is multiplied by the speed, rounded up.
    int max_steps = 6;
    /// The most real time that one frame counts for. A gap over 250 ms is a pause, not a slow frame.
    duration max_elapsed = std::chrono::milliseconds{250};
    /// Whole steps beyond `max_steps` that wait for later frames. A server wants some; a player would see
    /// them as fast-forward, so by default they are dropped.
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

/// As many steps of exactly `1 / rate` as fit, so the game is the same on every display, bit for bit.
/// Draw between the last two steps with alpha(). See stepper_base.hpp for the rest.
template <class Real>
class basic_fixed_stepper : public detail::timed_stepper_base {
    using range = detail::step_range<basic_fixed_stepper*, basic_step<Real>>;
    friend range;

public:
    constexpr basic_fixed_stepper() noexcept = default;
    constexpr explicit basic_fixed_stepper(const fixed_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// This frame's steps. Whole steps beyond the cap and the backlog are dropped, and the fraction is kept.
    [[nodiscard]] constexpr range advance(duration elapsed) & noexcept {
        if (admit_ordinary(elapsed)) {
            return {this, config_.max_steps};
        }
        return {this, admit_any(elapsed)};
    }

    /// How far the picture lies between the last two steps, from 0 to 1.
    [[nodiscard]] constexpr Real alpha() const noexcept {
        const duration period = steps_.deltas.next();
        if (!detail::is_under(pending(), period - detail::tolerance)) {
            return pending() < detail::zero_time ? 0 : 1;
        }
        return static_cast<Real>(pending().count()) / static_cast<Real>(period.count());
    }

    /// While paused, has the next advance() give one more step, up to `max_steps`. alpha() stays as it is.
    constexpr void single_step() noexcept {
        if (paused() && single_steps_ < config_.max_steps) {
            ++single_steps_;
        }
    }

    /// Gives the next step this index, as when joining a server. No steps are made up, and time() stays.
    constexpr config_error set_index(std::int64_t next_index) noexcept {
        if (next_index < 0 || next_index > std::int64_t{1} << 62U) {
            return config_error::index;
        }
        renumber(next_index);
        steps_.deltas = detail::periods_of(config_.rate).starting_at(next_index);
        first_kept_step_ = next_index;
        set_ordinary_limit(detail::zero_time);
        return config_error::none;
    }

    /// The index of the step in which falls the instant `age` of real time before the end of the last frame.
    /// That step may have run already, or may be still to come. An instant in dropped time falls in the
    /// frame's first step, and one in a pause falls where the game stopped.
    [[nodiscard]] constexpr std::int64_t step_at(duration age) const noexcept {
        const auto real_age = detail::clamped<duration>(age, detail::zero_time, std::chrono::hours{1});
        const duration offset = pending() + detail::tolerance - admitted_during(real_age, frame_speed_);
        // Go back far enough, then count forwards over the very boundaries that the steps have.
        const std::int64_t back = offset < detail::zero_time ? 1 - offset / steps_.deltas.shortest() : 0;
        const detail::cadence earlier = steps_.deltas.starting_at(index() - back);
        const std::int64_t found = index() - back + earlier.count_within(earlier.span(back) + offset);
        return detail::greater(found, first_kept_step_);
    }

    /// A change of `rate` keeps the fraction of a step that is pending, not its length.
    constexpr config_error configure(const fixed_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            const detail::even_steps<Real> resized{settings.rate, settings.reference, index()};
            if (settings.rate != config_.rate) {
                add_pending(pending_for(resized.deltas.next()) - pending());
            }
            steps_ = resized;
            config_ = settings;
            set_ordinary_limit(detail::zero_time);
        }
        return error;
    }

    [[nodiscard]] constexpr fixed_config config() const noexcept { return config_; }

private:
    /// Starts a frame, and gives the most steps that it may run.
    EVENSTEP_DETAIL_RARE constexpr std::int64_t admit_any(duration elapsed) noexcept {
        frame_speed_ = admit(elapsed, config_.max_elapsed) ? speed_millionths() : 0;
        first_kept_step_ = elapsed > config_.max_elapsed ? index() : 0;
        if (paused()) {
            return single_steps_;
        }
        single_steps_ = 0;
        const std::int64_t cap = std::int64_t{config_.max_steps} * speed_rounded_up();
        if (cap > 0) {
            drop_steps_beyond(cap + config_.max_backlog);
        }
        const bool ordinary = frame_speed_ == normal_speed && first_kept_step_ == 0;
        const duration limit = detail::lesser(config_.max_elapsed, cap * steps_.deltas.shortest());
        set_ordinary_limit(ordinary ? limit : detail::zero_time);
        return cap;
    }

    constexpr bool take(basic_step<Real>& taken) noexcept {
        if (paused()) {
            if (single_steps_ == 0) {
                return false;
            }
            --single_steps_;
            add_pending(steps_.deltas.next());
        } else if (pending() + detail::tolerance < steps_.deltas.next()) {
            return false;
        }
        taken = count_step(steps_.deltas.pop(), steps_.dt, steps_.scale);
        add_pending(-taken.delta);
        return true;
    }

    constexpr void drop_steps_beyond(std::int64_t room) noexcept {
        const std::int64_t due = steps_.deltas.count_within(pending() + detail::tolerance);
        if (due > room) {
            drop_pending(steps_.deltas.span(due) - steps_.deltas.span(room));
            first_kept_step_ = index();
        }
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
    std::int64_t first_kept_step_ = 0; // step_at() gives none before it
    std::int32_t frame_speed_ = 0;     // millionths, in the last frame; 0 if it lay in a pause
    std::int32_t single_steps_ = 0;
};

using fixed_stepper = basic_fixed_stepper<float>;

} // namespace evenstep

#endif
