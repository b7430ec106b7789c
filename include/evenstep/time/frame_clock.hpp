#ifndef EVENSTEP_TIME_FRAME_CLOCK_HPP
#define EVENSTEP_TIME_FRAME_CLOCK_HPP

#include "../detail/compiler.hpp"
#include "duration.hpp"

#include <chrono>
#include <cstdint>

namespace evenstep {

/// Turns timestamps into the time between frames, which is never negative.
class frame_clock {
public:
    /// The time since the last lap; zero for the first. A step back gives zero. After one of up to 250 ms,
    /// the clock waits for the timestamps to catch up. After a larger one it starts over from there.
    template <class Rep, class Period>
    constexpr duration lap(std::chrono::duration<Rep, Period> now) noexcept {
        const duration stamp = detail::to_duration(now);
        const auto span =
            static_cast<std::uint64_t>(stamp.count()) - static_cast<std::uint64_t>(latest_.count());
        if (state_ != state::running || stamp < latest_ || span > INT64_MAX) {
            return irregular_lap(stamp);
        }
        latest_ = stamp;
        return duration{static_cast<std::int64_t>(span)};
    }

    template <class Clock, class Duration>
    constexpr duration lap(std::chrono::time_point<Clock, Duration> now) noexcept {
        return lap(now.time_since_epoch());
    }

    duration lap() noexcept { return lap(std::chrono::steady_clock::now()); }

    /// Makes the next lap a first lap, as after loading a level.
    constexpr void reset() noexcept { *this = frame_clock{}; }

    /// The instant up to which the laps have counted, on the scale of the timestamps.
    [[nodiscard]] constexpr duration timestamp() const noexcept { return latest_; }

private:
    enum class state : unsigned char { running, unstarted, restarted };

    // Cores and drivers disagree by milliseconds. Waiting out more than this would show as a freeze.
    static constexpr duration longest_wait = std::chrono::milliseconds{250};

    EVENSTEP_DETAIL_RARE constexpr duration irregular_lap(duration stamp) noexcept {
        if (state_ == state::unstarted) {
            latest_ = stamp;
        } else if (state_ == state::restarted && stamp >= abandoned_) {
            // The step back was one bad reading, such as NaN. The way back up is not elapsed time.
            latest_ = abandoned_;
        } else if (detail::span_between(stamp, latest_) > longest_wait) {
            abandoned_ = latest_;
            latest_ = stamp;
            state_ = state::restarted;
            return detail::zero_time;
        } else if (stamp <= latest_) {
            return detail::zero_time;
        }
        state_ = state::running;
        const duration elapsed = detail::span_between(latest_, stamp);
        latest_ = stamp;
        return elapsed;
    }

    duration latest_{};
    duration abandoned_{}; // where the clock stood before it restarted
    state state_ = state::unstarted;
};

} // namespace evenstep

#endif
