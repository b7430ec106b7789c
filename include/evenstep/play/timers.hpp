#ifndef EVENSTEP_PLAY_TIMERS_HPP
#define EVENSTEP_PLAY_TIMERS_HPP

#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"

#include <chrono>
#include <cstdint>

// Timers in integer time. Give advance() each `step.delta`; a negative one counts as zero.
namespace evenstep {
namespace detail {

/// How much of `length` has passed when `remaining` is left, from 0 to 1.
template <class Real>
constexpr Real share_passed(duration length, duration remaining) noexcept {
    if (remaining <= zero_time) {
        return 1;
    }
    const auto passed = static_cast<double>(span_between(remaining, length).count());
    return static_cast<Real>(passed / static_cast<double>(length.count()));
}

} // namespace detail

/// Ends once: a power-up, a fuse, a deadline.
class countdown {
public:
    /// One that has finished already, so that it never fires until it is restarted.
    constexpr countdown() noexcept = default;

    /// A `length` of zero ends on the first advance().
    constexpr explicit countdown(duration length) { detail::fail_on_error(restart(length)); }

    /// True once, on the step that reaches the length.
    constexpr bool advance(duration delta) noexcept {
        if (finished_) {
            return false;
        }
        remaining_ = detail::span_between(detail::greater(delta, detail::zero_time), remaining_);
        finished_ = remaining_ <= detail::tolerance_for(length_);
        return finished_;
    }

    constexpr void restart() noexcept {
        remaining_ = length_;
        finished_ = false;
    }

    constexpr config_error restart(duration length) noexcept {
        if (length < detail::zero_time) {
            return config_error::length;
        }
        length_ = length;
        restart();
        return config_error::none;
    }

    [[nodiscard]] constexpr bool finished() const noexcept { return finished_; }
    [[nodiscard]] constexpr duration length() const noexcept { return length_; }
    [[nodiscard]] constexpr duration remaining() const noexcept {
        return finished_ ? detail::zero_time : remaining_;
    }

    /// From 0 to 1.
    template <class Real = float>
    [[nodiscard]] constexpr Real progress() const noexcept {
        return detail::share_passed<Real>(length_, remaining());
    }

private:
    duration length_{};
    duration remaining_{};
    bool finished_ = true;
};

/// Ends again and again, with no drift: a spawner, an autosave.
class interval {
public:
    constexpr explicit interval(duration period) { detail::fail_on_error(set_period(period)); }

    /// For a period that is no whole number of nanoseconds, such as a sixtieth of a second.
    constexpr explicit interval(frequency rate) { detail::fail_on_error(set_period(rate)); }

    /// How many periods ended. The remainder is kept.
    constexpr std::int64_t advance(duration delta) noexcept {
        const duration slack = detail::tolerance_for(period());
        duration time = detail::saturating_add(passed_ + slack, detail::greater(delta, detail::zero_time));
        const std::int64_t ended = periods_.pop_within(time);
        passed_ = time - slack;
        return ended;
    }

    /// Starts a whole period from now.
    constexpr void restart() noexcept { passed_ = detail::zero_time; }

    /// A live change: progress() stays as it is.
    constexpr config_error set_period(duration period) noexcept {
        return period > detail::zero_time ? change_to(detail::cadence{period}) : config_error::period;
    }

    constexpr config_error set_period(frequency rate) noexcept {
        const bool valid = rate.valid() && rate.count() <= rate.seconds() * detail::ns_per_second;
        return valid ? change_to(detail::periods_of(rate)) : config_error::period;
    }

    /// The length of the period that is running.
    [[nodiscard]] constexpr duration period() const noexcept { return periods_.next(); }
    [[nodiscard]] constexpr duration remaining() const noexcept {
        return detail::span_between(passed_, period());
    }

    /// From 0 to 1.
    template <class Real = float>
    [[nodiscard]] constexpr Real progress() const noexcept {
        return detail::share_passed<Real>(period(), remaining());
    }

private:
    constexpr config_error change_to(detail::cadence periods) noexcept {
        if (!periods.same_period(periods_)) {
            const duration scaled = from_seconds(progress<double>() * to_seconds(periods.next()));
            periods_ = periods;
            passed_ = detail::lesser(scaled, period() - detail::tolerance_for(period()) - duration{1});
        }
        return config_error::none;
    }

    detail::cadence periods_{duration{std::chrono::seconds{1}}};
    duration passed_{}; // below zero, by a rounding error, after an end that counted as met
};

/// Holds an action to one in every `length`: a gun, a dash. It starts ready.
class cooldown {
public:
    constexpr explicit cooldown(duration length) { detail::fail_on_error(set_length(length)); }

    /// If it becomes ready part-way through a step, a trigger() in that step keeps the overshoot, so held
    /// fire has the same rate on every display. Idle time, and an overshoot of a whole length, are not kept.
    constexpr void advance(duration delta) noexcept {
        if (delta > detail::zero_time) {
            const bool idle = ready() || delta - remaining_ >= length_ - detail::tolerance_for(length_);
            remaining_ = idle ? detail::zero_time : remaining_ - delta;
        }
    }

    /// If it is ready, starts the wait and gives true.
    constexpr bool trigger() noexcept {
        if (!ready()) {
            return false;
        }
        remaining_ = detail::saturating_add(remaining_, length_);
        return true;
    }

    /// Makes it ready.
    constexpr void reset() noexcept { remaining_ = detail::zero_time; }

    /// A live change. A wait that is running is cut to the new length if it is longer.
    constexpr config_error set_length(duration length) noexcept {
        if (length <= detail::zero_time) {
            return config_error::length;
        }
        if (length != length_) {
            remaining_ = detail::lesser(remaining(), length);
            length_ = length;
        }
        return config_error::none;
    }

    [[nodiscard]] constexpr bool ready() const noexcept {
        return remaining_ <= detail::tolerance_for(length_);
    }
    [[nodiscard]] constexpr duration length() const noexcept { return length_; }
    [[nodiscard]] constexpr duration remaining() const noexcept {
        return ready() ? detail::zero_time : remaining_;
    }

    /// From 0, just after a trigger, to 1 when ready.
    template <class Real = float>
    [[nodiscard]] constexpr Real progress() const noexcept {
        return detail::share_passed<Real>(length_, remaining());
    }

private:
    duration length_ = std::chrono::seconds{1};
    duration remaining_{}; // below zero by the overshoot
};

} // namespace evenstep

#endif
