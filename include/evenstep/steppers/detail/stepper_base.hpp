#ifndef EVENSTEP_STEPPERS_DETAIL_STEPPER_BASE_HPP
#define EVENSTEP_STEPPERS_DETAIL_STEPPER_BASE_HPP

#include "../../config_error.hpp"
#include "../../time/duration.hpp"
#include "../step.hpp"

#include <cstdint>

namespace evenstep::detail {

constexpr bool is_valid_index(std::int64_t index) noexcept {
    return index >= 0 && index <= std::int64_t{1} << 62U;
}

/// The pause and the totals, which all four steppers have. Each stepper's own comment describes these calls.
class stepper_base {
public:
    constexpr void pause() noexcept { state_ = state::paused; }

    constexpr void resume() noexcept {
        if (paused()) {
            state_ = state::resuming;
        }
    }

    [[nodiscard]] constexpr bool paused() const noexcept { return state_ == state::paused; }
    [[nodiscard]] constexpr duration time() const noexcept { return time_; }
    [[nodiscard]] constexpr duration dropped() const noexcept { return dropped_; }
    [[nodiscard]] constexpr duration pending() const noexcept { return pending_; }
    [[nodiscard]] constexpr std::int64_t index() const noexcept { return index_; }
    [[nodiscard]] constexpr std::int64_t step_at(duration /*age*/) const noexcept { return index_; }

protected:
    /// Starts a frame. Returns false if its elapsed time lay in a pause.
    constexpr bool begin_frame() noexcept {
        const bool was_running = state_ == state::running;
        if (state_ == state::resuming) {
            state_ = state::running;
        }
        return was_running;
    }

    /// The cap that replaces a frame's own, if it is higher. Only fixed_stepper ever has one.
    [[nodiscard]] static constexpr std::int64_t raised_cap() noexcept { return 0; }

    template <class Real>
    constexpr basic_step<Real> count_step(duration delta, Real dt, Real scale) noexcept {
        const basic_step<Real> counted{dt, scale, time_, delta, index_++};
        time_ = saturating_add(time_, delta);
        return counted;
    }

    constexpr config_error restore_totals(std::int64_t next_index, duration game_time) noexcept {
        if (!is_valid_index(next_index)) {
            return config_error::index;
        }
        if (game_time < zero_time) {
            return config_error::time;
        }
        index_ = next_index;
        time_ = game_time;
        pending_ = zero_time;
        return config_error::none;
    }

    constexpr void add_pending(duration span) noexcept { pending_ += span; }
    constexpr void add_dropped(duration span) noexcept { dropped_ = saturating_add(dropped_, span); }
    constexpr void renumber(std::int64_t next_index) noexcept { index_ = next_index; }

private:
    enum class state : unsigned char { running, resuming, paused };

    duration time_{};
    duration dropped_{};
    duration pending_{};
    std::int64_t index_ = 0;
    state state_ = state::running;
};

} // namespace evenstep::detail

#endif
