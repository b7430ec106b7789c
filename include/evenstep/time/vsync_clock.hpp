#ifndef EVENSTEP_TIME_VSYNC_CLOCK_HPP
#define EVENSTEP_TIME_VSYNC_CLOCK_HPP

#include "../any_number.hpp"
#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "detail/refresh_meter.hpp"
#include "duration.hpp"
#include "frequency.hpp"
#include "smooth_clock.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep {

struct vsync_config {
    /// The display's rate, as the host reports it. It may be 1% off, such as 60 for 59.94.
    frequency refresh_rate{60};
    /// The rate of the game's fixed_stepper.
    frequency step_rate{60};
    /// How much faster or slower than real time the game may run to get even steps, as a fraction. 0.01 is
    /// usual. At 0 the clock never locks.
    double max_skew = 0;
};

[[nodiscard]] constexpr config_error validate(const vsync_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.refresh_rate)) {
        return config_error::refresh_rate;
    }
    if (!detail::is_valid_loop_rate(config.step_rate)) {
        return config_error::step_rate;
    }
    return any_number{config.max_skew}.within(0, 0.25) ? config_error::none : config_error::max_skew;
}

class vsync_clock {
public:
    static constexpr duration max_offset = smooth_clock::max_offset;

    constexpr vsync_clock() noexcept { start_measuring(); }
    constexpr explicit vsync_clock(const vsync_config& settings) : vsync_clock{} {
        detail::fail_on_error(configure(settings));
    }

    template <class Rep, class Period>
    constexpr duration lap(std::chrono::duration<Rep, Period> now) noexcept {
        const duration smoothed = smooth_.lap(now);
        if (smoothed == detail::zero_time || smoothed > std::chrono::seconds{1}) {
            return smoothed;
        }
        const std::int64_t refreshes = meter_.add(static_cast<double>(smoothed.count()));
        update_lock();
        if (!locked_) {
            return smoothed;
        }
        const duration elapsed = parts_.span(refreshes * parts_per_refresh_);
        duration passed = elapsed;
        parts_.pop_within(passed);
        return elapsed;
    }

    template <class Clock, class Duration>
    constexpr duration lap(std::chrono::time_point<Clock, Duration> now) noexcept {
        return lap(now.time_since_epoch());
    }

    duration lap() noexcept { return lap(std::chrono::steady_clock::now()); }

    /// Makes the next lap a first lap, as after loading a level.
    constexpr void reset() noexcept { *this = vsync_clock{config_}; }

    /// The real instant up to which the laps have counted, on the scale of the timestamps.
    [[nodiscard]] constexpr duration timestamp() const noexcept { return smooth_.timestamp(); }

    /// The last lap as measured, for frame_stats.
    [[nodiscard]] constexpr duration raw() const noexcept { return smooth_.raw(); }

    /// Whether every refresh gets the same steps.
    [[nodiscard]] constexpr bool locked() const noexcept { return locked_; }

    /// Game time over real time. It is 1 unless the clock is locked.
    [[nodiscard]] constexpr double speed() const noexcept { return locked_ ? locked_speed() : 1.0; }

    constexpr config_error configure(const vsync_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
            start_measuring();
        }
        return error;
    }

    [[nodiscard]] constexpr vsync_config config() const noexcept { return config_; }

private:
    constexpr void start_measuring() noexcept {
        const double ratio = config_.refresh_rate.hertz() / config_.step_rate.hertz();
        const auto refreshes = detail::clamped<std::int64_t>(detail::nearest_integer(ratio), 1, 1000);
        parts_per_refresh_ = detail::clamped<std::int64_t>(detail::nearest_integer(1 / ratio), 1, 1000);
        parts_ = detail::cadence{duration{config_.step_rate.seconds() * detail::ns_per_second},
                                 config_.step_rate.count() * refreshes};
        locked_period_ = 1e9 / config_.step_rate.hertz() * static_cast<double>(parts_per_refresh_) /
                         static_cast<double>(refreshes);
        meter_ = detail::refresh_meter{1e9 / config_.refresh_rate.hertz()};
        locked_ = false;
        update_lock();
    }

    [[nodiscard]] constexpr double locked_speed() const noexcept { return locked_period_ / meter_.period(); }

    constexpr void update_lock() noexcept {
        const double allowed = config_.max_skew + (locked_ ? 0.001 : 1e-9);
        locked_ = config_.max_skew > 0 && meter_.fits() && detail::magnitude(locked_speed() - 1) <= allowed;
    }

    vsync_config config_;
    smooth_clock smooth_;
    detail::refresh_meter meter_{1};
    detail::cadence parts_{duration{1}};
    std::int64_t parts_per_refresh_ = 1;
    double locked_period_ = 0;
    bool locked_ = false;
};

} // namespace evenstep

#endif
