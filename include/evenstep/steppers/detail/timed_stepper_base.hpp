#ifndef EVENSTEP_STEPPERS_DETAIL_TIMED_STEPPER_BASE_HPP
#define EVENSTEP_STEPPERS_DETAIL_TIMED_STEPPER_BASE_HPP

#include "../../any_number.hpp"
#include "../../config_error.hpp"
#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "game_speed.hpp"
#include "stepper_base.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep::detail {

/// From ten times the tolerance to an hour, which at the top speed is still far from overflow.
constexpr bool is_valid_max_elapsed(duration max_elapsed) noexcept {
    return max_elapsed >= 10 * tolerance && max_elapsed <= std::chrono::hours{1};
}

/// The speed and the clamp, which the three steppers that follow real time have.
class timed_stepper_base : public stepper_base {
public:
    constexpr config_error set_speed(any_number factor) noexcept {
        if (!factor.within(0, 1000)) {
            return config_error::speed;
        }
        speed_.millionths = nearest_integer(factor.value() * game_speed::million);
        return config_error::none;
    }

    [[nodiscard]] constexpr double speed() const noexcept {
        return static_cast<double>(speed_.millionths) / game_speed::million;
    }

protected:
    /// Starts a frame: clamps `elapsed`, turns it into game time and makes it pending. Returns false, and
    /// adds nothing, if the time lay in a pause.
    constexpr bool add_frame_time(duration elapsed, duration max_elapsed) noexcept {
        if (!begin_frame()) {
            return false;
        }
        duration kept = greater(elapsed, zero_time);
        if (kept > max_elapsed + tolerance) {
            add_dropped(convert_and_carry(kept - max_elapsed));
            kept = max_elapsed;
        }
        add_pending(convert_and_carry(kept));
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

    constexpr config_error restore_totals(std::int64_t next_index, duration game_time) noexcept {
        const config_error error = stepper_base::restore_totals(next_index, game_time);
        if (error == config_error::none) {
            carry_ = 0;
        }
        return error;
    }

    [[nodiscard]] constexpr fine_time fine_pending() const noexcept { return {pending(), carry_}; }

    constexpr void set_fine_pending(fine_time time) noexcept {
        add_pending(time.whole - pending());
        carry_ = time.millionths;
    }

    [[nodiscard]] constexpr bool halted() const noexcept { return paused() || speed_.millionths == 0; }
    [[nodiscard]] constexpr game_speed current_speed() const noexcept { return speed_; }
    [[nodiscard]] constexpr duration game_tolerance() const noexcept {
        return speed_.game_time_rounded_up(tolerance);
    }

private:
    constexpr duration convert_and_carry(duration real) noexcept {
        const fine_time game = speed_.game_time(real, carry_);
        carry_ = game.millionths;
        return game.whole;
    }

    game_speed speed_;
    std::int64_t carry_ = 0; // the millionths of a nanosecond that are pending too
};

} // namespace evenstep::detail

#endif
