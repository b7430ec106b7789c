#ifndef EVENSTEP_TIME_FRAME_GATE_HPP
#define EVENSTEP_TIME_FRAME_GATE_HPP

#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "duration.hpp"
#include "frame_clock.hpp"
#include "frequency.hpp"

#include <chrono>
#include <type_traits>

namespace evenstep {

struct gate_config {
    /// The most frames a second, on average.
    frequency rate{60};
};

[[nodiscard]] constexpr config_error validate(const gate_config& config) noexcept {
    return detail::is_valid_loop_rate(config.rate) ? config_error::none : config_error::rate;
}

/// A frame limiter for a host that must not block, such as requestAnimationFrame. Of the frames that the
/// host offers, it lets through the one nearest to each deadline.
class frame_gate {
public:
    constexpr frame_gate() noexcept = default;
    constexpr explicit frame_gate(const gate_config& settings) { detail::fail_on_error(configure(settings)); }

    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit frame_gate(Rate rate) : frame_gate(gate_config{rate}) {}

    /// Without this, `frame_gate gate({rate})` could mean a config or a copy.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit frame_gate(const Rate (&rate)[1]) : frame_gate(rate[0]) {} // NOLINT(*-avoid-c-arrays)

    /// Whether to run this frame. Call it once for every frame that the host offers. The first is due.
    template <class Rep, class Period>
    [[nodiscard]] constexpr bool due(std::chrono::duration<Rep, Period> now) noexcept {
        const duration elapsed = detail::lesser(clock_.lap(now), 4 * periods_.next());
        if (!started_) {
            started_ = true;
            return true;
        }
        const duration offered = detail::lesser(elapsed, periods_.next());
        host_period_ = host_period_ > detail::zero_time ? (7 * host_period_ + offered) / 8 : offered;
        waited_ += elapsed;
        // The nearest frame is at most half a frame early. Leaning an eighth towards the last choice keeps
        // noise from flipping it when a deadline lies midway between two frames.
        if (waited_ + host_period_ * (was_early_ ? 5 : 3) / 8 < periods_.next()) {
            return false;
        }
        waited_ -= periods_.pop();
        if (waited_ > periods_.next() * 3 / 4) {
            waited_ =
                detail::zero_time; // a stall, or a host that is slower than the rate: nothing to make up
        }
        was_early_ = waited_ < detail::zero_time;
        return true;
    }

    template <class Clock, class Duration>
    [[nodiscard]] constexpr bool due(std::chrono::time_point<Clock, Duration> now) noexcept {
        return due(now.time_since_epoch());
    }

    [[nodiscard]] bool due() noexcept { return due(std::chrono::steady_clock::now()); }

    /// Makes the next frame a first one.
    constexpr void reset() noexcept { *this = frame_gate{config_}; }

    /// The next deadline is one new period after the last.
    constexpr config_error configure(const gate_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            periods_ = settings.rate == config_.rate ? periods_ : detail::periods_of(settings.rate);
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] constexpr gate_config config() const noexcept { return config_; }

private:
    gate_config config_;
    detail::cadence periods_ = detail::periods_of(config_.rate);
    frame_clock clock_;
    duration waited_{};      // since the last deadline
    duration host_period_{}; // a running mean
    bool was_early_ = false;
    bool started_ = false;
};

} // namespace evenstep

#endif
