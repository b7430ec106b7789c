#ifndef EVENSTEP_STEPPERS_DETAIL_STEPPER_BASE_HPP
#define EVENSTEP_STEPPERS_DETAIL_STEPPER_BASE_HPP

#include "../../any_number.hpp"
#include "../../config_error.hpp"
#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "../step.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep::detail {

/// The calls that all four steppers have: the pause and the totals.
class stepper_base {
public:
    /// Stops the steps at once, also from inside the loop over them.
    constexpr void pause() noexcept {
        state_ = state::paused;
        set_ordinary_limit(zero_time);
    }

    /// The next advance() ignores its `elapsed`, which lay in the pause.
    constexpr void resume() noexcept {
        if (paused()) {
            state_ = state::resuming;
        }
    }

    [[nodiscard]] constexpr bool paused() const noexcept { return state_ == state::paused; }

    /// Game time simulated so far. Saturates.
    [[nodiscard]] constexpr duration time() const noexcept { return time_; }

    /// Game time given up to a clamp or the cap. Saturates.
    [[nodiscard]] constexpr duration dropped() const noexcept { return dropped_; }

    /// Game time that came in and is neither simulated nor dropped. It is below zero, by a rounding error,
    /// after a step whose boundary counted as met.
    [[nodiscard]] constexpr duration pending() const noexcept { return pending_; }

    /// The index of the next step.
    [[nodiscard]] constexpr std::int64_t index() const noexcept { return index_; }

    /// The index of the step that gets an instant of the last frame. With one step a frame, it is the next.
    [[nodiscard]] constexpr std::int64_t step_at(duration /*age*/) const noexcept { return index_; }

protected:
    /// Starts a frame. False if its elapsed time lay in a pause.
    constexpr bool begin_frame() noexcept {
        if (state_ == state::running) {
            return true;
        }
        if (state_ == state::resuming) {
            state_ = state::running;
        }
        return false;
    }

    /// The short way to start a frame on which no pause, speed, clamp or cap bears. It takes `elapsed` if
    /// that leaves less than the ordinary limit pending. Whatever changes the rules sets that limit to zero.
    constexpr bool admit_ordinary(duration elapsed) noexcept {
        if (!is_under(elapsed, ordinary_limit_) || pending_ + elapsed >= ordinary_limit_) {
            return false;
        }
        pending_ += elapsed;
        return true;
    }

    constexpr void set_ordinary_limit(duration limit) noexcept { ordinary_limit_ = limit; }

    template <class Real>
    constexpr basic_step<Real> count_step(duration delta, Real dt, Real scale) noexcept {
        const basic_step<Real> counted{dt, scale, time_, delta, index_++};
        time_ = saturating_total(time_, delta);
        return counted;
    }

    constexpr void add_pending(duration span) noexcept { pending_ += span; }
    constexpr void add_dropped(duration span) noexcept { dropped_ = saturating_total(dropped_, span); }
    constexpr void renumber(std::int64_t next_index) noexcept { index_ = next_index; }

private:
    enum class state : unsigned char { running, resuming, paused };

    duration time_{};
    duration dropped_{};
    duration pending_{};
    duration ordinary_limit_{};
    std::int64_t index_ = 0;
    state state_ = state::running;
};

/// From ten times the tolerance to an hour, which at the top speed is still far from overflow.
constexpr bool is_valid_max_elapsed(duration max_elapsed) noexcept {
    return max_elapsed >= 10 * tolerance && max_elapsed <= std::chrono::hours{1};
}

/// What the three steppers that follow real time add: the speed and the clamp.
class timed_stepper_base : public stepper_base {
public:
    /// Game time per real time, from 0 to 1000, kept to the nearest millionth. It applies from the next
    /// frame.
    constexpr config_error set_speed(any_number factor) noexcept {
        if (!factor.within(0, 1000)) {
            return config_error::speed;
        }
        speed_ = static_cast<std::int32_t>(nearest_integer(factor.value() * normal_speed));
        set_ordinary_limit(zero_time);
        return config_error::none;
    }

    [[nodiscard]] constexpr double speed() const noexcept {
        return static_cast<double>(speed_) / normal_speed;
    }

protected:
    static constexpr std::int32_t normal_speed = 1'000'000;

    /// Starts a frame: clamps `elapsed`, scales it and makes it pending. False if it lay in a pause.
    constexpr bool admit(duration elapsed, duration max_elapsed) noexcept {
        if (!begin_frame()) {
            return false;
        }
        duration kept = greater(elapsed, zero_time);
        if (kept > max_elapsed + tolerance) {
            add_dropped(scale_and_carry(kept - max_elapsed));
            kept = max_elapsed;
        }
        add_pending(speed_ == normal_speed ? kept : scale_and_carry(kept));
        return true;
    }

    constexpr void drop_pending(duration span) noexcept {
        add_pending(-span);
        add_dropped(span);
    }

    /// Drops what is pending beyond one step of `longest`, unless that is only a rounding error.
    constexpr void trim_pending(duration longest) noexcept {
        if (pending() > longest + game_tolerance()) {
            drop_pending(pending() - longest);
        }
    }

    /// No step may run.
    [[nodiscard]] constexpr bool halted() const noexcept { return paused() || speed_ == 0; }

    [[nodiscard]] constexpr std::int32_t speed_millionths() const noexcept { return speed_; }

    [[nodiscard]] constexpr std::int32_t speed_rounded_up() const noexcept {
        return (speed_ + normal_speed - 1) / normal_speed;
    }

    /// `real` as game time at the current speed, rounded up.
    [[nodiscard]] constexpr duration at_speed(duration real) const noexcept {
        return scale(real, speed_, normal_speed - 1);
    }

    [[nodiscard]] constexpr duration game_tolerance() const noexcept { return at_speed(tolerance); }

    /// The game time that the last `real` of admitted time gave at `millionths`, with the same rounding.
    [[nodiscard]] constexpr duration admitted_during(duration real, std::int32_t millionths) const noexcept {
        return scale(real, millionths, normal_speed - 1 - carry_);
    }

private:
    /// (real * millionths + carry) / 10^6, split so that it saturates and does not overflow.
    static constexpr duration scale(duration real, std::int64_t millionths, std::int64_t carry) noexcept {
        const std::int64_t millions = real.count() / normal_speed;
        if (millionths > normal_speed && millions > INT64_MAX / millionths) {
            return longest_time;
        }
        return saturating_add(duration{millions * millionths},
                              duration{(real.count() % normal_speed * millionths + carry) / normal_speed});
    }

    constexpr duration scale_and_carry(duration real) noexcept {
        const duration game = scale(real, speed_, carry_);
        carry_ = static_cast<std::int32_t>((real.count() % normal_speed * speed_ + carry_) % normal_speed);
        return game;
    }

    std::int32_t speed_ = normal_speed; // millionths
    std::int32_t carry_ = 0;            // millionths of a nanosecond
};

} // namespace evenstep::detail

#endif
