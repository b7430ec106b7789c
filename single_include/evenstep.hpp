/*
evenstep in one header. cmake/single_header.cmake generates it from include/evenstep/, so make changes there.

Define these before the #include to get more:
    EVENSTEP_WITH_LIMITER   the frame limiter, which sleeps
    EVENSTEP_WITH_TESTING   the test kit, which uses the heap

MIT License

Copyright (c) 2026 the evenstep authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/

#ifndef EVENSTEP_EVENSTEP_HPP
#define EVENSTEP_EVENSTEP_HPP

// Everything but the limiter, which sleeps, and the test kit, which uses the heap.

#ifndef EVENSTEP_DETAIL_STANDARD_HPP
#define EVENSTEP_DETAIL_STANDARD_HPP

// MSVC gives its standard in _MSVC_LANG. Its __cplusplus stays at C++98 unless an option is set.
#if __cplusplus >= 201703L || (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#define EVENSTEP_DETAIL_HAS_CPP17
#else
#error "evenstep needs C++17 or later. Compile with -std=c++17, or with /std:c++17 on MSVC."
#endif

#endif

#ifdef EVENSTEP_DETAIL_HAS_CPP17

#ifndef EVENSTEP_ANY_NUMBER_HPP
#define EVENSTEP_ANY_NUMBER_HPP

#ifndef EVENSTEP_DETAIL_NUMBERS_HPP
#define EVENSTEP_DETAIL_NUMBERS_HPP

#ifndef EVENSTEP_DETAIL_COMPILER_HPP
#define EVENSTEP_DETAIL_COMPILER_HPP

// What the compiler offers beyond C++17.

#if defined(__has_builtin)
#if __has_builtin(__builtin_bit_cast)
#define EVENSTEP_DETAIL_HAS_BIT_CAST
#endif
#elif defined(_MSC_VER) && _MSC_VER >= 1927
#define EVENSTEP_DETAIL_HAS_BIT_CAST
#endif

// <cmath> alone takes longer to compile than all of evenstep.
#ifdef __GNUC__
#define EVENSTEP_DETAIL_SQRT __builtin_sqrt
#else
#include <cmath>
#define EVENSTEP_DETAIL_SQRT std::sqrt
#endif

#endif

#include <cstdint>
#include <cstring>

namespace evenstep::detail {

// <algorithm> is slow to compile, and <windows.h> takes the names min and max.
template <class T>
constexpr T lesser(T a, T b) noexcept {
    return b < a ? b : a;
}

template <class T>
constexpr T greater(T a, T b) noexcept {
    return a < b ? b : a;
}

template <class T>
constexpr T clamped(T value, T low, T high) noexcept {
    return lesser(greater(value, low), high);
}

template <class T>
constexpr T magnitude(T value) noexcept {
    return value < T{} ? -value : value;
}

/// IEEE 754 has it rounded correctly, so it is the same everywhere.
inline double square_root(double value) noexcept {
    return EVENSTEP_DETAIL_SQRT(value);
}

/// std::bit_cast for C++17. A constant expression from GCC 11, Clang 9 and MSVC 19.27.
template <class To, class From>
constexpr To bit_copy(const From& from) noexcept {
#ifdef EVENSTEP_DETAIL_HAS_BIT_CAST
    return __builtin_bit_cast(To, from);
#else
    To to{};
    std::memcpy(&to, &from, sizeof to);
    return to;
#endif
}

/// Halves go away from zero. `value` must fit.
constexpr std::int64_t nearest_integer(double value) noexcept {
    const auto whole = static_cast<std::int64_t>(value);
    const double rest = value - static_cast<double>(whole);
    return whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0);
}

} // namespace evenstep::detail

#endif

#include <cstdint>
#include <type_traits>

namespace evenstep {

/// The type of a parameter that takes a number. Pass a `float`, a `double` or an integer: they mix with no
/// warning. The value is always finite. NaN becomes 0, and a size above `limit` becomes `limit`.
class any_number {
public:
    /// Far above any game's values, and a product of three is still finite.
    static constexpr double limit = 1e100;

    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    constexpr any_number(const T& value) noexcept { // NOLINT(google-explicit-constructor)
        // It looks at the bits, because -ffast-math removes std::isnan and comparisons with infinity.
        constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;
        constexpr std::uint64_t infinity_bits = std::uint64_t{0x7FF} << 52U;
        const auto wide = static_cast<double>(value);
        const auto bits = detail::bit_copy<std::uint64_t>(wide);
        if ((bits & ~sign_bit) <= detail::bit_copy<std::uint64_t>(limit)) {
            value_ = wide;
        } else if ((bits & ~sign_bit) <= infinity_bits) {
            value_ = (bits & sign_bit) != 0 ? -limit : limit;
        } else {
            was_nan_ = true;
        }
    }

    [[nodiscard]] constexpr double value() const noexcept { return value_; }
    [[nodiscard]] constexpr double at_least_zero() const noexcept { return detail::greater(value_, 0.0); }

    /// Both ends are included. It is false for NaN.
    [[nodiscard]] constexpr bool within(double low, double high) const noexcept {
        return !was_nan_ && value_ >= low && value_ <= high;
    }

private:
    double value_ = 0;
    bool was_nan_ = false;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_CONFIG_ERROR_HPP
#define EVENSTEP_CONFIG_ERROR_HPP

// EVENSTEP_FAIL(message) runs when a constructor is given a bad setting, in every build type. To replace it,
// define it before any evenstep header, and in the same way in every file. It may throw. If it returns, the
// object gets its default settings.
#ifndef EVENSTEP_FAIL
#include <cstdio>
#include <cstdlib>
#define EVENSTEP_FAIL(message) (std::fprintf(stderr, "evenstep: %s\n", message), std::abort())
#endif

namespace evenstep {

/// The setting that was refused. Later releases may add to the end.
enum class config_error {
    none,
    rate,
    reference,
    max_steps,
    max_backlog,
    max_elapsed,
    min_scale,
    max_scale,
    speed,
    index,
    length,
    period,
    max_step,
    max_spin,
    time,
    step,
    refresh_rate,
    step_rate,
    max_skew,
};

/// A sentence that names the setting and its range.
[[nodiscard]] constexpr const char* to_string(config_error error) noexcept {
    switch (error) {
    case config_error::none:
        return "The settings are valid.";
    case config_error::rate:
        return "rate must be from 1/60 to 100000 a second, with both terms from 1 to 2147483647.";
    case config_error::reference:
        return "reference must be from 1/60 to 100000 a second, with both terms from 1 to 2147483647.";
    case config_error::max_steps:
        return "max_steps must be from 1 to 100000.";
    case config_error::max_backlog:
        return "max_backlog must be from 0 to 1000000 steps.";
    case config_error::max_elapsed:
        return "max_elapsed must be from 10 microseconds to 1 hour.";
    case config_error::min_scale:
        return "min_scale must be from 0 to max_scale.";
    case config_error::max_scale:
        return "max_scale must be at most 1000, and span from 10 microseconds to 1 hour at the reference "
               "rate.";
    case config_error::speed:
        return "speed must be from 0 to 1000.";
    case config_error::index:
        return "index must be from 0 to 2^62.";
    case config_error::length:
        return "length must not be negative, and a cooldown's must be above zero.";
    case config_error::period:
        return "period must be above zero, and a frequency's terms from 1 to 2147483647, at most 10^9 a "
               "second.";
    case config_error::max_step:
        return "max_step must be above zero.";
    case config_error::max_spin:
        return "max_spin must be from 0 to 100 milliseconds.";
    case config_error::time:
        return "time must not be negative.";
    case config_error::step:
        return "step must be the step that the stepper gave last, in the current frame.";
    case config_error::refresh_rate:
        return "refresh_rate must be from 1/60 to 100000 a second, with both terms from 1 to 2147483647.";
    case config_error::step_rate:
        return "step_rate must be from 1/60 to 100000 a second, with both terms from 1 to 2147483647.";
    case config_error::max_skew:
        return "max_skew must be from 0 to 0.25.";
    }
    return "The value is not a config_error.";
}

namespace detail {

/// Not constexpr, so that reaching it in a constant expression is a compile error.
inline void constructor_was_given_a_bad_setting([[maybe_unused]] const char* message) {
    EVENSTEP_FAIL(message);
}

/// Returns `valid`. If it is false, EVENSTEP_FAIL runs first.
constexpr bool fail_unless(bool valid, const char* sentence) {
    if (!valid) {
        constructor_was_given_a_bad_setting(sentence);
    }
    return valid;
}

/// Returns whether there is no error. If there is one, EVENSTEP_FAIL runs first.
constexpr bool fail_on_error(config_error error) {
    return fail_unless(error == config_error::none, to_string(error));
}

} // namespace detail
} // namespace evenstep

#endif

#ifndef EVENSTEP_VECTOR_TRAITS_HPP
#define EVENSTEP_VECTOR_TRAITS_HPP

namespace evenstep {

/// Tells the library how to take your vector type apart and put it together again.
///
/// Most types do not need it. A type works as it is if it has the operators `+`, `-` and `*` by a number, or
/// if its only members are `x`, `y`, and perhaps `z` and `w`. For any other type, write this before its first
/// use:
///
///     template <>
///     struct evenstep::vector_traits<colour> {
///         static std::array<float, 3> to_array(const colour& c) { return {c.red, c.green, c.blue}; }
///         static colour from_array(const std::array<float, 3>& a) { return {a[0], a[1], a[2]}; }
///     };
///
/// The motion functions then compute on these numbers, and do not call the type's own operators.
template <class T>
struct vector_traits {};

} // namespace evenstep

#endif

#ifndef EVENSTEP_VERSION_HPP
#define EVENSTEP_VERSION_HPP

// This is the one place that states the version. The build reads these three lines.
#define EVENSTEP_VERSION_MAJOR 1
#define EVENSTEP_VERSION_MINOR 1
#define EVENSTEP_VERSION_PATCH 0

/// For `#if`: 1.2.3 is 10203.
#define EVENSTEP_VERSION                                                                                     \
    (EVENSTEP_VERSION_MAJOR * 10000 + EVENSTEP_VERSION_MINOR * 100 + EVENSTEP_VERSION_PATCH)

#endif

#ifndef EVENSTEP_TIME_DURATION_HPP
#define EVENSTEP_TIME_DURATION_HPP

#ifndef EVENSTEP_DETAIL_TIME_ARITHMETIC_HPP
#define EVENSTEP_DETAIL_TIME_ARITHMETIC_HPP

#include <chrono>
#include <cstdint>

// Arithmetic on times that cannot overflow, and the tolerance at a boundary.
namespace evenstep::detail {

using std::chrono::nanoseconds;

inline constexpr std::int64_t ns_per_second = 1'000'000'000;
inline constexpr nanoseconds zero_time{0};
inline constexpr nanoseconds longest_time{INT64_MAX};

/// A boundary that is missed by no more than this counts as met. It covers a clock that counts in
/// microseconds, and nobody can see it.
inline constexpr nanoseconds tolerance{1000};

/// The tolerance, but no more than a thousandth of a short `length`.
constexpr nanoseconds tolerance_for(nanoseconds length) noexcept {
    return lesser(tolerance, length / 1000);
}

/// `time + span`, stopping at the ends of the range. `span` must not be negative.
constexpr nanoseconds saturating_add(nanoseconds time, nanoseconds span) noexcept {
    return time > longest_time - span ? longest_time : time + span;
}

/// How far `later` lies after `earlier`, saturating; zero if it does not.
constexpr nanoseconds span_between(nanoseconds earlier, nanoseconds later) noexcept {
    if (later <= earlier) {
        return zero_time;
    }
    const auto span = static_cast<std::uint64_t>(later.count()) - static_cast<std::uint64_t>(earlier.count());
    return nanoseconds{static_cast<std::int64_t>(lesser<std::uint64_t>(span, INT64_MAX))};
}

} // namespace evenstep::detail

#endif

#include <chrono>
#include <cstdint>
#include <ratio>
#include <type_traits>

namespace evenstep {

/// The type of every time in the library. It can hold 292 years, positive or negative.
using duration = std::chrono::nanoseconds;

namespace detail {

/// `count` units of `unit_ns`. The whole units are converted as integers, so a large count keeps its
/// fraction.
constexpr duration from_units(double count, std::int64_t unit_ns) noexcept {
    const double size = magnitude(count);
    duration time = longest_time;
    if (size < 9e18 && static_cast<std::int64_t>(size) <= INT64_MAX / unit_ns) {
        const auto whole = static_cast<std::int64_t>(size);
        const double rest_ns = (size - static_cast<double>(whole)) * static_cast<double>(unit_ns);
        time = saturating_add(duration{whole * unit_ns}, duration{nearest_integer(rest_ns)});
    }
    return count < 0 ? -time : time;
}

} // namespace detail

/// Rounds to the nearest nanosecond. A time that is too large becomes the longest duration, and NaN becomes
/// zero.
[[nodiscard]] constexpr duration from_seconds(any_number seconds) noexcept {
    return detail::from_units(seconds.value(), detail::ns_per_second);
}

/// Rounds to the nearest nanosecond. A time that is too large becomes the longest duration, and NaN becomes
/// zero.
[[nodiscard]] constexpr duration from_milliseconds(any_number milliseconds) noexcept {
    return detail::from_units(milliseconds.value(), 1'000'000);
}

/// Converts the reading of a counter that counts `per_second` times a second. It rounds down. It is exact for
/// counters up to 18 GHz, and within a nanosecond above that. A `per_second` of zero gives zero.
[[nodiscard]] constexpr duration from_counter(std::uint64_t count, std::uint64_t per_second) noexcept {
    constexpr auto billion = static_cast<std::uint64_t>(detail::ns_per_second);
    if (per_second == 0) {
        return detail::zero_time;
    }
    const std::uint64_t seconds = count / per_second;
    if (seconds > INT64_MAX / billion) {
        return detail::longest_time;
    }
    std::uint64_t rest = count % per_second;
    while (per_second > UINT64_MAX / billion) {
        per_second /= 2;
        rest /= 2;
    }
    return detail::saturating_add(duration{static_cast<std::int64_t>(seconds * billion)},
                                  duration{static_cast<std::int64_t>(rest * billion / per_second)});
}

template <class Real = double>
[[nodiscard]] constexpr Real to_seconds(duration time) noexcept {
    return static_cast<Real>(static_cast<double>(time.count()) / 1e9);
}

namespace detail {

/// Any std::chrono duration as a `duration`, saturating where duration_cast would overflow.
template <class Rep, class Period>
constexpr duration to_duration(std::chrono::duration<Rep, Period> time) noexcept {
    using unit_ns = std::ratio_divide<Period, std::nano>;
    if constexpr (std::is_same_v<decltype(time), duration>) {
        return time;
    } else if constexpr (std::is_floating_point_v<Rep>) {
        const double count = any_number{time.count()}.value();
        return from_units(count / static_cast<double>(unit_ns::den), unit_ns::num);
    } else {
        constexpr auto num = static_cast<std::uint64_t>(Period::num);
        const bool negative = time < time.zero();
        const auto bits = static_cast<std::uint64_t>(time.count());
        const std::uint64_t count = negative ? 0 - bits : bits;
        const duration size = count > UINT64_MAX / num
                                  ? longest_time
                                  : from_counter(count * num, static_cast<std::uint64_t>(Period::den));
        return negative ? -size : size;
    }
}

} // namespace detail
} // namespace evenstep

#endif

#ifndef EVENSTEP_TIME_FRAME_CLOCK_HPP
#define EVENSTEP_TIME_FRAME_CLOCK_HPP

#include <chrono>

namespace evenstep {

/// Turns timestamps into the time between frames, which is never negative. Call lap() once in each frame:
///
///     frame_clock frames;
///     const duration elapsed = frames.lap(); // or lap(now), with the host's timestamp
class frame_clock {
public:
    /// The time since the last lap. The first lap is zero, and so is a lap in which the timestamps go back.
    /// If they go back by up to 250 ms, the clock waits for them to catch up. If they go back further, it
    /// counts on from there.
    template <class Rep, class Period>
    constexpr duration lap(std::chrono::duration<Rep, Period> now) noexcept {
        const duration stamp = detail::to_duration(now);
        if (state_ == state::unstarted) {
            latest_ = stamp;
        } else if (state_ == state::restarted && stamp >= abandoned_) {
            // The step back was one bad reading, such as NaN. The way back up is not elapsed time.
            latest_ = abandoned_;
        } else if (stamp <= latest_) {
            restart_if_far_back(stamp);
            return detail::zero_time;
        }
        state_ = state::running;
        const duration elapsed = detail::span_between(latest_, stamp);
        latest_ = stamp;
        return elapsed;
    }

    template <class Clock, class Duration>
    constexpr duration lap(std::chrono::time_point<Clock, Duration> now) noexcept {
        return lap(now.time_since_epoch());
    }

    /// Reads `std::chrono::steady_clock`.
    duration lap() noexcept { return lap(std::chrono::steady_clock::now()); }

    /// Makes the next lap a first lap, as after loading a level.
    constexpr void reset() noexcept { *this = frame_clock{}; }

    /// The instant up to which the laps have counted, on the scale of the timestamps.
    [[nodiscard]] constexpr duration timestamp() const noexcept { return latest_; }

private:
    enum class state : unsigned char { running, unstarted, restarted };

    // Cores and drivers disagree by milliseconds. Waiting out more than this would show as a freeze.
    static constexpr duration longest_wait = std::chrono::milliseconds{250};

    constexpr void restart_if_far_back(duration stamp) noexcept {
        if (detail::span_between(stamp, latest_) > longest_wait) {
            abandoned_ = latest_;
            latest_ = stamp;
            state_ = state::restarted;
        }
    }

    duration latest_{};
    duration abandoned_{}; // where the clock stood before it restarted
    state state_ = state::unstarted;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_TIME_FRAME_GATE_HPP
#define EVENSTEP_TIME_FRAME_GATE_HPP

#ifndef EVENSTEP_DETAIL_CADENCE_HPP
#define EVENSTEP_DETAIL_CADENCE_HPP

#include <cstdint>

namespace evenstep::detail {

/// Cuts time into periods that need not be whole nanoseconds. At 60 Hz it gives 16666667, 16666666,
/// 16666667, ... so that every boundary is the nanosecond nearest to the true one, for ever.
class cadence {
public:
    /// `count` periods in every `total`. A period must be at least a nanosecond.
    constexpr explicit cadence(nanoseconds total, std::int64_t count = 1) noexcept
        : cadence{total.count() / count, total.count() % count, count} {}

    /// `period_ns` must be from 1 to 2^62.
    constexpr explicit cadence(double period_ns) noexcept
        : cadence{static_cast<std::int64_t>(period_ns), fine_parts_of(period_ns), fine_parts} {}

    /// The same periods, from period number `index`, which may be negative. `count` must be under 2^31.
    [[nodiscard]] constexpr cadence starting_at(std::int64_t index) const noexcept {
        const std::int64_t index_in_cycle = index % parts_per_ns_ + parts_per_ns_;
        cadence moved = *this;
        moved.carry_ = (parts_per_ns_ / 2 + index_in_cycle * part_) % parts_per_ns_ - parts_per_ns_;
        moved.pop();
        return moved;
    }

    /// The period rounded down.
    [[nodiscard]] constexpr nanoseconds shortest() const noexcept { return nanoseconds{whole_}; }

    [[nodiscard]] constexpr nanoseconds next() const noexcept { return next_; }

    /// Gives next() and moves past it.
    constexpr nanoseconds pop() noexcept {
        const nanoseconds passed = next_;
        next_ = nanoseconds{whole_};
        carry_ += part_;
        if (carry_ >= 0) {
            carry_ -= parts_per_ns_;
            ++next_;
        }
        return passed;
    }

    /// The length of the next `count` periods, which must fit 64 bits.
    [[nodiscard]] constexpr nanoseconds span(std::int64_t count) const noexcept {
        if (count <= 0) {
            return zero_time;
        }
        const std::int64_t more = count - 1;
        return next_ +
               nanoseconds{more * whole_ + more / parts_per_ns_ * part_ + parts_after(more) / parts_per_ns_};
    }

    /// Moves past as many whole periods as fit in `time`, takes them off it, and gives their number.
    constexpr std::int64_t pop_within(nanoseconds& time) noexcept {
        std::int64_t total = 0;
        while (time >= next()) {
            // Dividing by the period rounded up never overshoots, and each round at least halves the rest.
            const auto count = greater<std::int64_t>(time.count() / (whole_ + (part_ > 0 ? 1 : 0)), 1);
            time -= span(count);
            carry_ = parts_after(count - 1) % parts_per_ns_ - parts_per_ns_;
            pop();
            total += count;
        }
        return total;
    }

    [[nodiscard]] constexpr std::int64_t count_within(nanoseconds time) const noexcept {
        cadence copy = *this;
        return copy.pop_within(time);
    }

    [[nodiscard]] constexpr bool same_period(const cadence& other) const noexcept {
        return whole_ == other.whole_ && part_ == other.part_ && parts_per_ns_ == other.parts_per_ns_;
    }

private:
    static constexpr std::int32_t fine_parts = 1 << 30;

    static constexpr std::int64_t fine_parts_of(double ns) noexcept {
        return static_cast<std::int64_t>((ns - static_cast<double>(static_cast<std::int64_t>(ns))) *
                                         fine_parts);
    }

    constexpr cadence(std::int64_t whole, std::int64_t part, std::int64_t parts_per_ns) noexcept
        : whole_{whole}, part_{part}, parts_per_ns_{parts_per_ns}, carry_{parts_per_ns / 2 - parts_per_ns} {
        pop();
    }

    /// The parts left over after next_ and `more` periods, less those that whole cycles of them make up.
    [[nodiscard]] constexpr std::int64_t parts_after(std::int64_t more) const noexcept {
        return more % parts_per_ns_ * part_ + carry_ + parts_per_ns_;
    }

    nanoseconds next_{};
    // The period is whole_ + part_ / parts_per_ns_ nanoseconds.
    std::int64_t whole_;
    std::int64_t part_;
    std::int64_t parts_per_ns_;
    std::int64_t carry_; // the parts left over after next_, less a nanosecond: pop() compares with zero
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_EVEN_GAPS_HPP
#define EVENSTEP_TIME_DETAIL_EVEN_GAPS_HPP

#include <cstdint>

namespace evenstep::detail {

/// Finds how long a gate must stay closed to take every nth refresh. It answers with a time and not with a
/// count, because a host offers no frame for a refresh that the game has missed.
class even_gaps {
public:
    /// `lap` is the time since the host offered the last frame. `period` is the gate's.
    constexpr void add(nanoseconds lap, nanoseconds period) noexcept {
        if (lap == zero_time) {
            laps_until_trusted_ = memory;
            return;
        }
        laps_until_trusted_ = greater(laps_until_trusted_ - 1, 0);
        laps_in_mean_ = lesser(laps_in_mean_ + 1, memory);
        refresh_ += (lesser(lap, 2 * period) - refresh_) / laps_in_mean_;
        // A gap may be about 5% short. Between the two limits the last choice stays, so noise cannot flip it.
        nth_ = clamped(nth_, refreshes_to_cover(period * 94 / 100), refreshes_to_cover(period * 97 / 100));
    }

    /// False while the clock is too coarse to show each refresh.
    [[nodiscard]] constexpr bool is_possible() const noexcept { return laps_until_trusted_ == 0; }

    /// Half a refresh before the nth, where noise matters least. Missed refreshes make the mean too long, so
    /// the answer is also kept near the period.
    [[nodiscard]] constexpr nanoseconds time_to_stay_closed(nanoseconds period) const noexcept {
        if (nth_ == 1) {
            return zero_time;
        }
        return clamped(nth_ * refresh_ - refresh_ / 2, period * 88 / 100, period * 97 / 100);
    }

private:
    static constexpr int memory = 32; // laps

    [[nodiscard]] constexpr std::int64_t refreshes_to_cover(nanoseconds span) const noexcept {
        return (span + refresh_ - nanoseconds{1}) / refresh_;
    }

    nanoseconds refresh_{}; // the mean lap; above zero after the first
    std::int64_t nth_ = 1;
    int laps_in_mean_ = 0;
    int laps_until_trusted_ = 0;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_FREQUENCY_HPP
#define EVENSTEP_TIME_FREQUENCY_HPP

#include <cstdint>
#include <type_traits>

namespace evenstep {

/// An exact rate: `count` times in so many `seconds`. 59.94 Hz is `frequency{60000, 1001}`.
/// It can hold a bad rate, which each call that takes it refuses.
class frequency {
public:
    template <class Count, std::enable_if_t<std::is_integral_v<Count>, int> = 0>
    constexpr explicit frequency(Count count) noexcept : frequency{count, 1} {}

    template <class Count, class Seconds,
              std::enable_if_t<std::is_integral_v<Count> && std::is_integral_v<Seconds>, int> = 0>
    constexpr frequency(Count count, Seconds seconds) noexcept
        : count_{static_cast<std::int64_t>(count)}, seconds_{static_cast<std::int64_t>(seconds)} {}

    [[nodiscard]] constexpr std::int64_t count() const noexcept { return count_; }
    [[nodiscard]] constexpr std::int64_t seconds() const noexcept { return seconds_; }

    /// Whether both terms are from 1 to 2^31 - 1, so that their products fit 64 bits.
    [[nodiscard]] constexpr bool valid() const noexcept {
        return count_ >= 1 && count_ <= INT32_MAX && seconds_ >= 1 && seconds_ <= INT32_MAX;
    }

    /// The rate as a number. It is zero if the rate is not valid.
    [[nodiscard]] constexpr double hertz() const noexcept {
        return valid() ? static_cast<double>(count_) / static_cast<double>(seconds_) : 0.0;
    }

    /// It is rounded to the nearest nanosecond, so a sum of periods drifts. It is zero if the rate is not
    /// valid.
    [[nodiscard]] constexpr duration period() const noexcept {
        return duration{valid() ? (seconds_ * detail::ns_per_second + count_ / 2) / count_ : 0};
    }

    /// Rates are compared as ratios, so 120 in 2 seconds equals 60 in 1 second.
    [[nodiscard]] friend constexpr bool operator==(frequency a, frequency b) noexcept {
        return a.valid() && b.valid() ? a.count_ * b.seconds_ == b.count_ * a.seconds_
                                      : a.count_ == b.count_ && a.seconds_ == b.seconds_;
    }
    [[nodiscard]] friend constexpr bool operator!=(frequency a, frequency b) noexcept { return !(a == b); }

private:
    std::int64_t count_;
    std::int64_t seconds_;
};

namespace detail {

/// From once a minute to 100 kHz, where a period is still ten times the tolerance.
constexpr bool is_valid_loop_rate(frequency rate) noexcept {
    return rate.valid() && rate.seconds() <= 60 * rate.count() && rate.count() <= 100'000 * rate.seconds();
}

/// The periods of `rate`, which must be valid and at most 1 GHz.
constexpr cadence periods_of(frequency rate) noexcept {
    return cadence{duration{rate.seconds() * ns_per_second}, rate.count()};
}

} // namespace detail
} // namespace evenstep

#endif

#include <chrono>
#include <type_traits>

namespace evenstep {

struct gate_config {
    /// The most frames a second, on average.
    frequency rate{60};
    /// If false, the rate is exact, and the gaps between frames may differ by one refresh. If true, the gate
    /// takes every nth refresh, with the smallest n that gives at most about 5% more than `rate`.
    bool even_gaps = false;
};

[[nodiscard]] constexpr config_error validate(const gate_config& config) noexcept {
    return detail::is_valid_loop_rate(config.rate) ? config_error::none : config_error::rate;
}

/// A frame limiter for a host that must not block, such as a browser. Of the frames that the host offers, it
/// lets through the one that is nearest to each deadline.
///
///     evenstep::frame_gate gate{evenstep::frequency{30}};
///
///     void on_animation_frame(double milliseconds) {
///         if (gate.due(evenstep::from_milliseconds(milliseconds))) {
///             run_one_frame();
///         }
///     }
class frame_gate {
public:
    constexpr frame_gate() noexcept = default;
    constexpr explicit frame_gate(const gate_config& settings) { detail::fail_on_error(configure(settings)); }

    /// A gate from a rate alone.
    /// It is a template so that a rate in braces still means a config.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit frame_gate(Rate rate) : frame_gate(gate_config{rate}) {}

    /// Without this, `frame_gate gate({rate})` could mean a config or a copy.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    constexpr explicit frame_gate(const Rate (&rate)[1]) : frame_gate(rate[0]) {} // NOLINT(*-avoid-c-arrays)

    /// Whether to run this frame. Call it once for every frame that the host offers. The first frame is due.
    template <class Rep, class Period>
    [[nodiscard]] constexpr bool due(std::chrono::duration<Rep, Period> now) noexcept {
        const auto elapsed = detail::lesser<duration>(clock_.lap(now), std::chrono::hours{1});
        if (!started_) {
            started_ = true;
            return true;
        }
        waited_ += elapsed;
        even_gaps_.add(elapsed, periods_.next());
        return config_.even_gaps && even_gaps_.is_possible() ? take_nth_refresh()
                                                             : take_nearest_frame(elapsed);
    }

    template <class Clock, class Duration>
    [[nodiscard]] constexpr bool due(std::chrono::time_point<Clock, Duration> now) noexcept {
        return due(now.time_since_epoch());
    }

    [[nodiscard]] bool due() noexcept { return due(std::chrono::steady_clock::now()); }

    /// The next frame is due, and the deadlines start again from it.
    constexpr void reset() noexcept { *this = frame_gate{config_}; }

    /// The next deadline is one new period after the last deadline. A bad config changes nothing.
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
    /// The coarsest clocks in use tick every 15.6 to 16.7 ms.
    static constexpr duration coarsest_tick = std::chrono::milliseconds{17};

    constexpr bool take_nearest_frame(duration elapsed) noexcept {
        const duration offered = detail::lesser(elapsed, periods_.next());
        host_period_ = host_period_ > detail::zero_time ? (7 * host_period_ + offered) / 8 : offered;
        const duration tick = possible_tick_;
        possible_tick_ = elapsed > detail::zero_time ? detail::lesser(elapsed, coarsest_tick) : tick;

        // The nearest frame is at most half a frame early. Leaning an eighth towards the last choice keeps
        // noise from flipping it when a deadline lies midway between two frames.
        if (waited_ + host_period_ * (was_early_ ? 5 : 3) / 8 < periods_.next()) {
            return false;
        }
        waited_ -= periods_.pop();
        // A coarse clock reports a whole tick at once, and that must be made up to hold the rate. Anything
        // more is a stall, or a host that is slower than the rate.
        const duration most_late = periods_.next() * 3 / 4 + tick;
        if (waited_ > most_late) {
            waited_ = elapsed > 2 * coarsest_tick ? detail::zero_time : most_late;
        }
        was_early_ = waited_ < detail::zero_time;
        return true;
    }

    constexpr bool take_nth_refresh() noexcept {
        if (detail::greater(waited_, detail::zero_time) < even_gaps_.time_to_stay_closed(periods_.next())) {
            return false;
        }
        waited_ = detail::zero_time;
        return true;
    }

    gate_config config_;
    detail::cadence periods_ = detail::periods_of(config_.rate);
    frame_clock clock_;
    detail::even_gaps even_gaps_;
    duration waited_{};        // since the last deadline
    duration host_period_{};   // a running mean of the time between the frames that are offered
    duration possible_tick_{}; // of the clock, which gives no lap between zero and its tick
    bool was_early_ = false;
    bool started_ = false;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_TIME_FRAME_STATS_HPP
#define EVENSTEP_TIME_FRAME_STATS_HPP

#include <array>
#include <cstddef>
#include <cstdint>

namespace evenstep {

/// Figures over the last `Window` frames, for an on-screen counter or a graph:
///
///     stats.add(elapsed);
///     std::printf("%.0f fps\n", stats.fps());
///
/// add() is cheap, and each figure is computed when you ask for it. With no frames, every figure is zero. The
/// default window is four seconds at 60 Hz.
template <std::size_t Window = 240>
class frame_stats {
    static_assert(Window > 0, "frame_stats needs room for a frame");

public:
    /// Give it the frame times as they were measured, because smoothed ones hide hitches. A zero before the
    /// first frame is a clock's first lap, and is left out.
    constexpr void add(duration elapsed) noexcept {
        if (size_ == 0 && elapsed <= detail::zero_time) {
            return;
        }
        samples_[next_] = detail::greater(elapsed, detail::zero_time);
        next_ = (next_ + 1) % Window;
        size_ = detail::lesser(size_ + 1, Window);
    }

    constexpr void reset() noexcept {
        next_ = 0;
        size_ = 0;
    }

    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

    /// The samples for a graph, oldest first. Zero beyond size().
    [[nodiscard]] constexpr duration operator[](std::size_t position) const noexcept {
        return position < size_ ? samples_[(next_ + Window - size_ + position) % Window] : detail::zero_time;
    }

    [[nodiscard]] constexpr duration mean() const noexcept {
        return size_ > 0 ? over(detail::zero_time).sum / static_cast<std::int64_t>(size_) : detail::zero_time;
    }

    /// The number of frames divided by their total time. That is not the mean of each frame's rate.
    [[nodiscard]] constexpr double fps() const noexcept { return rate(size_, over(detail::zero_time).sum); }

    /// The frame time that `percent` of the frames do not exceed. 0 gives the quickest frame, 50 the median,
    /// and 100 the slowest.
    [[nodiscard]] constexpr duration percentile(any_number percent) const noexcept {
        const double above =
            (100 - detail::clamped(percent.value(), 0.0, 100.0)) * static_cast<double>(size_);
        // The small term keeps 99.9, which binary cannot hold, from being a frame off.
        const auto slower = static_cast<std::size_t>(above / 100 + 1e-9);
        return size_ > 0 ? nth_slowest(detail::lesser(slower + 1, size_)) : detail::zero_time;
    }

    /// The frame rate over the slowest hundredth of the frames, rounded up to a whole frame.
    [[nodiscard]] constexpr double one_percent_low() const noexcept {
        const std::size_t count = (size_ + 99) / 100;
        const duration quickest = nth_slowest(count);
        tally slowest = over(quickest);
        for (; slowest.count < count; ++slowest.count) {
            slowest.sum = detail::saturating_add(slowest.sum, quickest);
        }
        return rate(count, slowest.sum);
    }

    /// How many frames took over `factor` times the median. 1.5 lies between a good frame and a missed
    /// refresh.
    [[nodiscard]] constexpr std::size_t hitches(any_number factor = 1.5) const noexcept {
        return over(from_seconds(to_seconds(percentile(50)) * factor.at_least_zero())).count;
    }

private:
    struct tally {
        std::size_t count = 0;
        duration sum{};
    };

    static constexpr double rate(std::size_t count, duration total) noexcept {
        return total > detail::zero_time ? static_cast<double>(count) / to_seconds(total) : 0;
    }

    [[nodiscard]] constexpr tally over(duration limit) const noexcept {
        tally found;
        for (std::size_t i = 0; i < size_; ++i) {
            if (samples_[i] > limit) {
                found = {found.count + 1, detail::saturating_add(found.sum, samples_[i])};
            }
        }
        return found;
    }

    /// Counts from 1. It bisects the time, so the samples need no sorted copy.
    [[nodiscard]] constexpr duration nth_slowest(std::size_t n) const noexcept {
        duration low{};
        duration high = over(detail::zero_time).sum;
        while (low < high) {
            const duration middle = low + (high - low) / 2;
            if (over(middle).count < n) {
                high = middle;
            } else {
                low = middle + duration{1};
            }
        }
        return low;
    }

    std::array<duration, Window> samples_{}; // a ring
    std::size_t next_ = 0;
    std::size_t size_ = 0;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_TIME_SMOOTH_CLOCK_HPP
#define EVENSTEP_TIME_SMOOTH_CLOCK_HPP

#ifndef EVENSTEP_TIME_DETAIL_LAP_SMOOTHER_HPP
#define EVENSTEP_TIME_DETAIL_LAP_SMOOTHER_HPP

#ifndef EVENSTEP_TIME_DETAIL_FILTER_ARITHMETIC_HPP
#define EVENSTEP_TIME_DETAIL_FILTER_ARITHMETIC_HPP

#include <cstdint>

namespace evenstep::detail {

/// The same as magnitude(), but for the sign of zero. It takes half the instructions.
constexpr double absolute(double value) noexcept {
    return greater(value, -value);
}

/// The whole number nearest to `periods`, which must be above -0.5 and fit 64 bits.
constexpr double nearest_count(double periods) noexcept {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): either neighbour serves at a half
    return static_cast<double>(static_cast<std::int64_t>(periods + 0.5));
}

/// Moves `mean` the fraction `weight` of the way to `value`.
constexpr void add_to_mean(double& mean, double value, double weight) noexcept {
    // Without this, a mean of zeros would sink into the subnormal numbers, which are slow on many CPUs.
    constexpr double trace = 1e-20;
    mean += (value + trace - mean) * weight;
}

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP
#define EVENSTEP_TIME_DETAIL_FRAME_GRID_HPP

#ifndef EVENSTEP_TIME_DETAIL_RECENT_LAPS_HPP
#define EVENSTEP_TIME_DETAIL_RECENT_LAPS_HPP

namespace evenstep::detail {

/// A difference up to this, in nanoseconds, is a clock's rounding and not noise.
inline constexpr double clock_rounding = static_cast<double>(tolerance.count());

/// Displays refresh at up to 480 Hz. A finer pattern in the laps, such as a tick of 2 ms, is the clock's.
inline constexpr double shortest_refresh = 2.05e6;

/// The last three laps as measured, in nanoseconds.
struct recent_laps {
    double latest = 0;
    double previous = 0;
    double before_previous = 0;
};

} // namespace evenstep::detail

#endif

#include <cstdint>

namespace evenstep::detail {

/// What is known of the display and the clock, in nanoseconds. Zero stands for unknown.
struct host_facts {
    /// Each frame lasts a whole number of these.
    double refresh = 0;
    /// The clock counts in these.
    double tick = 0;
    /// Whether large jumps between laps may yet turn out to be refreshes.
    bool jumps_may_be_real = false;
};

/// Fits an even grid to noisy readings, by least squares. The grid has a line for each refresh if the refresh
/// period is known, and else one for each frame. Its memory grows while the grid fits and shrinks while it
/// does not. All times are nanoseconds.
class frame_grid {
public:
    /// No reading is taken to be further than this off the grid. With the noise on top, drift stays under
    /// one 60 Hz step.
    static constexpr double widest_error = 13.5e6;

    /// Gives the best guess at the true length of the latest lap.
    constexpr double add(const recent_laps& laps, const host_facts& host) noexcept {
        const double measured = laps.latest;
        tick_ = host.tick;
        set_lines(host.refresh);
        if (memory_ < 1 || has_calmed_down(laps)) {
            return start_over(measured);
        }
        // Upsets that come often, and are no refreshes, are the noise of a very rough clock.
        const bool rough_clock = upsets_ > frequent_upsets && !host.jumps_may_be_real;
        set_count(on_refreshes_ ? refreshes_in(measured) : rough_clock ? 1 : frames_in(measured));

        const double expected = count_ * period_;
        const double error = residual_ + measured - expected;
        const bool outlier = absolute(error) > outlier_limit();
        const bool hitch = outlier && absolute(error) > hitch_limit();
        const bool upset = hitch || (!on_refreshes_ && absolute(count_change_) > 0);
        add_to_mean(upsets_, upset ? 1.0 : 0.0, noise_weight);
        if (hitch && !rough_clock) {
            const double without_hitch = add_hitch(measured, error > 0 ? 1 : -1);
            return host.jumps_may_be_real ? measured : without_hitch;
        }
        hitch_sign_ = 0;
        const bool limited = outlier && !hitch && memory_ >= settled_memory;
        return expected +
               correct_by(error, limited ? clamped(error, -outlier_limit(), outlier_limit()) : error);
    }

    /// The next frame lies wherever it lies, as after a stall. The period is kept.
    constexpr void forget_phase() noexcept { residual_ = 0; }

    /// How far the last reading lay after the grid.
    [[nodiscard]] constexpr double residual() const noexcept { return residual_; }

    /// How much longer the last frame was than the one before it, in whole lines of the grid.
    [[nodiscard]] constexpr double counted_change() const noexcept { return count_change_ * period_; }

    /// An error up to this is ordinary noise.
    [[nodiscard]] constexpr double outlier_limit() const noexcept {
        return gate * noise_ + tick_ / 2 + clock_rounding;
    }

    /// The most that noise can explain. Zero for a clock that shows none.
    [[nodiscard]] constexpr double largest_error() const noexcept {
        return clamped(spike_size * (noise_ - clock_rounding), 0.0, widest_error);
    }

private:
    /// Real noise is spiky, and a reading can be off by tens of times the mean. So noise of 0.1 ms already
    /// allows the widest error, and only a clock that is all but clean is held closer.
    static constexpr double spike_size = 128;
    /// An error over this many times the mean is an outlier, and counts as only that much.
    static constexpr double gate = 3;
    /// Noise that is not spiky stays within this many times its mean.
    static constexpr double noise_reach = 8;
    /// With a shorter memory, in frames, the grid is too rough to judge outliers by.
    static constexpr double settled_memory = 16;
    /// A refresh period that is handed in is worth this much memory.
    static constexpr double given_memory = 8;
    /// The weights of one frame in the running means of the errors' size and of the errors themselves.
    static constexpr double noise_weight = 1.0 / 32;
    static constexpr double bias_weight = 1.0 / 12;
    /// Random errors leave a bias of about a quarter of their size. Over this fraction, the rate has changed.
    static constexpr double misfit = 0.5;
    /// What is left of the memory after a frame of misfit. Five such frames halve it.
    static constexpr double forgetting = 7.0 / 8;
    /// A grid with this much memory or less moves the game with it at once, because the rate is on the move.
    /// With more, its corrections are mostly noise, and pass in proportion.
    static constexpr double moving_memory = 3;
    /// If so many laps in a row differ by this many times less than the noise, the noise has ended.
    static constexpr int calm_spell = 12;
    static constexpr double calm_ratio = 4;
    /// As a fraction of the recent frames.
    static constexpr double frequent_upsets = 0.2;

    /// Changes between a line for each refresh and a line for each frame.
    constexpr void set_lines(double refresh) noexcept {
        if (refresh <= 0) {
            if (on_refreshes_) {
                const double parts = greater(nearest_count(usual_count_), 1.0);
                period_ *= parts;
                count_ = nearest_count(count_ / parts);
            }
        } else if (!on_refreshes_ || absolute(period_ - refresh) * usual_count_ > refresh / 10) {
            const double parts = greater(nearest_count(period_ / refresh), 1.0);
            const bool fits = memory_ > settled_memory && noise_reach * noise_ < refresh &&
                              absolute(period_ - parts * refresh) < refresh / 32;
            if (fits) {
                period_ /= parts;
                count_ *= parts;
            } else {
                start_over(refresh);
                memory_ = given_memory;
            }
            usual_count_ = fits ? parts : 1;
        }
        on_refreshes_ = refresh > 0;
    }

    /// After a bad spell, it is quicker to start over than to forget.
    constexpr bool has_calmed_down(const recent_laps& laps) noexcept {
        const bool calm = absolute(laps.latest - laps.previous) * calm_ratio < noise_ - tick_;
        calm_laps_ = calm && calm_laps_ < calm_spell ? calm_laps_ + 1 : 0;
        return calm_laps_ == calm_spell;
    }

    constexpr void set_count(double count) noexcept {
        count_change_ = count - count_;
        count_ = count;
        if (on_refreshes_) {
            add_to_mean(usual_count_, count, bias_weight);
        }
    }

    constexpr double start_over(double period) noexcept {
        period_ = period;
        residual_ = 0;
        bias_ = 0;
        count_ = 1;
        memory_ = period > 0 ? 1 : 0;
        return period;
    }

    /// A reading can be late by any amount, but early only by the noise. So this rounds down more than up.
    [[nodiscard]] constexpr double refreshes_in(double measured) const noexcept {
        const double periods = (residual_ + measured) / period_;
        const double earliness = clamped(noise_reach * noise_ / period_, 0.25, 0.5);
        return periods < 0.5 ? 0 : greater(nearest_count(periods + earliness - 0.5), 1.0);
    }

    /// One, unless the frame went from the grid to the grid and missed lines on the way. Zero takes back a
    /// miss that was only a late reading.
    [[nodiscard]] constexpr double frames_in(double measured) const noexcept {
        const double reached = residual_ + measured;
        if (2 * absolute(reached - period_) <= period_ || memory_ < settled_memory ||
            noise_reach * (noise_ + clock_rounding) >= period_ || tick_ >= shortest_refresh ||
            absolute(residual_) > outlier_limit()) {
            return 1;
        }
        const double count = nearest_count(reached / period_);
        const bool on_grid = absolute(reached - count * period_) < outlier_limit();
        return on_grid && (count > 0 || count_ > 1) ? count : 1;
    }

    /// Before the noise is known, any error that is too small for a refresh is taken for noise.
    [[nodiscard]] constexpr double hitch_limit() const noexcept {
        const double least = memory_ < settled_memory ? shortest_refresh : 0;
        return greater(greater(largest_error(), least), 1.5 * tick_);
    }

    /// One hitch says nothing about the rate. Two alike in a row are a new rate.
    constexpr double add_hitch(double measured, int sign) noexcept {
        const bool new_rate = sign == hitch_sign_ && !on_refreshes_;
        hitch_sign_ = sign;
        forget_phase();
        return new_rate ? start_over(measured) : count_ * period_;
    }

    /// Moves the grid towards a reading that lay `error` after it, as if by `counted`. Gives what that adds
    /// to this frame.
    constexpr double correct_by(double error, double counted) noexcept {
        memory_ += 1;
        add_to_mean(noise_, absolute(counted), 1 / lesser(memory_, 1 / noise_weight));
        add_to_mean(bias_, counted, bias_weight);
        // A coarse clock's errors can lean one way for long, by up to half a tick.
        if (absolute(bias_) > misfit * greater(noise_, tick_) + clock_rounding) {
            memory_ *= forgetting;
        }
        // The gains of a least-squares line through memory_ + 1 points.
        const double frame_change = counted * 6 / ((memory_ + 1) * (memory_ + 2));
        const double phase_change = frame_change * (2 * memory_ + 1) / 3;
        period_ += on_refreshes_ ? frame_change / greater(count_, 1.0) : frame_change;
        residual_ = error - phase_change;
        return frame_change + phase_change * lesser(moving_memory / memory_, 1.0);
    }

    double period_ = 0;
    double residual_ = 0;
    double noise_ = 0;  // the mean size of an error
    double bias_ = 0;   // the mean error
    double memory_ = 0; // frames
    double tick_ = 0;
    double count_ = 1;       // the lines that the last frame passed
    double usual_count_ = 1; // their mean, while the lines are refreshes
    double count_change_ = 0;
    double upsets_ = 0; // the fraction of frames that are hitches or change the count
    int calm_laps_ = 0;
    int hitch_sign_ = 0;
    bool on_refreshes_ = false;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_GRID_TRUST_HPP
#define EVENSTEP_TIME_DETAIL_GRID_TRUST_HPP

namespace evenstep::detail {

/// Judges whether the frames lie on a grid at all. Noise makes neighbouring laps differ, so that roughness is
/// a limit on the noise. A grid that disagrees with the clock by more is removing real changes, as on a
/// variable-refresh display. All times are nanoseconds.
class grid_trust {
public:
    /// `change` is the part of the difference between the last two laps that is no whole refresh.
    constexpr void add(double change, double disagreement, double tick) noexcept {
        add_to_mean(roughness_, absolute(change), roughness_weight);
        // Each frame gives a vote from 0 to 1, so that the wildest frames are outvoted as soon as any others.
        const double noise = greater(roughness_, tick) + clock_rounding;
        add_to_mean(doubt_, disagreement / (disagreement + noise), vote_weight);
    }

    /// From 1, to follow the grid, down to 0, to follow the clock.
    [[nodiscard]] constexpr double weight() const noexcept {
        return doubt_ <= first_doubt ? 1 : greater((full_doubt - doubt_) / (full_doubt - first_doubt), 0.0);
    }

private:
    static constexpr double roughness_weight = 1.0 / 16;
    static constexpr double vote_weight = 1.0 / 32;
    /// Pure noise gives a doubt of about 0.45, and a rate that wanders at random gives about 0.77.
    static constexpr double first_doubt = 0.58;
    static constexpr double full_doubt = 0.7;

    double roughness_ = 0;
    double doubt_ = 0;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_REFRESH_FINDER_HPP
#define EVENSTEP_TIME_DETAIL_REFRESH_FINDER_HPP

namespace evenstep::detail {

/// Finds out whether laps differ by whole refreshes, as when a game misses some or is capped below the
/// display's rate. A jump from one lap to the next suggests a refresh period. Later jumps are evidence for
/// it if they land on its multiples, and against it if they do not. It sees only the measured laps, so no
/// mistake of the filter can mislead it. Times are nanoseconds, and a misfit is a fraction of the period.
class refresh_finder {
public:
    constexpr void add(const recent_laps& laps) noexcept {
        const double jump = absolute(laps.latest - laps.previous);
        const bool in_turn =
            jump > shortest_refresh / 2 && absolute(laps.latest - laps.before_previous) < jump / 2;
        add_to_mean(alternation_, in_turn ? 1.0 : 0.0, alternation_weight);
        const double misfit = period_ > 0 ? fit(laps.latest) : 0.5;
        const bool changes_count = 2 * jump > period_ && misfit < 0.25;
        even_laps_ = changes_count ? 0 : lesser(even_laps_ + 1, even_spell);
        if (jump > smallest_jump) {
            judge_jump(laps, jump, misfit);
        } else {
            evidence_ -= evidence_decay;
        }
        if (found_ && (evidence_ < 0 || misfit_ > misfit_to_leave)) {
            found_ = false;
            evidence_ = lesser(evidence_, enough_evidence);
        }
    }

    /// The refresh period, or zero if the laps have not lately differed by whole refreshes.
    [[nodiscard]] constexpr double period() const noexcept {
        return found_ && even_laps_ < even_spell ? period_ : 0;
    }

    /// Whether a period has some evidence, but is not accepted yet.
    [[nodiscard]] constexpr bool may_explain_jumps() const noexcept {
        return !found_ && evidence_ > some_evidence;
    }

private:
    /// A jump of one refresh can measure less than that, because of noise.
    static constexpr double smallest_jump = 0.75 * shortest_refresh;
    /// Random laps have a mean misfit of 1/4. A period must do clearly better.
    static constexpr double widest_misfit = 1.0 / 6;
    /// Many games read the clock early and late in turn, and are shown evenly. Such laps must fit closely.
    static constexpr double widest_alternating_misfit = 1.0 / 12;
    static constexpr double misfit_to_leave = 1.0 / 5;
    /// A jump that fits exactly adds 1 to the evidence.
    static constexpr double some_evidence = 0.25;
    static constexpr double enough_evidence = 3.5;
    static constexpr double most_evidence = 12;
    static constexpr double most_against = 2;
    static constexpr double late_reading_against = 1.5;
    /// For each lap with no jump, so that a period is given up when the frames have long been even.
    static constexpr double evidence_decay = 1.0 / 128;
    /// After so many even laps, the period rests until the next jump. The rate may have changed unseen.
    static constexpr int even_spell = 16;
    /// The weights of one lap in the running means.
    static constexpr double period_weight = 1.0 / 16;
    static constexpr double misfit_weight = 1.0 / 32;
    static constexpr double alternation_weight = 1.0 / 16;

    /// Gives the distance from `lap` to a multiple of the period, and refines the period if that is small.
    constexpr double fit(double lap) noexcept {
        const double periods = lap / period_;
        const double count = greater(nearest_count(periods), 1.0);
        const double misfit = lesser(absolute(periods - count), 0.5);
        add_to_mean(misfit_, misfit, misfit_weight);
        if (misfit < 0.25) {
            period_ = greater(period_ + (lap / count - period_) * period_weight, shortest_refresh);
        }
        return misfit;
    }

    constexpr void judge_jump(const recent_laps& laps, double jump, double misfit) noexcept {
        if (period_ > 0) {
            const bool alternates = alternation_ >= 0.5;
            const double pair = laps.latest + laps.previous;
            // The more refreshes a frame spans, the more easily some period fits by chance.
            const double allowed =
                lesser(alternates ? widest_alternating_misfit : widest_misfit, period_ / pair);
            // A late reading makes one lap long, and the next short by as much.
            const bool late_reading = jump > 1.5 * period_ &&
                                      (alternates || absolute(pair - 2 * laps.before_previous) < period_ / 2);
            const double gain =
                late_reading ? -late_reading_against : greater(1 - misfit / allowed, -most_against);
            // A jump that is too small to be a refresh can only count against.
            evidence_ = lesser(evidence_ + (2 * jump > period_ ? gain : lesser(gain, 0.0)), most_evidence);
            found_ = found_ || (evidence_ > enough_evidence && misfit_ < allowed);
        }
        if (period_ <= 0 || evidence_ < 0) {
            suggest_period(laps, jump);
        }
    }

    /// Takes the two laps for n and n + 1 refreshes. If the jump is too large for that, the shorter is one.
    constexpr void suggest_period(const recent_laps& laps, double jump) noexcept {
        const double shorter = lesser(laps.latest, laps.previous);
        const double period = shorter < 0.75 * jump
                                  ? shorter
                                  : (laps.latest + laps.previous) / (2 * nearest_count(shorter / jump) + 1);
        period_ = period >= shortest_refresh ? period : 0;
        misfit_ = misfit_to_leave;
        evidence_ = 0;
        found_ = false;
    }

    double period_ = 0; // the one on trial; zero for none
    double misfit_ = 0; // the mean over all laps
    double evidence_ = 0;
    double alternation_ = 0; // the fraction of laps that are long and short in turn
    int even_laps_ = 0;      // since the last jump that fitted
    bool found_ = false;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_TICK_FINDER_HPP
#define EVENSTEP_TIME_DETAIL_TICK_FINDER_HPP

namespace evenstep::detail {

/// Finds the tick of a coarse clock. Its laps change by one tick and then change back by exactly as much, and
/// they never change by less. All times are nanoseconds.
class tick_finder {
public:
    constexpr void add(const recent_laps& laps) noexcept {
        const double change = laps.latest - laps.previous;
        const double size = absolute(change);
        if (possible_tick_ > 0 && !fits(laps.latest, size)) {
            possible_tick_ = 0;
            tick_ = 0;
        }
        if (size <= exactness) {
            return;
        }
        if (absolute(change + last_change_) <= exactness) {
            possible_tick_ = possible_tick_ > 0 ? possible_tick_ : size;
            const bool certain = possible_tick_ < shortest_refresh || lesser(laps.latest, laps.previous) <= 0;
            tick_ = certain ? possible_tick_ : 0;
        }
        last_change_ = change;
    }

    /// Zero if there is none. It may also be the refresh period of a display with an exact clock.
    [[nodiscard]] constexpr double possible_tick() const noexcept { return possible_tick_; }

    /// The tick, if no display could have made it: it is too short, or it gives laps of zero. Else zero.
    [[nodiscard]] constexpr double tick() const noexcept { return tick_; }

private:
    static constexpr double exactness = 2 * clock_rounding;

    /// A lap spans too many of a short tick to show whether it is a whole number of them.
    [[nodiscard]] constexpr bool fits(double lap, double change) const noexcept {
        if (change > exactness && change < possible_tick_ - exactness) {
            return false;
        }
        const double ticks = lap / possible_tick_;
        return possible_tick_ < shortest_refresh || absolute(ticks - nearest_count(ticks)) < 1.0 / 64;
    }

    double possible_tick_ = 0;
    double tick_ = 0;
    double last_change_ = 0;
};

} // namespace evenstep::detail

#endif

#include <chrono>
#include <cstdint>

namespace evenstep::detail {

/// Turns measured laps into smoothed ones, and keeps the difference as a debt. For each lap it finds out what
/// it can about the host, fits a grid, decides how far to trust the grid, and repays a little of the debt.
class lap_smoother {
public:
    static constexpr duration max_debt{static_cast<std::int64_t>(frame_grid::widest_error)};

    /// `revise(facts, laps, possible_tick)` may change the host_facts that the laps alone suggest.
    template <class Revise>
    constexpr duration smooth(duration raw, Revise&& revise) noexcept {
        raw_ = raw;
        if (raw > stall) {
            return pass_stall();
        }
        const auto lap = static_cast<double>(raw.count());
        if (!started_ && raw == zero_time) {
            return zero_time; // a clock's first lap is no frame
        }
        laps_ = started_ ? recent_laps{lap, laps_.latest, laps_.previous} : recent_laps{lap, lap, lap};
        started_ = true;
        refreshes_.add(laps_);
        ticks_.add(laps_);
        host_facts host{refreshes_.period(), ticks_.tick(), refreshes_.may_explain_jumps()};
        revise(host, laps_, ticks_.possible_tick());
        return settle(best_guess(host));
    }

    constexpr duration smooth(duration raw) noexcept {
        return smooth(raw, [](const host_facts&, const recent_laps&, double) {});
    }

    /// The instant up to which the smoothed laps have counted, if the measured ones have reached `measured`.
    [[nodiscard]] constexpr duration timestamp(duration measured) const noexcept {
        return shifted(measured, -debt_);
    }

    [[nodiscard]] constexpr duration raw() const noexcept { return raw_; }

private:
    /// Under ten frames a second there is no motion left to smooth.
    static constexpr duration stall = std::chrono::milliseconds{100};
    /// The fraction of its lag that a frame makes up. The largest lag changes a frame by only 0.03 ms.
    static constexpr double repayment = 1.0 / 512;
    /// Recordings of games gain from a little smoothing even where the laps seem to vary for real. So a grid
    /// with no trust still moves a lap by up to this fraction, if it disagrees by `clear_correction` or more.
    static constexpr double least_smoothing = 1.0 / 128;
    static constexpr double clear_correction = 1e6;

    struct guess {
        double lap = 0;
        double lateness = 0; // of the reading
    };

    /// `time + offset`, saturating.
    static constexpr duration shifted(duration time, duration offset) noexcept {
        return offset >= zero_time ? saturating_add(time, offset)
                                   : greater(time, duration{INT64_MIN} - offset) + offset;
    }

    constexpr duration pass_stall() noexcept {
        const duration elapsed = shifted(raw_, debt_);
        debt_ = zero_time;
        grid_.forget_phase();
        return elapsed;
    }

    constexpr guess best_guess(const host_facts& host) noexcept {
        const double lap = laps_.latest;
        const double correction = grid_.add(laps_, host) - lap;
        trust_.add(lap - laps_.previous - grid_.counted_change(),
                   absolute(correction) + absolute(grid_.residual()), host.tick);
        const double weight = trust_.weight();
        if (weight >= 1) {
            return {lap + correction, grid_.residual()};
        }
        const double least = lap * least_smoothing * clamped(correction / clear_correction, -1.0, 1.0);
        return {lap + weight * correction + (1 - weight) * least, weight * grid_.residual()};
    }

    /// Gives out the guess and a repayment, as far as the limit on the debt allows.
    constexpr duration settle(const guess& best) noexcept {
        const duration owed = debt_ + raw_;
        // The lag is measured to the grid, not to the reading, so that repaying it lets no noise back in.
        const double lag = static_cast<double>(owed.count()) - best.lap - best.lateness;
        // A lag within the noise is left alone. Chasing it would carry frames across a step's boundary and
        // back.
        const double excess = lag - clamped(lag, -grid_.outlier_limit(), grid_.outlier_limit());
        const duration wanted{nearest_integer(best.lap + excess * repayment)};
        const duration room{static_cast<std::int64_t>(grid_.largest_error())};
        // A debt from a noisier time may not grow, but it is not called in at once either.
        const duration debt = clamped(owed - wanted, lesser(-room, debt_), greater(room, debt_));
        const duration elapsed = greater(owed - debt, zero_time);
        debt_ = owed - elapsed;
        return elapsed;
    }

    recent_laps laps_;
    refresh_finder refreshes_;
    tick_finder ticks_;
    frame_grid grid_;
    grid_trust trust_;
    duration raw_{};
    duration debt_{}; // measured, but not given out yet; below zero when ahead
    bool started_ = false;
};

} // namespace evenstep::detail

#endif

#include <chrono>

namespace evenstep {

/// A frame_clock that takes the measuring noise out of the laps, so that motion does not judder and steps
/// come evenly. It needs no settings: it finds the frame rate by itself, and follows a change.
///
///     evenstep::smooth_clock frames;
///     for (const auto step : stepper.advance(frames.lap())) { ... } // in each frame
///
/// Missed refreshes are passed on at once. Time that it holds back or gives early is kept as a debt and
/// repaid, so it never drifts.
class smooth_clock {
public:
    /// The sum of the laps is never further than this from the sum of frame_clock's. It is 13.5 ms.
    static constexpr duration max_offset = detail::lap_smoother::max_debt;

    /// The smoothed time since the last lap. It is never negative, and it is zero for the first lap. A frame
    /// over 100 ms is a stall: it is passed on whole, together with the debt.
    template <class Rep, class Period>
    constexpr duration lap(std::chrono::duration<Rep, Period> now) noexcept {
        return smoother_.smooth(clock_.lap(now));
    }

    template <class Clock, class Duration>
    constexpr duration lap(std::chrono::time_point<Clock, Duration> now) noexcept {
        return lap(now.time_since_epoch());
    }

    /// Reads std::chrono::steady_clock.
    duration lap() noexcept { return lap(std::chrono::steady_clock::now()); }

    /// Makes the next lap a first lap, as after loading a level.
    constexpr void reset() noexcept { *this = smooth_clock{}; }

    /// The instant up to which the laps have counted, on the scale of the timestamps.
    [[nodiscard]] constexpr duration timestamp() const noexcept {
        return smoother_.timestamp(clock_.timestamp());
    }

    /// The last lap as measured, for frame_stats.
    [[nodiscard]] constexpr duration raw() const noexcept { return smoother_.raw(); }

private:
    frame_clock clock_;
    detail::lap_smoother smoother_;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_TIME_VSYNC_CLOCK_HPP
#define EVENSTEP_TIME_VSYNC_CLOCK_HPP

#ifndef EVENSTEP_TIME_DETAIL_LOCKED_LAPS_HPP
#define EVENSTEP_TIME_DETAIL_LOCKED_LAPS_HPP

#include <cstdint>

namespace evenstep::detail {

/// Gives each refresh the same game time: a whole number of steps, or a step over a whole number. The laps
/// add up to the stepper's own boundaries, to the nanosecond, so the two never slip apart.
class locked_laps {
public:
    /// Takes the ratio that is nearest to the one between the two rates, which must be valid.
    constexpr locked_laps(frequency refresh_rate, frequency step_rate) noexcept
        : steps_per_refresh_{whole_ratio(step_rate, refresh_rate)}, refreshes_per_step_{whole_ratio(
                                                                        refresh_rate, step_rate)},
          parts_{duration{step_rate.seconds() * ns_per_second}, step_rate.count() * refreshes_per_step_},
          period_{1e9 / step_rate.hertz() * static_cast<double>(steps_per_refresh_) /
                  static_cast<double>(refreshes_per_step_)} {}

    /// The game time of one refresh, in nanoseconds.
    [[nodiscard]] constexpr double period() const noexcept { return period_; }

    /// The game time of the next so many refreshes.
    constexpr duration take(std::int64_t refreshes) noexcept {
        const duration elapsed = parts_.span(refreshes * steps_per_refresh_);
        duration rest = elapsed;
        parts_.pop_within(rest);
        return elapsed;
    }

private:
    /// The upper limit keeps the cadence's products within 64 bits.
    static constexpr std::int64_t whole_ratio(frequency a, frequency b) noexcept {
        return clamped<std::int64_t>(nearest_integer(a.hertz() / b.hertz()), 1, 1000);
    }

    std::int64_t steps_per_refresh_; // one of these two is 1
    std::int64_t refreshes_per_step_;
    cadence parts_; // a step or a refresh, whichever is shorter
    double period_;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_REFRESH_METER_HPP
#define EVENSTEP_TIME_DETAIL_REFRESH_METER_HPP

namespace evenstep::detail {

/// Measures the true refresh period from smoothed laps, and tells whether they are whole refreshes at about
/// the rate that the host reports. It believes the host until the laps disagree. Times are nanoseconds.
class refresh_meter {
public:
    /// The host may be 1% off. The rest is room for the error of measuring.
    static constexpr double widest_rate_error = 1.0 / 64;

    constexpr explicit refresh_meter(double reported_period) noexcept
        : reported_{reported_period}, period_{reported_period} {}

    constexpr void add(double lap) noexcept {
        const double count = nearest_count(lap / period_);
        const double distance = count > 0 ? absolute(lap / period_ - count) : 1;
        const double misfit = lesser(distance, outlier);
        add_to_mean(misfit_, misfit, misfit_weight);
        far_laps_ = distance < far_off ? 0 : lesser(far_laps_ + 1, far_laps_to_leave);
        if (misfit < outlier) {
            memory_ = lesser(memory_ + 1, longest_memory);
            add_to_mean(period_, lap / count, 1 / memory_);
        }
        const bool other_rate = absolute(period_ - reported_) > widest_rate_error * reported_;
        if (other_rate || misfit_ > misfit_to_leave || far_laps_ == far_laps_to_leave) {
            period_ = reported_;
            memory_ = first_memory;
            misfit_ = greater(misfit_, misfit_to_leave);
            fits_ = false;
        } else if (misfit_ < misfit_to_return) {
            fits_ = true;
        }
    }

    [[nodiscard]] constexpr bool fits() const noexcept { return fits_; }
    [[nodiscard]] constexpr double period() const noexcept { return period_; }

private:
    /// A misfit is in periods. A lap that is further than this from a whole number counts as only this far.
    static constexpr double outlier = 1.0 / 8;
    static constexpr double misfit_weight = 1.0 / 16;
    /// So many laps in a row that are far off end the fit at once. A hitch makes one, and a late reading on a
    /// clean clock makes two.
    static constexpr double far_off = 3.0 / 16;
    static constexpr int far_laps_to_leave = 4;
    static constexpr double misfit_to_leave = 1.0 / 20;
    static constexpr double misfit_to_return = 1.0 / 80;
    /// In laps. The reported period counts as `first_memory` measured ones.
    static constexpr double first_memory = 32;
    static constexpr double longest_memory = 256;

    double reported_;
    double period_;
    double memory_ = first_memory;
    double misfit_ = 0; // a running mean
    int far_laps_ = 0;
    bool fits_ = true;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TIME_DETAIL_REPORTED_RATE_HPP
#define EVENSTEP_TIME_DETAIL_REPORTED_RATE_HPP

#include <cstdint>

namespace evenstep::detail {

/// Adds the refresh period that the host reports to what the laps alone show. It settles two questions that
/// the laps cannot: whether a pattern in them is only the clock's tick, and whether a rare long lap is a
/// missed refresh. It believes the host until the laps disagree. Times are nanoseconds, and errors are
/// fractions of the period.
class reported_rate {
public:
    constexpr explicit reported_rate(double period) noexcept : period_{period} {}

    constexpr void revise(host_facts& host, const recent_laps& laps, double possible_tick) noexcept {
        check_period(laps);
        check_tick(laps.latest, possible_tick);
        const bool countable = period_doubt_ == 0;
        const auto tick = static_cast<double>(tick_);
        const bool coarse_clock = tick_ > 0 && tick_doubt_ == 0 && !is_whole(tick / period_);
        if (coarse_clock && (countable || is_whole(mean_lap_ / period_))) {
            host = {0, tick, false};
        }
        if (countable && host.refresh <= 0) {
            host.refresh = period_;
        }
    }

private:
    /// The host may be 1% off. The rest is room for the noise in a mean.
    static constexpr double widest_rate_error = 0.025;
    /// With a larger mean error, noise would often be counted as a refresh.
    static constexpr double widest_misfit = 1.0 / 5;
    /// One lap counts for no more than this, so that a late reading does not look like a wrong rate.
    static constexpr double outlier = 1.0 / 4;
    static constexpr double misfit_weight = 1.0 / 64;
    static constexpr double rate_error_weight = 1.0 / 32;
    static constexpr double longest_memory = 128; // laps
    /// A lap under this many periods follows a reading that was so late that it looked like a missed refresh.
    static constexpr double shortest_lap = 1.0 / 4;
    /// How many laps a doubt lasts, after a misfit and after such a reading.
    static constexpr int doubt_after_misfit = 128;
    static constexpr int doubt_after_late_reading = 1024;
    /// Coarse clocks count in round units, such as 4 ms or 15.625 ms. Few refresh periods are so round.
    static constexpr std::int64_t round_unit = 100;

    static constexpr bool is_whole(double periods) noexcept {
        const double count = nearest_count(periods);
        return absolute(periods - count) < widest_rate_error * count;
    }

    constexpr void check_period(const recent_laps& laps) noexcept {
        const double periods = laps.latest / period_;
        const double count = greater(nearest_count(periods), 1.0);
        // Uneven readings of even frames can come near whole periods by chance, so a jump must fit closely.
        const bool jumps = absolute(laps.previous / period_ - count) > 0.5;
        add_to_mean(misfit_, absolute(periods - count) * (jumps ? 2.0 : 1.0), misfit_weight);
        add_to_mean(rate_error_, clamped(periods / count - 1, -outlier, outlier), rate_error_weight);
        memory_ = lesser(memory_ + 1, longest_memory);
        add_to_mean(mean_lap_, laps.latest, 1 / memory_);

        // Rough laps make the mean rate rough too.
        const bool fits = misfit_ < widest_misfit && absolute(rate_error_) < widest_rate_error + misfit_ / 16;
        // A game that takes the same several refreshes in each frame needs no finer grid than its frames.
        const bool slow_and_even =
            memory_ >= longest_memory && mean_lap_ > 1.5 * period_ && is_whole(mean_lap_ / period_);
        if (periods < shortest_lap) {
            period_doubt_ = doubt_after_late_reading;
        } else {
            period_doubt_ = greater(period_doubt_ - 1, fits && !slow_and_even ? 0 : doubt_after_misfit);
        }
    }

    /// Every lap of a coarse clock is an exact multiple of its tick.
    constexpr void check_tick(double lap, double possible_tick) noexcept {
        const auto candidate = static_cast<std::int64_t>(possible_tick);
        if (possible_tick >= shortest_refresh && candidate % round_unit == 0) {
            tick_ = candidate;
        }
        const bool fits = tick_ == 0 || static_cast<std::int64_t>(lap) % tick_ == 0;
        tick_ = fits ? tick_ : 0;
        tick_doubt_ = greater(tick_doubt_ - 1, fits ? 0 : doubt_after_misfit);
    }

    double period_;
    double misfit_ = 0;     // the mean distance of a lap from a whole number of periods
    double rate_error_ = 0; // the same with its sign, for each period
    double mean_lap_ = 0;
    double memory_ = 0;
    std::int64_t tick_ = 0; // zero for none
    int period_doubt_ = 0;  // laps until the period is believed again
    int tick_doubt_ = 0;    // likewise
};

} // namespace evenstep::detail

#endif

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

/// A smooth_clock that is told the display's rate, and that can lock the steps to it. Use it for a game that
/// cannot interpolate, such as an emulator, where a repeated or skipped step shows as a hitch.
///
///     const evenstep::frequency rate{60};
///     evenstep::vsync_clock frames{evenstep::vsync_config{display_rate, rate, 0.01}};
///     evenstep::fixed_stepper stepper{rate};
///     for (const auto step : stepper.advance(frames.lap())) { ... } // in each frame
///
/// It locks if a whole number of refreshes to a step, or of steps to a refresh, lies within `max_skew`. Every
/// refresh then gets the same game time, and the game runs at speed(). Otherwise it keeps real time. If the
/// frames do not fit `refresh_rate`, as when vsync is forced off, it acts as smooth_clock does.
class vsync_clock {
public:
    /// timestamp() is never further than this from frame_clock's.
    static constexpr duration max_offset = detail::lap_smoother::max_debt;

    constexpr vsync_clock() noexcept {} // NOLINT(modernize-use-equals-default): g++ 9 would delete that
    constexpr explicit vsync_clock(const vsync_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// The game time since the last lap. It is never negative, and it is zero for the first lap.
    template <class Rep, class Period>
    constexpr duration lap(std::chrono::duration<Rep, Period> now) noexcept {
        return game_time_of(smoothed(clock_.lap(now)));
    }

    template <class Clock, class Duration>
    constexpr duration lap(std::chrono::time_point<Clock, Duration> now) noexcept {
        return lap(now.time_since_epoch());
    }

    /// Reads std::chrono::steady_clock.
    duration lap() noexcept { return lap(std::chrono::steady_clock::now()); }

    /// Makes the next lap a first lap, as after loading a level. The settings stay.
    constexpr void reset() noexcept {
        const vsync_config settings = config_;
        *this = vsync_clock{};
        configure(settings);
    }

    /// The real instant at which the last lap ended, on the scale of the timestamps. It keeps to real time
    /// while the clock is locked too, so it always suits event_queue::schedule().
    [[nodiscard]] constexpr duration timestamp() const noexcept {
        return smoother_.timestamp(clock_.timestamp());
    }

    /// The last lap as measured, for frame_stats.
    [[nodiscard]] constexpr duration raw() const noexcept { return smoother_.raw(); }

    /// Whether every refresh gets the same game time. The clock believes `refresh_rate` at first, so it can
    /// be locked before the first lap. If the frames then do not fit, it unlocks within a few of them.
    [[nodiscard]] constexpr bool locked() const noexcept { return locked_; }

    /// Game time over real time, by the measured refresh rate. It is 1 unless the clock is locked.
    [[nodiscard]] constexpr double speed() const noexcept { return locked_ ? locked_speed() : 1.0; }

    /// Call it when the window moves to another display. The laps go on with no jump.
    constexpr config_error configure(const vsync_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error != config_error::none) {
            return error;
        }
        if (settings.refresh_rate != config_.refresh_rate) {
            reported_ = detail::reported_rate{period_of(settings.refresh_rate)};
            meter_ = detail::refresh_meter{period_of(settings.refresh_rate)};
        }
        if (settings.refresh_rate != config_.refresh_rate || settings.step_rate != config_.step_rate) {
            locked_laps_ = detail::locked_laps{settings.refresh_rate, settings.step_rate};
        }
        config_ = settings;
        update_lock();
        return error;
    }

    [[nodiscard]] constexpr vsync_config config() const noexcept { return config_; }

private:
    /// A longer lap is passed on as it is, because its refreshes cannot be counted exactly.
    static constexpr duration longest_counted_lap = std::chrono::seconds{1};
    /// A lock holds up to this many times `max_skew`, so that it does not come and go at the limit.
    static constexpr double lock_margin = 17.0 / 16;

    static constexpr double period_of(frequency rate) noexcept { return 1e9 / rate.hertz(); }

    [[nodiscard]] constexpr double locked_speed() const noexcept {
        return locked_laps_.period() / meter_.period();
    }

    constexpr void update_lock() noexcept {
        const double allowed = config_.max_skew * (locked_ ? lock_margin : 1.0);
        locked_ = allowed > 0 && meter_.fits() && detail::magnitude(locked_speed() - 1) <= allowed;
    }

    constexpr duration smoothed(duration measured) noexcept {
        return smoother_.smooth(measured, [this](auto& host, const auto& laps, double tick) {
            reported_.revise(host, laps, tick);
        });
    }

    constexpr duration game_time_of(duration real) noexcept {
        if (real > longest_counted_lap) {
            return real;
        }
        meter_.add(static_cast<double>(real.count()));
        update_lock();
        const duration owed = uncounted_ + real;
        if (!locked_) {
            uncounted_ = detail::lesser(owed, detail::zero_time);
            return owed - uncounted_;
        }
        const auto length = static_cast<double>(owed.count());
        const auto refreshes =
            detail::greater<std::int64_t>(detail::nearest_integer(length / meter_.period()), 0);
        // A small rest is the error of measuring, and is dropped. A large one waits, so that frames which
        // turn out not to fit lose no time.
        const double rest = length - static_cast<double>(refreshes) * meter_.period();
        const double slight = meter_.period() * detail::refresh_meter::widest_rate_error;
        uncounted_ = duration{detail::nearest_integer(rest - detail::clamped(rest, -slight, slight))};
        return locked_laps_.take(refreshes);
    }

    vsync_config config_;
    frame_clock clock_;
    detail::lap_smoother smoother_;
    detail::reported_rate reported_{period_of(config_.refresh_rate)};
    detail::refresh_meter meter_{period_of(config_.refresh_rate)};
    detail::locked_laps locked_laps_{config_.refresh_rate, config_.step_rate};
    duration uncounted_{}; // real time that has not made a whole refresh; below zero when ahead
    bool locked_ = false;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_TIME_WRAPPING_MILLISECONDS_HPP
#define EVENSTEP_TIME_WRAPPING_MILLISECONDS_HPP

#include <chrono>
#include <cstdint>

namespace evenstep {

/// Turns a 32-bit millisecond counter, which wraps after 49.7 days, into timestamps that go on rising:
/// `frames.lap(ticks.unwrap(GetTickCount()))`.
class wrapping_milliseconds {
public:
    /// A reading that lies a little before the last one is a step back, and not a wrap.
    [[nodiscard]] constexpr duration unwrap(std::uint32_t reading) noexcept {
        constexpr std::int64_t wrap = std::int64_t{1} << 32U;
        const std::int64_t ahead = reading - static_cast<std::uint32_t>(total_ms_);
        total_ms_ += started_ && ahead >= wrap / 2 ? ahead - wrap : ahead;
        started_ = true;
        return detail::to_duration(std::chrono::milliseconds{total_ms_});
    }

private:
    std::int64_t total_ms_ = 0;
    bool started_ = false;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_STEPPERS_DELTA_STEPPER_HPP
#define EVENSTEP_STEPPERS_DELTA_STEPPER_HPP

#ifndef EVENSTEP_STEPPERS_DETAIL_TIMED_STEPPER_BASE_HPP
#define EVENSTEP_STEPPERS_DETAIL_TIMED_STEPPER_BASE_HPP

#ifndef EVENSTEP_STEPPERS_DETAIL_GAME_SPEED_HPP
#define EVENSTEP_STEPPERS_DETAIL_GAME_SPEED_HPP

#include <chrono>
#include <cstdint>

namespace evenstep::detail {

/// A time to a millionth of a nanosecond, which is what a speed makes of a whole nanosecond.
struct fine_time {
    duration whole{};
    std::int64_t millionths = 0; ///< From 0 to 999999.
};

/// Game time per real time. It is kept in whole millionths, so that it converts time with no drift.
struct game_speed {
    static constexpr std::int64_t million = 1'000'000;

    std::int64_t millionths = million;

    [[nodiscard]] constexpr std::int64_t rounded_up() const noexcept {
        return game_time_rounded_up(duration{1}).count();
    }

    /// `real` as game time, plus `carry` millionths of a nanosecond. It saturates. `real` is not negative.
    [[nodiscard]] constexpr fine_time game_time(duration real, std::int64_t carry) const noexcept {
        if (real <= std::chrono::seconds{1}) { // then the product fits 64 bits, also at the top speed
            return from_millionths(real.count() * millionths + carry);
        }
        const std::int64_t millions = real.count() / million;
        const fine_time rest = from_millionths(real.count() % million * millionths + carry);
        const duration most =
            millionths > INT64_MAX / millions ? longest_time : duration{millions * millionths};
        return {saturating_add(most, rest.whole), rest.millionths};
    }

    [[nodiscard]] constexpr duration game_time_rounded_up(duration real) const noexcept {
        return game_time(real, million - 1).whole;
    }

    /// The real time in which `game` passes, rounded down. The speed must be above zero. The result stops at
    /// 1000 hours each way, which is still far from overflow at the top speed.
    [[nodiscard]] constexpr fine_time real_time(fine_time game) const noexcept {
        constexpr std::int64_t most_millions = duration{std::chrono::hours{1000}}.count() / million;
        const std::int64_t millions = floor_divide(game.whole.count(), millionths);
        const std::int64_t rest = (game.whole.count() - millions * millionths) * million + game.millionths;
        return {duration{clamped(millions, -most_millions, most_millions) * million + rest / millionths},
                rest % millionths * million / millionths};
    }

    /// The way back from real_time(), so `real` may be negative.
    [[nodiscard]] constexpr fine_time game_time(fine_time real) const noexcept {
        const std::int64_t millions = floor_divide(real.whole.count(), million);
        const fine_time rest =
            game_time(real.whole - duration{millions * million}, real.millionths * millionths / million);
        return {duration{millions * millionths} + rest.whole, rest.millionths};
    }

private:
    /// `count` is not negative, so the cheaper unsigned division serves.
    static constexpr fine_time from_millionths(std::int64_t count) noexcept {
        const auto whole = static_cast<std::int64_t>(static_cast<std::uint64_t>(count) / million);
        return {duration{whole}, count - whole * million};
    }

    static constexpr std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) noexcept {
        return value / divisor - (value % divisor < 0 ? 1 : 0);
    }
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_STEPPERS_DETAIL_STEPPER_BASE_HPP
#define EVENSTEP_STEPPERS_DETAIL_STEPPER_BASE_HPP

#ifndef EVENSTEP_STEPPERS_STEP_HPP
#define EVENSTEP_STEPPERS_STEP_HPP

#include <cstdint>
#include <type_traits>

namespace evenstep {

/// One piece of game time to simulate. Its length is always above zero.
template <class Real>
struct basic_step {
    static_assert(std::is_floating_point_v<Real>, "Real must be float, double or long double");

    Real dt{};            ///< The length in seconds.
    Real scale{};         ///< The length in frames of the config's `reference` rate.
    duration start{};     ///< The game time before the step.
    duration delta{};     ///< The length for timers. The deltas add up to the stepper's time() exactly.
    std::int64_t index{}; ///< The step's number, counted from 0.
};

using step = basic_step<float>;

} // namespace evenstep

#endif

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

#ifndef EVENSTEP_STEPPERS_STEP_RANGE_HPP
#define EVENSTEP_STEPPERS_STEP_RANGE_HPP

#ifndef EVENSTEP_DETAIL_STEP_ITERATOR_HPP
#define EVENSTEP_DETAIL_STEP_ITERATOR_HPP

#include <array> // for the iterator tags, at a fraction of the compile time of <iterator>
#include <cstddef>

namespace evenstep::detail {

/// An input iterator over the steps of a `Source`, which has `has_step()` and `take_step()`.
template <class Source, class Step>
class step_iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Step;
    using difference_type = std::ptrdiff_t;
    using pointer = const Step*;
    using reference = const Step&;

    /// The end.
    constexpr step_iterator() = default;

    /// Takes the first step.
    constexpr explicit step_iterator(const Source& source) noexcept : source_{source} { ++*this; }

    constexpr reference operator*() const noexcept { return current_; }
    constexpr pointer operator->() const noexcept { return &current_; }

    constexpr step_iterator& operator++() noexcept {
        ended_ = !source_.has_step();
        if (!ended_) {
            current_ = source_.take_step();
        }
        return *this;
    }
    constexpr step_iterator operator++(int) noexcept {
        const step_iterator before = *this;
        ++*this;
        return before;
    }

    friend constexpr bool operator==(const step_iterator& a, const step_iterator& b) noexcept {
        return a.ended_ == b.ended_;
    }
    friend constexpr bool operator!=(const step_iterator& a, const step_iterator& b) noexcept {
        return !(a == b);
    }

private:
    Source source_{};
    Step current_{};
    bool ended_ = true;
};

} // namespace evenstep::detail

#endif

#include <cstdint>

namespace evenstep {

/// The steps of one frame, as a stepper's advance() returns them. Loop over them once:
///
///     for (const auto step : stepper.advance(elapsed)) {
///         world.update(step.dt);
///     }
///
/// `begin()` and `++` each take a step from the stepper, so a step is counted before the loop's body runs.
/// The range points to the stepper, and must not outlive it.
template <class Stepper>
class [[nodiscard]] step_range {
    using step_type = typename Stepper::step_type;

    struct cursor {
        Stepper* owner = nullptr;
        std::int64_t cap = 0;
        std::int64_t taken = 0;

        [[nodiscard]] constexpr bool has_step() const noexcept {
            return owner->step_is_due() && (taken < cap || taken < owner->raised_cap());
        }

        constexpr step_type take_step() noexcept {
            ++taken;
            return owner->take_step();
        }
    };

public:
    using iterator = detail::step_iterator<cursor, step_type>;

    /// Whether no step is due. It takes no step. Do not ask `begin() == end()`, because that takes one.
    [[nodiscard]] constexpr bool empty() const noexcept { return !start_.has_step(); }

    [[nodiscard]] constexpr iterator begin() const noexcept { return iterator{start_}; }
    [[nodiscard]] constexpr iterator end() const noexcept { return iterator{}; }

private:
    friend Stepper;

    constexpr step_range(Stepper& owner, std::int64_t cap) noexcept : start_{&owner, cap} {}

    cursor start_;
};

} // namespace evenstep

#endif

#include <chrono>
#include <cstdint>

/// delta_stepper gives one step a frame, as long as the frame. It suits cameras, menus, and games whose
/// constants are per second. Use it with `smooth`, `accelerate` and the other exact motion:
///
///     for (const auto step : stepper.advance(frames.lap())) {
///         camera = smooth(camera, target, 5, step.dt);
///     }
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
///     step_at(age) The index of the step that gets an instant of the last frame: always index().
namespace evenstep {

struct delta_config {
    /// The longest step, in real time. 50 ms keeps full speed down to 20 frames a second, and is short enough
    /// that a stall moves nothing far.
    duration max_elapsed = std::chrono::milliseconds{50};
    /// The frame rate at which `step.scale` is 1.
    frequency reference{60};
};

[[nodiscard]] constexpr config_error validate(const delta_config& config) noexcept {
    if (!detail::is_valid_max_elapsed(config.max_elapsed)) {
        return config_error::max_elapsed;
    }
    return detail::is_valid_loop_rate(config.reference) ? config_error::none : config_error::reference;
}

/// `Real` is the type of a step's `dt` and `scale`.
template <class Real>
class basic_delta_stepper : public detail::timed_stepper_base {
    using step_type = basic_step<Real>;
    friend step_range<basic_delta_stepper>;

public:
    constexpr basic_delta_stepper() noexcept : config_{} {}
    constexpr explicit basic_delta_stepper(const delta_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// One step of `min(elapsed, max_elapsed)`, or none if no time passed.
    [[nodiscard]] constexpr step_range<basic_delta_stepper> advance(duration elapsed) & noexcept {
        add_frame_time(elapsed, config_.max_elapsed);
        if (halted()) {
            return {*this, 0};
        }
        longest_step_ = current_speed().game_time_rounded_up(config_.max_elapsed);
        trim_pending(longest_step_);
        return {*this, 1};
    }

    /// Always 1, because the last step is the one to draw.
    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    /// Goes on from a saved index() and time(), with nothing pending. The settings, the speed and the pause
    /// stay.
    constexpr config_error restore(std::int64_t next_index, duration game_time) noexcept {
        return restore_totals(next_index, game_time);
    }

    /// Changes the settings of a running stepper. A bad config is refused, and changes nothing.
    constexpr config_error configure(const delta_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] constexpr delta_config config() const noexcept { return config_; }

private:
    [[nodiscard]] constexpr bool step_is_due() const noexcept {
        return !paused() && detail::lesser(pending(), longest_step_) > detail::zero_time;
    }

    constexpr step_type take_step() noexcept {
        const duration delta = detail::lesser(pending(), longest_step_);
        add_pending(-delta);
        return count_step(delta, to_seconds<Real>(delta),
                          static_cast<Real>(to_seconds(delta) * config_.reference.hertz()));
    }

    delta_config config_;
    duration longest_step_{}; // game time
};

using delta_stepper = basic_delta_stepper<float>;

} // namespace evenstep

#endif

#ifndef EVENSTEP_STEPPERS_FIXED_STEPPER_HPP
#define EVENSTEP_STEPPERS_FIXED_STEPPER_HPP

#ifndef EVENSTEP_STEPPERS_DETAIL_EVEN_STEPS_HPP
#define EVENSTEP_STEPPERS_DETAIL_EVEN_STEPS_HPP

#include <cstdint>
#include <type_traits>

namespace evenstep::detail {

/// The size of steps of exactly `1 / rate`. `dt` and `scale` never vary, and a step's `delta` depends on its
/// index alone, so two machines at the same index get the same step.
template <class Real>
struct even_steps {
    constexpr even_steps(frequency rate, frequency reference, std::int64_t next_index) noexcept
        : deltas{periods_of(rate).starting_at(next_index)}, dt{ratio(rate.seconds(), rate.count())},
          scale{ratio(rate.seconds() * reference.count(), rate.count() * reference.seconds())} {}

    cadence deltas;
    Real dt;
    Real scale;

private:
    static constexpr Real ratio(std::int64_t above, std::int64_t below) noexcept {
        using wide = std::common_type_t<Real, double>;
        return static_cast<Real>(static_cast<wide>(above) / static_cast<wide>(below));
    }
};

} // namespace evenstep::detail

#endif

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

#ifndef EVENSTEP_STEPPERS_FRAME_STEPPER_HPP
#define EVENSTEP_STEPPERS_FRAME_STEPPER_HPP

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

#ifndef EVENSTEP_STEPPERS_SCALED_STEPPER_HPP
#define EVENSTEP_STEPPERS_SCALED_STEPPER_HPP

#include <cstdint>

/// scaled_stepper gives one step a frame, and measures it in frames of the rate that the game was tuned at.
/// `step.scale` is 1 on a 60 Hz display and 0.5 on a 120 Hz one. It suits constants that are per frame:
///
///     for (const auto step : stepper.advance(frames.lap())) {
///         x += 4 * step.scale;
///     }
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
///     step_at(age) The index of the step that gets an instant of the last frame: always index().
namespace evenstep {

struct scaled_config {
    /// A frame that is shorter than this gives no step, and its time joins the next frame. With 0.25, every
    /// frame has a step on displays up to 240 Hz.
    double min_scale = 0.25;
    /// What a frame has beyond this is dropped. With 2, the game keeps full speed down to a steady 30 Hz. A
    /// jittery 30 Hz loses a little time, because its long frames are cut.
    double max_scale = 2;
    /// Stretches a short frame to `min_scale` instead: the classic clamp. This invents time, so with the
    /// other defaults the game runs 1.5 times too fast at 360 Hz.
    bool stretch_short_frames = false;
    /// The frame rate at which `step.scale` is 1: the one that the game's constants were tuned at.
    frequency reference{60};
};

[[nodiscard]] constexpr config_error validate(const scaled_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.reference)) {
        return config_error::reference;
    }
    if (!any_number{config.max_scale}.within(0, 1000) ||
        !detail::is_valid_max_elapsed(from_seconds(config.max_scale / config.reference.hertz()))) {
        return config_error::max_scale;
    }
    return any_number{config.min_scale}.within(0, config.max_scale) ? config_error::none
                                                                    : config_error::min_scale;
}

/// `Real` is the type of a step's `dt` and `scale`.
template <class Real>
class basic_scaled_stepper : public detail::timed_stepper_base {
    using step_type = basic_step<Real>;
    friend step_range<basic_scaled_stepper>;

public:
    constexpr basic_scaled_stepper() noexcept : config_{} {}
    constexpr explicit basic_scaled_stepper(const scaled_config& settings) {
        detail::fail_on_error(configure(settings));
    }

    /// One step, or none while less than `min_scale` is pending.
    [[nodiscard]] constexpr step_range<basic_scaled_stepper> advance(duration elapsed) & noexcept {
        const bool counted =
            add_frame_time(elapsed, from_seconds(config_.max_scale / config_.reference.hertz()));
        if (halted()) {
            return {*this, 0};
        }
        if (bounds_speed_ != current_speed().millionths) {
            bounds_speed_ = current_speed().millionths;
            shortest_ = bound_at(config_.min_scale);
            longest_ = bound_at(config_.max_scale);
        }
        trim_pending(longest_.deltas.next());
        if (config_.stretch_short_frames && counted && !reaches(shortest_)) {
            add_pending(shortest_.deltas.next() - pending());
        }
        return {*this, 1};
    }

    /// Always 1, because the last step is the one to draw.
    [[nodiscard]] constexpr Real alpha() const noexcept { return 1; }

    /// Goes on from a saved index() and time(), with nothing pending. The settings, the speed and the pause
    /// stay.
    constexpr config_error restore(std::int64_t next_index, duration game_time) noexcept {
        const config_error error = restore_totals(next_index, game_time);
        if (error == config_error::none) {
            bounds_speed_ = 0;
        }
        return error;
    }

    /// Changes the settings of a running stepper. A bad config is refused, and changes nothing.
    constexpr config_error configure(const scaled_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            config_ = settings;
            bounds_speed_ = 0;
        }
        return error;
    }

    [[nodiscard]] constexpr scaled_config config() const noexcept { return config_; }

private:
    /// A step of exactly `min_scale` or `max_scale`, at the current speed.
    struct bound {
        detail::cadence deltas{duration{1}};
        duration slack{}; // what counts as a rounding error beside it
        double dt = 0;
        double scale = 0;
    };

    [[nodiscard]] constexpr bound bound_at(double real_scale) const noexcept {
        const double hertz = config_.reference.hertz();
        const double scale = detail::greater(real_scale * speed(), hertz / 1e9);
        const detail::cadence deltas{detail::greater(scale / hertz * 1e9, 1.0)};
        return {deltas, detail::lesser(game_tolerance(), deltas.shortest() / 10), scale / hertz, scale};
    }

    [[nodiscard]] constexpr bool reaches(const bound& size) const noexcept {
        return pending() + size.slack >= size.deltas.next();
    }

    [[nodiscard]] constexpr bool step_is_due() const noexcept { return !paused() && reaches(shortest_); }

    constexpr step_type take_step() noexcept {
        step_type taken;
        if (reaches(longest_)) {
            taken = take_exactly(longest_);
        } else if (pending() - shortest_.slack <= shortest_.deltas.next()) {
            taken = take_exactly(shortest_);
        } else {
            taken = count_step(pending(), to_seconds<Real>(pending()),
                               static_cast<Real>(to_seconds(pending()) * config_.reference.hertz()));
        }
        add_pending(-taken.delta);
        return taken;
    }

    constexpr step_type take_exactly(bound& size) noexcept {
        return count_step(size.deltas.pop(), static_cast<Real>(size.dt), static_cast<Real>(size.scale));
    }

    scaled_config config_;
    bound shortest_;
    bound longest_;
    std::int64_t bounds_speed_ = 0; // the speed that the bounds are for; 0 when they are out of date
};

using scaled_stepper = basic_scaled_stepper<float>;

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_BODY_HPP
#define EVENSTEP_MOTION_BODY_HPP

#ifndef EVENSTEP_DETAIL_VECTOR_ACCESS_HPP
#define EVENSTEP_DETAIL_VECTOR_ACCESS_HPP

#ifndef EVENSTEP_DETAIL_COMPONENTS_HPP
#define EVENSTEP_DETAIL_COMPONENTS_HPP

#include <cstddef>

namespace evenstep::detail {

/// The vector that the library computes with, in place of a user's type that has no operators.
template <std::size_t Size, class Number = double>
struct components {
    Number numbers[Size]{}; // NOLINT(modernize-avoid-c-arrays): <array> is slow to compile

    constexpr Number& operator[](std::size_t axis) noexcept { return numbers[axis]; }
    constexpr Number operator[](std::size_t axis) const noexcept { return numbers[axis]; }

    friend constexpr components operator+(components a, const components& b) noexcept {
        for (std::size_t axis = 0; axis < Size; ++axis) {
            a[axis] += b[axis];
        }
        return a;
    }

    friend constexpr components operator-(components a, const components& b) noexcept {
        for (std::size_t axis = 0; axis < Size; ++axis) {
            a[axis] -= b[axis];
        }
        return a;
    }

    friend constexpr components operator*(components a, Number factor) noexcept {
        for (Number& number : a.numbers) {
            number *= factor;
        }
        return a;
    }

    friend constexpr Number dot(const components& a, const components& b) noexcept {
        Number sum = 0;
        for (std::size_t axis = 0; axis < Size; ++axis) {
            sum += a[axis] * b[axis];
        }
        return sum;
    }
};

template <class T>
inline constexpr bool is_components = false;
template <std::size_t Size>
inline constexpr bool is_components<components<Size>> = true;

} // namespace evenstep::detail

#endif

#include <cstddef>
#include <type_traits>
#include <utility>

// How the library reads and builds a user's vector type.
namespace evenstep::detail {

template <class T, template <class> class Use, class = void>
inline constexpr bool compiles = false;
template <class T, template <class> class Use>
inline constexpr bool compiles<T, Use, std::void_t<Use<T>>> = true;

template <class T>
using traits_array = decltype(vector_traits<T>::to_array(std::declval<const T&>()));
template <class T>
using members_x_y =
    std::enable_if_t<std::is_arithmetic_v<decltype(T::x)> && !std::is_const_v<decltype(T::x)> &&
                     std::is_same_v<decltype(T::x), decltype(T::y)>>;
template <class T>
using member_z = std::enable_if_t<std::is_same_v<decltype(T::x), decltype(T::z)>>;
template <class T>
using members_z_w = std::enable_if_t<std::is_same_v<decltype(T::x), decltype(T::w)>, member_z<T>>;
template <class T>
using zero_function = decltype(static_cast<T>(T::Zero()));
template <class T>
using plus_operator = decltype(std::declval<const T&>() + std::declval<const T&>());
template <class T>
using minus_operator = decltype(static_cast<T>(std::declval<const T&>() - std::declval<const T&>()));

template <class T>
inline constexpr bool has_traits = compiles<T, traits_array>;

/// What vector_traits would be for a type with the members `x`, `y`, and perhaps `z` and `w`.
template <class T>
struct member_access {
    static constexpr std::size_t size = compiles<T, members_z_w> ? 4 : (compiles<T, member_z> ? 3 : 2);
    using array = components<size, decltype(T::x)>;

    static constexpr array to_array(const T& value) {
        array parts{{value.x, value.y}};
        if constexpr (size > 2) {
            parts[2] = value.z;
        }
        if constexpr (size > 3) {
            parts[3] = value.w;
        }
        return parts;
    }

    static constexpr T from_array(const array& parts) {
        T value{};
        value.x = parts[0];
        value.y = parts[1];
        if constexpr (size > 2) {
            value.z = parts[2];
        }
        if constexpr (size > 3) {
            value.w = parts[3];
        }
        return value;
    }
};

/// A type with further members, such as a rectangle, must not lose them silently.
template <class T>
using only_axis_members = std::enable_if_t<
    sizeof(T) == sizeof(typename std::enable_if_t<compiles<T, members_x_y>, member_access<T>>::array) &&
    std::is_default_constructible_v<T>>;

template <class T>
inline constexpr bool has_components = has_traits<T> || compiles<T, only_axis_members>;

/// It has the shape of the other two, so that its message is the only error.
template <class T>
struct no_access {
    static components<1> to_array(const T& /*value*/) {
        static_assert(
            has_components<T>,
            "evenstep cannot compute with this type. Specialise evenstep::vector_traits<T> with the "
            "static functions to_array(value) and from_array(array); or give the type the operators "
            "a + b, a - b and a * number, and a function dot(a, b).");
        return {};
    }
    static T from_array(const components<1>& parts);
};

template <class T>
using vector_access =
    std::conditional_t<has_traits<T>, vector_traits<T>,
                       std::conditional_t<has_components<T>, member_access<T>, no_access<T>>>;

template <class T>
using array_t = std::decay_t<decltype(vector_access<T>::to_array(std::declval<const T&>()))>;
template <class T>
using component_t = std::decay_t<decltype(std::declval<array_t<T>&>()[0])>;
template <class T>
inline constexpr std::size_t axis_count = sizeof(array_t<T>) / sizeof(component_t<T>);

template <class T>
constexpr components<axis_count<T>> to_components(const T& value) {
    const array_t<T> parts = vector_access<T>::to_array(value);
    components<axis_count<T>> wide;
    for (std::size_t axis = 0; axis < axis_count<T>; ++axis) {
        wide[axis] = static_cast<double>(parts[axis]);
    }
    return wide;
}

template <class T>
constexpr T from_components(const components<axis_count<T>>& wide) {
    array_t<T> parts{};
    for (std::size_t axis = 0; axis < axis_count<T>; ++axis) {
        parts[axis] = static_cast<component_t<T>>(wide[axis]);
    }
    return vector_access<T>::from_array(parts);
}

template <class T>
constexpr T sum_of(const T& a, const T& b) {
    if constexpr (compiles<T, plus_operator> && !has_traits<T>) {
        return static_cast<T>(a + b);
    } else {
        return detail::from_components<T>(detail::to_components(a) + detail::to_components(b));
    }
}

template <class T>
constexpr T zero_like(const T& value) {
    return static_cast<T>(value - value); // NOLINT(misc-redundant-expression): a type need not have a zero
}

/// Zero, for every type that shows a way to make it, and otherwise `T{}`. The default constructors of Eigen
/// and Box2D leave a vector uninitialised.
template <class T>
constexpr T zero_or_default() {
    if constexpr (has_traits<T>) {
        return detail::from_components<T>({});
    } else if constexpr (compiles<T, members_x_y>) {
        return member_access<T>::from_array({});
    } else if constexpr (compiles<T, zero_function> && std::is_trivially_destructible_v<T>) {
        return static_cast<T>(T::Zero()); // a vector that owns memory would need to be told its size
    } else {
        return T{};
    }
}

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_MOTION_DETAIL_VALUE_TYPES_HPP
#define EVENSTEP_MOTION_DETAIL_VALUE_TYPES_HPP

#ifndef EVENSTEP_MOTION_PROMOTED_HPP
#define EVENSTEP_MOTION_PROMOTED_HPP

#include <type_traits>

namespace evenstep {

/// The type that a motion function gives for a value of type `T`: `double` for an integer, and otherwise `T`.
/// So `smooth(0, 1, rate, dt)` keeps its fraction.
template <class T>
using promoted_t = std::conditional_t<std::is_integral_v<T>, double, T>;

} // namespace evenstep

#endif

#include <limits>
#include <type_traits>
#include <utility>

// The type that the motion functions compute in. A value is a number, a vector with operators of its own, or
// a vector that is computed through its components.
namespace evenstep::detail {

/// Converts to `Real` and to nothing else, to find out what an operator takes.
template <class Real>
struct exactly {
    template <class To, std::enable_if_t<std::is_same_v<To, Real>, int> = 0>
    operator To() const; // NOLINT(google-explicit-constructor)
};

template <class T>
using real_member_x = std::enable_if_t<std::is_floating_point_v<decltype(T::x)>, decltype(T::x)>;
template <class T>
using times_double = decltype(std::declval<const T&>() * std::declval<double>());
template <class T>
using times_exactly_double = decltype(std::declval<const T&>() * exactly<double>{});
template <class T>
using times_exactly_float = decltype(std::declval<const T&>() * exactly<float>{});

template <class T>
constexpr auto factor_sample() noexcept {
    if constexpr (std::is_arithmetic_v<T>) {
        return promoted_t<T>{};
    } else if constexpr (compiles<T, real_member_x>) {
        return real_member_x<T>{};
    } else if constexpr (compiles<T, times_exactly_double> ||
                         (compiles<T, times_double> && !compiles<T, times_exactly_float>)) {
        return double{};
    } else {
        return float{};
    }
}

/// The type of number that the operator `*` of `T` takes.
template <class T>
using factor_t = decltype(factor_sample<T>());

template <class T>
using times_operator = decltype(std::declval<const T&>() * std::declval<factor_t<T>>());

template <class T>
inline constexpr bool adds_and_scales =
    !has_traits<T> && compiles<T, plus_operator> && compiles<T, times_operator>;

template <class T>
inline constexpr bool uses_own_operators = (adds_and_scales<T> && compiles<T, minus_operator>);

template <class T, bool = uses_own_operators<T>>
struct computed {
    using type = std::conditional_t<std::is_same_v<T, float>, double, promoted_t<T>>;
    using stored_number = factor_t<T>;
};

template <class T>
struct computed<T, false> {
    using type = components<axis_count<T>>;
    using stored_number = component_t<T>;
};

/// The type to compute in. A `float`, or a `float` component, is rounded once, at the end.
template <class T>
using wide_t = typename computed<T>::type;

template <class T>
using stored_t = typename computed<T>::stored_number;

/// The largest gap between neighbouring values of `T`, as a fraction of their size.
template <class T>
inline constexpr double epsilon = static_cast<double>(std::numeric_limits<stored_t<T>>::epsilon());

template <class T>
constexpr bool holds_integers() noexcept {
    if constexpr (has_components<T> && !adds_and_scales<T>) {
        return std::is_integral_v<component_t<T>>;
    } else {
        return std::is_integral_v<T>;
    }
}

/// static_cast, which also goes between a user's vector and its components.
template <class To, class From>
constexpr To convert(const From& value) {
    if constexpr (is_components<To> == is_components<From>) {
        return static_cast<To>(value);
    } else if constexpr (is_components<To>) {
        return detail::to_components(value);
    } else {
        return detail::from_components<To>(value);
    }
}

/// `value` rounded to the result type of `T`, then in the type to compute in.
template <class T, class From>
constexpr wide_t<T> widen(const From& value) {
    // C++20 would put the number in the first member of a struct, and leave the others zero.
    static_assert(uses_own_operators<T> || !std::is_arithmetic_v<From>, "pass a vector here, not a number");
    return detail::convert<wide_t<T>>(detail::convert<promoted_t<T>>(value));
}

/// Makes each number finite, as any_number does. A vector with its own operators is left as it is.
template <class T>
constexpr T made_finite(T value) {
    if constexpr (std::is_same_v<T, double>) {
        value = any_number{value}.value();
    } else if constexpr (is_components<T>) {
        for (double& number : value.numbers) {
            number = any_number{number}.value();
        }
    }
    return value;
}

/// widen() for an acceleration or a direction. A number keeps all its digits.
template <class T, class From>
constexpr wide_t<T> widen_unrounded(const From& value) {
    if constexpr (std::is_arithmetic_v<T> || is_components<From>) {
        return static_cast<wide_t<T>>(value);
    } else {
        return detail::widen<T>(value);
    }
}

/// widen_unrounded(), and then finite.
template <class T, class From>
constexpr wide_t<T> finite_argument(const From& value) {
    // Eigen would take the number for a size, and leave the vector uninitialised.
    static_assert(!compiles<T, zero_function> || !std::is_arithmetic_v<From>,
                  "pass a vector here, not a number");
    return detail::made_finite(detail::widen_unrounded<T>(value));
}

/// The same for a value to arrive at. It is rounded to `T`, so that a body of `T` can be exactly on it.
template <class T, class From>
constexpr wide_t<T> finite_target(const From& value) {
    return detail::made_finite(detail::widen<T>(detail::finite_argument<T>(value)));
}

} // namespace evenstep::detail

#endif

namespace evenstep {

/// Something that moves. `T` is a floating-point number or a vector. A default body is at rest at zero.
///
///     body<float> ball{0, 600};
///     ball = accelerate(ball, -1200, step.dt);
template <class T>
struct body {
    static_assert(!detail::holds_integers<T>(), "an integer cannot hold the motion of a short step");

    T position = detail::zero_or_default<T>();
    T velocity = detail::zero_or_default<T>();
};

template <class Position, class Velocity>
body(Position, Velocity) -> body<promoted_t<Position>>;

namespace detail {

template <class To, class From>
constexpr body<To> body_as(const body<From>& state) {
    return {detail::convert<To>(state.position), detail::convert<To>(state.velocity)};
}

} // namespace detail
} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_HISTORY_HPP
#define EVENSTEP_MOTION_HISTORY_HPP

#ifndef EVENSTEP_MOTION_INTERPOLATED_HPP
#define EVENSTEP_MOTION_INTERPOLATED_HPP

#ifndef EVENSTEP_MOTION_DETAIL_ARITHMETIC_HPP
#define EVENSTEP_MOTION_DETAIL_ARITHMETIC_HPP

#include <type_traits>
#include <utility>

// Arithmetic that is the same for a number and for a vector. Each `T` here is a type to compute in.
namespace evenstep::detail {

template <class T>
using free_dot = decltype(dot(std::declval<const T&>(), std::declval<const T&>()));
template <class T>
using member_dot = decltype(static_cast<double>(std::declval<const T&>().dot(std::declval<const T&>())));

/// A length under this counts as zero. Its square is still a normal `float`; subnormal numbers are slow.
inline constexpr double negligible = 1e-18;

/// Whether smooth(), and drag() and spring() in their shortest forms, end exactly on their goal. Replays rest
/// on their results, so this cannot grow to every type that has a length.
template <class T>
inline constexpr bool lands_exactly = std::is_arithmetic_v<T> || compiles<T, free_dot>;

template <class T>
inline constexpr bool has_length = lands_exactly<T> || compiles<T, member_dot> || has_components<T>;

/// `value * factor`. The factor stays finite, so that zero times it is zero.
template <class T>
constexpr T times(const T& value, double factor) {
    constexpr double largest = std::is_same_v<factor_t<T>, float> ? 3e38 : 1e308;
    return value * static_cast<factor_t<T>>(clamped(factor, -largest, largest));
}

template <class T>
constexpr double dot_product(const T& a, const T& b) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(a * b);
    } else if constexpr (compiles<T, free_dot>) {
        return static_cast<double>(dot(a, b));
    } else if constexpr (compiles<T, member_dot>) {
        return static_cast<double>(a.dot(b));
    } else {
        return dot(detail::to_components(a), detail::to_components(b));
    }
}

template <class T>
constexpr double length_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(magnitude(value));
    } else {
        return square_root(detail::dot_product(value, value));
    }
}

/// `value` with a length of 1. It must not be negligible.
template <class T>
constexpr T direction_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return value < 0 ? T{-1} : T{1};
    } else {
        return detail::times(value, 1 / detail::length_of(value));
    }
}

/// Never true for a type with no length.
template <class T>
constexpr bool is_negligible([[maybe_unused]] const T& value) {
    if constexpr (has_length<T>) {
        return detail::length_of(value) < negligible;
    } else {
        return false;
    }
}

/// The point `fraction` of the way from `from` to `to`, with `rest = 1 - fraction`. It is measured from the
/// nearer end, so it is exact at both.
template <class T>
constexpr T between(const T& from, const T& to, double fraction, double rest) {
    const T gap = to - from;
    return fraction < 0.5 ? T(from + detail::times(gap, fraction)) : T(to - detail::times(gap, rest));
}

/// The angle that points the same way as `angle` and lies within half a turn of `anchor`.
constexpr double angle_nearest(double angle, double anchor, double full_turn) noexcept {
    const double turns = full_turn > 0 ? any_number{(angle - anchor) / full_turn}.value() : 0;
    return magnitude(turns) < 1e15 ? angle - full_turn * static_cast<double>(nearest_integer(turns)) : anchor;
}

} // namespace evenstep::detail

#endif

#include <type_traits>

namespace evenstep {

/// Blends numbers or vectors along a straight line. It is exact at both ends.
struct linear_blend {
    template <class T>
    [[nodiscard]] constexpr T operator()(const T& from, const T& to, any_number alpha) const {
        return detail::convert<T>(
            detail::between(detail::widen<T>(from), detail::widen<T>(to), alpha.value(), 1 - alpha.value()));
    }
};

/// Blends angles the short way round. The result lies within half a turn of `to`.
struct angle_blend {
    double full_turn = 6.283185307179586; ///< Two pi, for radians. Use 360 for degrees.

    template <class T>
    [[nodiscard]] constexpr T operator()(T from, T to, any_number alpha) const noexcept {
        const auto end = static_cast<double>(to);
        const double start = detail::angle_nearest(static_cast<double>(from), end, full_turn);
        return static_cast<T>(linear_blend{}(start, end, alpha));
    }
};

namespace detail {

template <class T>
using constant_default = std::bool_constant<(static_cast<void>(T{}), true)>;

/// `T{}`, which may be an identity rotation or a scale of 1. A vector that `T{}` may leave uninitialised is
/// zero.
template <class T, class Blend>
constexpr T first_value() {
    if constexpr (std::is_same_v<Blend, linear_blend> && !compiles<T, constant_default>) {
        return detail::zero_or_default<T>();
    } else {
        return T{};
    }
}

} // namespace detail

/// Keeps a value's last two steps, so that you can draw between them. The picture is up to one step late.
/// `Blend` is called as `blend(previous, current, alpha)`.
///
///     interpolated<float> drawn{x};
///     drawn.push(x);                   // in every step
///     draw(drawn.at(stepper.alpha())); // in every frame
template <class T, class Blend = linear_blend>
class interpolated {
public:
    constexpr interpolated() = default;
    constexpr explicit interpolated(const T& value, const Blend& blend = Blend{})
        : previous_(value), current_(value), blend_(blend) {}

    /// Call it once in every step, also when the value stays the same.
    constexpr void push(const T& value) {
        previous_ = current_;
        current_ = value;
    }

    /// Jumps to `value`, so that nothing is drawn on the way there.
    constexpr void teleport(const T& value) {
        current_ = value;
        previous_ = current_;
    }

    /// Moves both values, so the motion goes on. Use it in a world that wraps or moves its origin.
    constexpr void shift(T offset) {
        previous_ = detail::sum_of(previous_, offset);
        current_ = detail::sum_of(current_, offset);
    }

    /// The value to draw. `alpha` is held within 0 to 1, and the blend gets it in the same type.
    template <class Real>
    [[nodiscard]] constexpr T at(Real alpha) const {
        using blend_alpha = std::conditional_t<std::is_integral_v<Real>, float, Real>;
        return blend_(previous_, current_,
                      static_cast<blend_alpha>(detail::clamped(any_number{alpha}.value(), 0.0, 1.0)));
    }

    [[nodiscard]] constexpr const T& previous() const noexcept { return previous_; }
    [[nodiscard]] constexpr const T& current() const noexcept { return current_; }

private:
    T previous_ = detail::first_value<T, Blend>();
    T current_ = detail::first_value<T, Blend>();
    Blend blend_{};
};

template <class T>
interpolated(T) -> interpolated<promoted_t<T>>;
template <class T, class Blend>
interpolated(T, Blend) -> interpolated<promoted_t<T>, Blend>;

} // namespace evenstep

#endif

#include <array>
#include <chrono>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace evenstep {
namespace detail {

/// The type of alpha that a blend takes with no warning: `double` if its parameter can hold one, and `float`
/// otherwise. Braces refuse a conversion that narrows.
template <class T, class Blend, class = void>
struct alpha_for {
    using type = float;
};

template <class T, class Blend>
struct alpha_for<T, Blend,
                 std::void_t<decltype(std::declval<const Blend&>()(
                     std::declval<const T&>(), std::declval<const T&>(), {std::declval<double>()}))>> {
    using type = double;
};

} // namespace detail

/// Keeps the `Capacity` newest values of something, each with its time, and blends between them. Use it for
/// values that do not arrive once in every step, such as a server's snapshots. Draw a little in the past, so
/// that the next value has usually arrived:
///
///     history<float, 32> enemy_x;
///     enemy_x.push(snapshot.time, snapshot.x); // whenever one arrives, in any order
///     draw(enemy_x.at(server_time - delay));   // in every frame
///
/// `Blend` is called as `blend(earlier, later, alpha)`, as in `interpolated`. `T` needs a default
/// constructor.
template <class T, std::size_t Capacity, class Blend = linear_blend>
class history {
    static_assert(Capacity >= 2, "a history needs room for two values");

public:
    /// While it is empty, at() gives the value that a default `interpolated` has.
    constexpr history() : history(interpolated<T, Blend>{}.current()) {}

    /// While it is empty, at() gives `fallback`. That value has no time, so it is never blended.
    constexpr explicit history(const T& fallback, const Blend& blend = Blend{})
        : fallback_(fallback), blend_(blend) {
        for (entry& unused : entries_) {
            unused.value = fallback; // `T{}` may be uninitialised, and a copy of the history would read it
        }
    }

    /// Stores a value. Values may come in any order, and a second value for the same time replaces the first.
    /// A full history forgets its oldest value. If that is the value given here, the call returns false.
    constexpr bool push(duration time, const T& value) {
        std::size_t place = count_until(time);
        if (place > 0 && entry_at(place - 1).time == time) {
            entry_at(place - 1).value = value;
            return true;
        }
        if (size_ == Capacity) {
            if (place == 0) {
                return false;
            }
            first_ = (first_ + 1) % Capacity;
            --size_;
            --place;
        }
        for (std::size_t i = size_++; i > place; --i) {
            entry_at(i) = entry_at(i - 1);
        }
        entry_at(place) = {time, value};
        return true;
    }

    template <class Clock, class Duration>
    constexpr bool push(std::chrono::time_point<Clock, Duration> time, const T& value) {
        return push(detail::to_duration(time.time_since_epoch()), value);
    }

    /// The blend of the two values on either side of `time`. Before the oldest value it gives the oldest, and
    /// after the newest it gives the newest: it never guesses.
    [[nodiscard]] constexpr T at(duration time) const {
        const std::size_t place = count_until(time);
        if (place == 0) {
            return size_ == 0 ? fallback_ : entry_at(0).value;
        }
        const entry& earlier = entry_at(place - 1);
        if (place == size_ || earlier.time == time) {
            return earlier.value;
        }
        const entry& later = entry_at(place);
        const double alpha = static_cast<double>(detail::span_between(earlier.time, time).count()) /
                             static_cast<double>(detail::span_between(earlier.time, later.time).count());
        return blend_(earlier.value, later.value,
                      static_cast<typename detail::alpha_for<T, Blend>::type>(alpha));
    }

    template <class Clock, class Duration>
    [[nodiscard]] constexpr T at(std::chrono::time_point<Clock, Duration> time) const {
        return at(detail::to_duration(time.time_since_epoch()));
    }

    /// Forgets all values. Call it when the times start again, such as on another server.
    constexpr void clear() noexcept { size_ = 0; }

    /// How many values it holds.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

private:
    struct entry {
        duration time{};
        T value{};
    };

    constexpr entry& entry_at(std::size_t place) noexcept { return entries_[(first_ + place) % Capacity]; }

    [[nodiscard]] constexpr const entry& entry_at(std::size_t place) const noexcept {
        return entries_[(first_ + place) % Capacity];
    }

    /// How many values have a time up to and including `time`, by a binary search.
    [[nodiscard]] constexpr std::size_t count_until(duration time) const noexcept {
        std::size_t low = 0;
        for (std::size_t high = size_; low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (entry_at(middle).time <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    std::array<entry, Capacity> entries_{}; // a ring, oldest first
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    T fallback_;
    Blend blend_;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_KINEMATICS_HPP
#define EVENSTEP_MOTION_KINEMATICS_HPP

#ifndef EVENSTEP_MOTION_DETAIL_ACCELERATION_HPP
#define EVENSTEP_MOTION_DETAIL_ACCELERATION_HPP

// Constant acceleration, in the type to compute in. No `double` argument may be negative.
namespace evenstep::detail {

template <class T>
constexpr body<T> accelerated(const body<T>& state, const T& acceleration, double dt) {
    const T gain = detail::times(acceleration, dt);
    const T mean_velocity = state.velocity + detail::times(gain, 0.5);
    return {state.position + detail::times(mean_velocity, dt), state.velocity + gain};
}

/// Accelerates straight towards the velocity `target` at `rate`, and then coasts.
template <class T>
constexpr body<T> approach_velocity(const body<T>& state, const T& target, double rate, double dt) {
    const T gap = target - state.velocity;
    const double size = detail::length_of(gap);
    const double change = rate * dt;
    if (change <= 0) {
        return {state.position + detail::times(state.velocity, dt), state.velocity};
    }
    // A target that is missed by a rounding error is reached.
    if (size >= negligible && change < size * (1 - 1e-10)) {
        return detail::accelerated(state, detail::times(detail::direction_of(gap), rate), dt);
    }
    const double changing = lesser(size / rate, dt);
    const T distance =
        detail::times<T>(state.velocity + target, changing / 2) + detail::times(target, dt - changing);
    return {state.position + distance, target};
}

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_MOTION_DETAIL_EXPONENTIAL_HPP
#define EVENSTEP_MOTION_DETAIL_EXPONENTIAL_HPP

#include <cstdint>

// The results of std::exp, std::log and std::atan differ between platforms, and even between CPUs. These use
// only the operations that IEEE 754 fixes to the last bit.
namespace evenstep::detail {

inline constexpr double ln2 = 0.693147180559945309417;

/// An exponential decay over `x` time constants. Each fraction is right to 2 ulp, however small it is.
struct decay {
    double kept; ///< exp(-x); zero where that would be subnormal
    double lost; ///< 1 - exp(-x)
};

/// exp(r) - 1 for |r| <= ln(2) / 2: the Taylor series to r^13, in pairs so that the CPU can overlap them.
constexpr double exp_minus_one_near_zero(double r) noexcept {
    const double r2 = r * r;
    const double r4 = r2 * r2;
    const double low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    const double middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    const double high =
        (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600 + r * (1.0 / 6227020800));
    return r + r2 * (low + r4 * (middle + r4 * high));
}

/// `x` must not be negative.
constexpr decay decay_over(double x) noexcept {
    if (x < ln2 / 2) {
        const double change = exp_minus_one_near_zero(-x);
        return {1 + change, -change};
    }
    if (x > 708) {
        return {0, 1};
    }
    // ln(2) in two parts. The first is short, so that its multiples are exact.
    constexpr double ln2_head = 0x1.62e42fefp-1;
    constexpr double ln2_tail = 0x1.473de6af278edp-34;
    const auto halvings = static_cast<int>(x * (2 / ln2) + 1) / 2;
    const double change = exp_minus_one_near_zero((halvings * ln2_head - x) + halvings * ln2_tail);
    const auto power = bit_copy<double>(static_cast<std::uint64_t>(1023 - halvings) << 52U);
    return {(1 + change) * power, (1 - power) - change * power};
}

/// The mean of exp(-t) for t from 0 to `x`.
constexpr double mean_kept(double x, decay decayed) noexcept {
    return x > 0 ? decayed.lost / x : 1;
}

/// 1 + s/3 + s^2/5 + ..., for |s| <= 0.18. Times z, it is atanh(z) at s = z^2, and atan(z) at s = -z^2.
constexpr double arc_series(double s) noexcept {
    double sum = 0;
    for (int divisor = 41; divisor >= 1; divisor -= 2) {
        sum = sum * s + 1.0 / divisor;
    }
    return sum;
}

/// log((1 + z) / (1 - z)) for |z| <= 1/3.
constexpr double log_of_ratio(double z) noexcept {
    return 2 * z * arc_series(z * z);
}

/// -log(x) for `x` above 0 and at most 1.
constexpr double negative_log(double x) noexcept {
    int doublings = 0;
    for (; x < 0.5; ++doublings) {
        x *= 2;
    }
    return doublings * ln2 + log_of_ratio((1 - x) / (1 + x));
}

/// log(x). An `x` under 1e-300 counts as 1e-300, and one over 1e300 as 1e300.
constexpr double natural_log(double x) noexcept {
    if (x <= 1) {
        return -negative_log(greater(x, 1e-300));
    }
    return x < 2 ? log_of_ratio((x - 1) / (x + 1)) : negative_log(1 / lesser(x, 1e300));
}

/// log(1 + x), with all the digits of a small `x`.
constexpr double log_of_one_plus(double x) noexcept {
    return magnitude(x) < 0.5 ? log_of_ratio(x / (2 + x)) : natural_log(1 + x);
}

/// (exp(x) - 1 - x) / x^2 for |x| <= 1/2, by its Taylor series.
constexpr double exp_remainder(double x) noexcept {
    double sum = 1;
    for (int divisor = 16; divisor >= 3; --divisor) {
        sum = 1 + sum * (x * (1.0 / divisor));
    }
    return sum / 2;
}

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_MOTION_DETAIL_TOP_SPEED_HPP
#define EVENSTEP_MOTION_DETAIL_TOP_SPEED_HPP

// The closed form of "add acceleration * dt, then clamp the speed", as dt goes to zero.
namespace evenstep::detail {

/// A velocity, split along an acceleration and across it.
template <class T>
struct split_velocity {
    /// `push` must not be negligible.
    split_velocity(const T& velocity, const T& push)
        : strength{detail::length_of(push)}, forward{detail::times(push, 1 / strength)},
          along{detail::dot_product(velocity, forward)}, sideways{velocity - detail::times(forward, along)},
          across{detail::length_of(sideways)} {}

    double strength; // the length of the acceleration
    T forward;       // its direction
    double along;
    T sideways;
    double across; // the length of `sideways`
};

struct speed_limit {
    double speed;
    double reached_after;
};

/// The limit is `top_speed`, or the lowest speed on the way if the body never gets down to that.
template <class T>
speed_limit find_speed_limit(const T& velocity, const T& push, double top_speed, double rounding) {
    const split_velocity<T> parts{velocity, push};
    const double lowest = parts.along > 0 ? detail::length_of(velocity) : parts.across;
    if (lowest < top_speed) {
        const double along_at_top =
            square_root(greater(top_speed * top_speed - parts.across * parts.across, 0.0));
        return {top_speed, greater(along_at_top - parts.along, 0.0) / parts.strength};
    }
    // Else rounding errors would ratchet the limit up, step by step.
    const bool at_top = lowest <= top_speed * (1 + 8 * rounding);
    return {at_top ? top_speed : lowest, greater(-parts.along, 0.0) / parts.strength};
}

/// Turns a body that has `speed` towards `push`, which lies at most a right angle away. The tangent of half
/// the angle between them decays at the rate `|push| / speed`, and the position is the integral of that.
template <class T>
body<T> turn_at_speed(const body<T>& state, const T& push, double speed, double dt) {
    if (speed < negligible) {
        return {state.position, detail::zero_like(state.velocity)};
    }
    const split_velocity<T> parts{state.velocity, push};
    const double rate = parts.strength / speed;
    const decay decayed = decay_over(rate * dt);
    const double before = parts.across < negligible ? 0 : lesser(parts.across / (speed + parts.along), 1.0);
    const double after = before * decayed.kept;
    const double change = before * decayed.lost;

    const double lag = log_of_ratio(change * (before + after) / (2 + before * before + after * after));
    const double half_turn_tangent = change / (1 + before * after);
    const double tangent = half_turn_tangent / (1 + square_root(1 + half_turn_tangent * half_turn_tangent));
    const double turned = 4 * tangent * arc_series(-tangent * tangent);

    const T side = detail::times(parts.sideways, before > 0 ? 1 / parts.across : 0);
    const double size = speed / (1 + after * after);
    return {state.position + detail::times(parts.forward, speed * (dt - lag / rate)) +
                detail::times(side, speed * turned / rate),
            detail::times(parts.forward, size * (1 - after * after)) + detail::times(side, size * 2 * after)};
}

} // namespace evenstep::detail

#endif

// Programs rely on this header to declare spring() too.
#ifndef EVENSTEP_MOTION_SPRINGS_HPP
#define EVENSTEP_MOTION_SPRINGS_HPP

#ifndef EVENSTEP_MOTION_DETAIL_OSCILLATION_HPP
#define EVENSTEP_MOTION_DETAIL_OSCILLATION_HPP

#include <cstdint>

// The closed form of a damped spring. It has its own sine and cosine, because those of the standard library
// differ between platforms.
namespace evenstep::detail {

inline constexpr double two_pi = 6.283185307179586;

struct sine_and_cosine {
    double sine;
    double cosine;
};

/// `angle` is in radians, and must not be negative. The error is about the last digit of `angle`, so an angle
/// too large to have a fraction counts as zero.
constexpr sine_and_cosine sine_and_cosine_of(double angle) noexcept {
    const double quarter_turns = angle < 1e15 ? angle * (4 / two_pi) : 0;
    const std::int64_t whole = nearest_integer(quarter_turns);
    const double rest = (quarter_turns - static_cast<double>(whole)) * (two_pi / 4);

    double sine = 1; // the Taylor series, to rest^17 and rest^16
    double cosine = 1;
    for (int power = 16; power > 0; power -= 2) {
        sine = 1 - sine * (rest * rest / (power * (power + 1)));
        cosine = 1 - cosine * (rest * rest / (power * (power - 1)));
    }
    sine *= rest;

    const double sign = whole % 4 < 2 ? 1.0 : -1.0;
    return whole % 2 == 0 ? sine_and_cosine{sign * sine, sign * cosine}
                          : sine_and_cosine{sign * cosine, -sign * sine};
}

/// What a spring does over `x = rate * dt`. No field is found by dividing a small difference by `x`.
struct spring_response {
    double gap_kept;     ///< The fraction of the gap that is left, for a body that starts at rest.
    double closed_per_x; ///< (1 - gap_kept) / x
    double
        velocity_kept; ///< The fraction of the velocity that is left, for a body that starts on the target.
    double travel;     ///< How far that body gets, as a fraction of `velocity * dt`.
};

/// For a damping ratio under 1: a swing that dies away.
inline spring_response swinging_response(double x, double damping) noexcept {
    const decay envelope = decay_over(damping * x);
    const double half_angle = square_root((1 - damping) * (1 + damping)) * x / 2;
    const sine_and_cosine half = sine_and_cosine_of(half_angle);
    const double travel = envelope.kept * half.cosine * (half_angle > 0 ? half.sine / half_angle : 1);
    const double swung = envelope.kept * 2 * half.sine * half.sine; // the envelope times (1 - cosine)
    const double damped = damping * x * travel;
    return {envelope.kept - swung + damped, swung / x + damping * (mean_kept(damping * x, envelope) - travel),
            envelope.kept - swung - damped, travel};
}

/// For a damping ratio of 1 or more: a slow decay and a fast one.
inline spring_response creeping_response(double x, double damping) noexcept {
    const double spread = square_root((damping - 1) * (damping + 1));
    const double slow_rate = 1 / (damping + spread);
    const decay slow = decay_over(slow_rate * x);
    const decay fast_over_slow = decay_over(2 * spread * x);
    const double travel = slow.kept * mean_kept(2 * spread * x, fast_over_slow);
    const double damped = slow_rate * x * travel;
    return {slow.kept + damped, slow_rate * (mean_kept(slow_rate * x, slow) - travel),
            slow.kept * fast_over_slow.kept - damped, travel};
}

/// Neither argument may be negative.
inline spring_response spring_response_over(double x, double damping) noexcept {
    if (x <= 0) {
        return {1, 0, 1, 1};
    }
    return damping < 1 ? swinging_response(x, damping) : creeping_response(x, damping);
}

} // namespace evenstep::detail

#endif

// Each function gives the same result however the time is cut.
// A negative or NaN `rate`, `damping_ratio` or `dt` counts as zero.
namespace evenstep {

/// A critically damped spring: the quickest way to `target` that does not swing. From rest, 4% of the gap is
/// left after `5 / rate`.
template <class T, class Target = T>
[[nodiscard]] constexpr body<T> spring(const body<T>& state, const Target& target, any_number rate,
                                       any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide rest = detail::widen<T>(target);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::decay decayed = detail::decay_over(x);
    const double pull = x * decayed.kept;
    const body<wide> moved{detail::between(position, rest, decayed.lost - pull, decayed.kept + pull) +
                               detail::times(velocity, dt.at_least_zero() * decayed.kept),
                           detail::times(velocity, decayed.kept - pull) +
                               detail::times<wide>(rest - position, rate.at_least_zero() * pull)};
    const bool settled = detail::lands_exactly<wide> && x > 0 && detail::is_negligible(moved.velocity) &&
                         detail::is_negligible<wide>(moved.position - rest);
    return detail::body_as<T>(settled ? body<wide>{rest, detail::zero_like(velocity)} : moved);
}

/// A spring behind a target that moved evenly from `target_before` to `target` during the step. It settles
/// `2 * damping_ratio * speed / rate` behind, at every frame rate. The other arguments are those of spring().
template <class T, class Before = T, class Target = T>
[[nodiscard]] body<T> spring_follow(const body<T>& state, const Before& target_before, const Target& target,
                                    any_number rate, any_number damping_ratio, any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide from = detail::finite_target<T>(target_before);
    const wide to = detail::finite_target<T>(target);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::spring_response response = detail::spring_response_over(x, damping_ratio.at_least_zero());

    // The motion towards a target that stays at `from`, and then what the target's own move adds.
    body<wide> moved{detail::between(position, from, x * response.closed_per_x, response.gap_kept) +
                         detail::times(velocity, dt.at_least_zero() * response.travel),
                     detail::times(velocity, response.velocity_kept) +
                         detail::times<wide>(from - position, rate.at_least_zero() * (x * response.travel))};
    const double followed = 1 - response.travel - 2 * damping_ratio.at_least_zero() * response.closed_per_x;
    moved.position = moved.position + detail::times<wide>(to - from, followed);
    moved.velocity =
        moved.velocity + detail::times<wide>(to - from, rate.at_least_zero() * response.closed_per_x);

    const bool settled =
        x > 0 && detail::is_negligible(moved.velocity) && detail::is_negligible<wide>(moved.position - to);
    return detail::body_as<T>(settled ? body<wide>{to, detail::zero_like(velocity)} : moved);
}

/// A spring that may swing. With a `damping_ratio` of 0 it swings for ever, at `rate` radians in a unit of
/// time. At 0.3 it overshoots by 37%, at 1 it is critically damped, and above 1 it is slower.
template <class T, class Target = T>
[[nodiscard]] body<T> spring(const body<T>& state, const Target& target, any_number rate,
                             any_number damping_ratio, any_number dt) {
    return evenstep::spring_follow(state, target, target, rate, damping_ratio, dt);
}

} // namespace evenstep

#endif

#include <type_traits>

// Each function gives the same result however the time is cut.
// A negative or NaN `top_speed`, `deceleration`, `rate` or `dt` counts as zero.
namespace evenstep {

/// Constant acceleration.
template <class T, class Acceleration = T>
[[nodiscard]] constexpr body<T> accelerate(const body<T>& state, const Acceleration& acceleration,
                                           any_number dt) {
    if constexpr (detail::adds_and_scales<T> && !std::is_arithmetic_v<T>) { // it needs no operator -
        return detail::accelerated(state, static_cast<T>(acceleration), dt.at_least_zero());
    } else {
        return detail::body_as<T>(detail::accelerated(detail::body_as<detail::wide_t<T>>(state),
                                                      detail::widen_unrounded<T>(acceleration),
                                                      dt.at_least_zero()));
    }
}

/// Constant acceleration that never raises the speed above `top_speed`. At that speed a vector still turns
/// towards the acceleration. A body that is already faster is not slowed by the limit.
template <class T, class Acceleration = T>
[[nodiscard]] body<T> accelerate(const body<T>& state, const Acceleration& acceleration, any_number top_speed,
                                 any_number dt) {
    using wide = detail::wide_t<T>;
    const auto start = detail::body_as<wide>(state);
    const wide push = detail::widen_unrounded<T>(acceleration);
    if (detail::is_negligible(push)) {
        return detail::body_as<T>(detail::accelerated(start, detail::zero_like(push), dt.at_least_zero()));
    }
    const detail::speed_limit limit =
        detail::find_speed_limit(start.velocity, push, top_speed.at_least_zero(), detail::epsilon<T>);
    if (dt.at_least_zero() <= limit.reached_after) {
        return detail::body_as<T>(detail::accelerated(start, push, dt.at_least_zero()));
    }
    return detail::body_as<T>(detail::turn_at_speed(evenstep::accelerate(start, push, limit.reached_after),
                                                    push, limit.speed, dt.value() - limit.reached_after));
}

/// Dry friction: slows along the direction of travel, stops mid-step and never reverses.
template <class T>
[[nodiscard]] constexpr body<T> brake(const body<T>& state, any_number deceleration, any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const double speed = detail::length_of(velocity);
    const double loss = deceleration.at_least_zero() * dt.at_least_zero();
    // A stop that is missed by a rounding error is a stop.
    if (loss > 0 && loss >= speed * (1 - 1e-10)) {
        const double stop_time = speed / deceleration.value();
        return detail::body_as<T>(
            body<wide>{position + detail::times(velocity, stop_time / 2), detail::zero_like(velocity)});
    }
    const double fraction = loss > 0 ? loss / speed : 0;
    return detail::body_as<T>(
        body<wide>{position + detail::times(velocity, dt.at_least_zero() * (1 - fraction / 2)),
                   velocity - detail::times(velocity, fraction)});
}

/// Keeps `exp(-rate * dt)` of the velocity, and in the end comes to rest.
template <class T>
[[nodiscard]] constexpr body<T> drag(const body<T>& state, any_number rate, any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::decay decayed = detail::decay_over(x);
    const wide slowed = detail::times(velocity, decayed.kept);
    return detail::body_as<T>(body<wide>{
        position + detail::times(velocity, dt.at_least_zero() * detail::mean_kept(x, decayed)),
        detail::lands_exactly<wide> && x > 0 && detail::is_negligible(slowed) ? detail::zero_like(velocity)
                                                                              : slowed});
}

/// Thrust or gravity together with drag. The velocity approaches `acceleration / rate`.
template <class T, class Acceleration = T>
[[nodiscard]] constexpr body<T> drag(const body<T>& state, const Acceleration& acceleration, any_number rate,
                                     any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide push = detail::finite_argument<T>(acceleration);
    const double time = dt.at_least_zero();
    const double x = rate.at_least_zero() * time;
    const detail::decay decayed = detail::decay_over(x);
    const double mean = detail::mean_kept(x, decayed);
    const double pushed = x <= 0.5 ? detail::exp_remainder(-x) : (1 - mean) / x; // 1/2 with no drag
    const wide distance = detail::times(velocity, time * mean) + detail::times(push, time * time * pushed);
    const wide slowed = detail::times(velocity, decayed.kept) + detail::times(push, time * mean);
    return detail::body_as<T>(body<wide>{
        position + distance, x > 0 && detail::is_negligible(slowed) ? detail::zero_like(velocity) : slowed});
}

/// Changes the velocity straight towards `target_velocity`, by `acceleration` in a unit of time, and then
/// holds it. It speeds a body up, slows it down or turns it round, as a platformer does when the player runs.
template <class T, class Target = T>
[[nodiscard]] constexpr body<T> accelerate_towards(const body<T>& state, const Target& target_velocity,
                                                   any_number acceleration, any_number dt) {
    return detail::body_as<T>(detail::approach_velocity(detail::body_as<detail::wide_t<T>>(state),
                                                        detail::finite_target<T>(target_velocity),
                                                        acceleration.at_least_zero(), dt.at_least_zero()));
}

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_PER_FRAME_HPP
#define EVENSTEP_MOTION_PER_FRAME_HPP

#ifndef EVENSTEP_MOTION_DETAIL_FRAME_RULE_HPP
#define EVENSTEP_MOTION_DETAIL_FRAME_RULE_HPP

#include <cstdint>

// The closed form of `velocity = velocity * m + addition; position += velocity`, done n times.
namespace evenstep::detail {

/// What the rule adds up to. The formulas also hold for an n that is not whole.
struct geometric_sums {
    double power;       ///< m^n
    double sum;         ///< 1 + m + ... + m^(n-1), which is (m^n - 1) / (m - 1)
    double sum_of_sums; ///< `sum` for 1, 2, ..., n frames, added up; that is (m * sum - n) / (m - 1)
};

/// `m` must not be negative, and `n` must be above zero.
constexpr geometric_sums geometric_sums_of(double m, double n) noexcept {
    if (m == 1) {
        return {1, n, n * (n + 1) / 2};
    }
    if (m == 0) {
        return {0, 1, n};
    }
    const double log_m = natural_log(m);
    const double exponent = lesser(n * log_m, 400.0); // so that a sum times any_number::limit is finite
    const decay decayed = decay_over(magnitude(exponent));
    const double power = exponent < 0 ? decayed.kept : 1 / decayed.kept;
    const double sum = (exponent < 0 ? -decayed.lost : decayed.lost * power) / (m - 1);
    if (greater(magnitude(log_m), magnitude(exponent)) > 0.5) {
        return {power, sum, (m * sum - n) / (m - 1)};
    }
    // Near m = 1 that difference cancels. Here the terms that cancel are left out.
    const double slope = log_m / (m - 1);
    return {power, sum, sum + n * (n * exp_remainder(exponent) - exp_remainder(log_m)) * (slope * slope)};
}

template <class T>
constexpr body<T> repeat_rule(const body<T>& state, double m, const T& addition, double n) {
    if (n <= 0) {
        return state;
    }
    const geometric_sums sums = geometric_sums_of(m, n);
    const T distance =
        detail::times(state.velocity, m * sums.sum) + detail::times(addition, sums.sum_of_sums);
    const T velocity = detail::times(state.velocity, sums.power) + detail::times(addition, sums.sum);
    const bool at_rest = m < 1 && detail::is_negligible(velocity);
    return {state.position + distance, at_rest ? detail::zero_like(velocity) : velocity};
}

/// The n at which the rule has raised `velocity` to `top`. It must get there.
constexpr double frames_to_reach(double velocity, double m, double addition, double top) noexcept {
    const double first_gain = (m - 1) * velocity + addition;
    if (m == 0 || first_gain <= 0) {
        return 0;
    }
    const double sum = any_number{(top - velocity) / first_gain}.at_least_zero();
    return m == 1 ? sum : log_of_one_plus((m - 1) * sum) / natural_log(m);
}

/// The rule with `velocity = min(velocity, top)` before the move, from position 0.
/// `addition` and `top` must not be negative.
constexpr body<double> repeat_rule_up_to(double velocity, double m, double addition, double top, double n) {
    if (m * top + addition < top) {
        // The rule slows a body at `top`, so the limit can act in the first frame only.
        const double fastest_start = m > negligible ? (top - addition) / m : velocity;
        return repeat_rule(body<double>{0, lesser(velocity, fastest_start)}, m, addition, n);
    }
    const body<double> start{0, lesser(velocity, top)};
    const body<double> unlimited = repeat_rule(start, m, addition, n);
    if (unlimited.velocity <= top) {
        return unlimited;
    }
    const double rising = lesser(frames_to_reach(start.velocity, m, addition, top), n);
    return {repeat_rule(start, m, addition, rising).position + top * (n - rising), top};
}

/// A speed of `gap` that loses `change` in each frame, before it moves, travels gap^2 / (2 change) - gap / 2
/// if it stops after a whole number of frames. This is what it travels beyond that if it does not.
constexpr double partial_frame_distance(double gap, double change) noexcept {
    if (!any_number{gap}.within(0, change * 1e15) || change <= 0) {
        return 0;
    }
    const double frame_count = gap / change;
    const double part = frame_count - static_cast<double>(static_cast<std::int64_t>(frame_count));
    return change * part * (1 - part) / 2;
}

} // namespace evenstep::detail

#endif

// Motion that was tuned as a rule for one frame, for any number of frames. Pass `step.scale` as
// `frame_count`. Each function gives the same result however the frames are cut. A negative or NaN
// `multiplier`, `top_speed`, `change` or `frame_count` counts as zero.
namespace evenstep {

/// Which line comes first in the code that a game was tuned with.
enum class frame_order {
    velocity_first, ///< `velocity += gravity; position += velocity;`
    position_first, ///< `position += velocity; velocity += gravity;`
};

namespace detail {

/// Turns the result of a velocity-first rule into that of `order`. A rule that moves first adds up the same
/// velocities, with the one at the start in place of the one at the end.
template <class T>
constexpr body<T> in_order(frame_order order, const body<T>& start, const body<T>& end) {
    if (order == frame_order::position_first) {
        return {end.position + (start.velocity - end.velocity), end.velocity};
    }
    return end;
}

} // namespace detail

/// The rule `velocity = velocity * multiplier + addition; position += velocity;`. After a whole number of
/// frames the result is that of the loop, to rounding. `multiplier` may be above 1.
///
///     player = per_frame(player, 1, 0.5, step.scale); // v += 0.5; y += v;
///     puck = per_frame(puck, 0.9, 0, step.scale);     // v *= 0.9; x += v;
template <class T, class Addition = T>
[[nodiscard]] constexpr body<T> per_frame(const body<T>& state, any_number multiplier,
                                          const Addition& addition, any_number frame_count,
                                          frame_order order = frame_order::velocity_first) {
    const auto start = detail::body_as<detail::wide_t<T>>(state);
    const auto end = detail::repeat_rule(start, multiplier.at_least_zero(),
                                         detail::finite_argument<T>(addition), frame_count.at_least_zero());
    return detail::body_as<T>(detail::in_order(order, start, end));
}

/// The same rule, with `if (velocity > top_speed) velocity = top_speed;` after the velocity changes.
///
/// The limit acts in the direction of `addition` only, so a top fall speed does not cut a jump. If `addition`
/// is zero, it acts in the direction of travel. A body that is too fast is slowed at once, as in the loop.
/// In the frame that reaches the limit, the body gets ahead of the loop by at most an eighth of the velocity
/// that the rule adds in that frame.
template <class T, class Addition = T>
[[nodiscard]] constexpr body<T>
per_frame(const body<T>& state, any_number multiplier, const Addition& addition, any_number top_speed,
          any_number frame_count, frame_order order = frame_order::velocity_first) {
    using wide = detail::wide_t<T>;
    const auto start = detail::body_as<wide>(state);
    const wide push = detail::finite_argument<T>(addition);
    const wide heading = detail::is_negligible(push) ? start.velocity : push;
    if (frame_count.value() <= 0 || detail::is_negligible(heading)) {
        return evenstep::per_frame(state, multiplier, addition, frame_count, order);
    }
    const wide forward = detail::direction_of(heading);
    const double forward_speed = detail::dot_product(start.velocity, forward);
    const body<double> along =
        detail::repeat_rule_up_to(forward_speed, multiplier.at_least_zero(), detail::length_of(push),
                                  top_speed.at_least_zero(), frame_count.value());
    const body<wide> across = detail::repeat_rule(
        body<wide>{start.position, start.velocity - detail::times(forward, forward_speed)},
        multiplier.at_least_zero(), detail::zero_like(push), frame_count.value());
    const body<wide> end{across.position + detail::times(forward, along.position),
                         across.velocity + detail::times(forward, along.velocity)};
    return detail::body_as<T>(detail::in_order(order, start, end));
}

/// The rule "move the velocity towards `target_velocity` by at most `change`, then `position += velocity`".
/// With a target of zero it is friction that stops and never reverses. After a whole number of frames the
/// result is that of the loop, to rounding.
///
///     // v = approach(v, 3 * input, 0.4); x += v;
///     runner = per_frame_towards(runner, 3 * input, 0.4, step.scale);
template <class T, class Target = T>
[[nodiscard]] constexpr body<T> per_frame_towards(const body<T>& state, const Target& target_velocity,
                                                  any_number change, any_number frame_count,
                                                  frame_order order = frame_order::velocity_first) {
    using wide = detail::wide_t<T>;
    const auto start = detail::body_as<wide>(state);
    const wide target = detail::finite_target<T>(target_velocity);
    body<wide> end =
        detail::approach_velocity(start, target, change.at_least_zero(), frame_count.at_least_zero());

    // A frame moves at the velocity of its end, which is half a change ahead of the smooth curve's mean.
    end.position = end.position + detail::times<wide>(end.velocity - start.velocity, 0.5);
    const wide excess = start.velocity - target;
    if (!detail::is_negligible(excess)) {
        const double correction =
            detail::partial_frame_distance(detail::length_of(excess), change.at_least_zero()) -
            detail::partial_frame_distance(detail::length_of<wide>(end.velocity - target),
                                           change.at_least_zero());
        end.position = end.position + detail::times(detail::direction_of(excess), correction);
    }
    return detail::body_as<T>(detail::in_order(order, start, end));
}

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_RATES_HPP
#define EVENSTEP_MOTION_RATES_HPP

// Ways to find the `rate` of smooth(), drag() and spring(). Where the change is instant, the rate is 1e100.
namespace evenstep {

/// The rate that halves the gap in `half_life`, which has the unit of `dt`.
[[nodiscard]] constexpr double rate_from_half_life(any_number half_life) noexcept {
    constexpr double instant = any_number::limit;
    return half_life.value() > 1 / instant ? detail::ln2 / half_life.value() : instant;
}

/// The rate per second that matches `velocity *= multiplier` once a frame at `tuned_at`.
[[nodiscard]] constexpr double rate_from_multiplier(any_number multiplier,
                                                    frequency tuned_at = frequency{60}) noexcept {
    if (multiplier.value() <= 0) {
        return any_number::limit;
    }
    return detail::negative_log(detail::lesser(multiplier.value(), 1.0)) * tuned_at.hertz();
}

/// The rate per second that matches `value = lerp(value, target, fraction)` once a frame at `tuned_at`.
[[nodiscard]] constexpr double rate_from_fraction(any_number fraction,
                                                  frequency tuned_at = frequency{60}) noexcept {
    const double closed = fraction.at_least_zero();
    // 1 - closed would lose the digits of a small fraction.
    return closed < 0.5 ? detail::log_of_ratio(closed / (2 - closed)) * tuned_at.hertz()
                        : rate_from_multiplier(1 - closed, tuned_at);
}

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_SMOOTHING_HPP
#define EVENSTEP_MOTION_SMOOTHING_HPP

#ifndef EVENSTEP_MOTION_DETAIL_INFINITY_HPP
#define EVENSTEP_MOTION_DETAIL_INFINITY_HPP

#include <cstdint>
#include <type_traits>

namespace evenstep::detail {

/// It looks at the bits, as any_number does. It is false for a vector whose components cannot be read.
template <class T>
constexpr bool has_infinity([[maybe_unused]] const T& value) {
    bool found = false;
    if constexpr (std::is_arithmetic_v<T>) {
        found = bit_copy<std::uint64_t>(static_cast<double>(value)) << 1U == std::uint64_t{0x7FF} << 53U;
    } else if constexpr (is_components<T>) {
        for (const double number : value.numbers) {
            found = found || detail::has_infinity(number);
        }
    } else if constexpr (has_components<T>) {
        found = detail::has_infinity(detail::to_components(value));
    }
    return found;
}

/// direction_of() for a value that has an infinity.
template <class T>
constexpr T direction_of_infinite(const T& value) {
    if constexpr (has_components<T>) {
        return detail::from_components<T>(
            detail::direction_of(detail::made_finite(detail::to_components(value))));
    } else {
        return detail::direction_of(detail::made_finite(value));
    }
}

} // namespace evenstep::detail

#endif

#include <type_traits>

// Each function gives the same result however the time is cut. The result has the type of `value`.
// A negative or NaN `rate`, `speed` or `dt` counts as zero.
namespace evenstep {

/// Closes `1 - exp(-rate * dt)` of the gap. Where rounding would stall it, it moves by the last digit of
/// `value`, so it lands on the target with no jump. A vector with operators of its own lands only if it also
/// has a function `dot(a, b)`.
template <class T, class Target = T>
[[nodiscard]] constexpr promoted_t<T> smooth(const T& value, const Target& target, any_number rate,
                                             any_number dt) {
    const auto from = detail::widen<T>(value);
    const auto to = detail::widen<T>(target);
    detail::decay gap = detail::decay_over(rate.at_least_zero() * dt.at_least_zero());
    if constexpr (detail::lands_exactly<detail::wide_t<T>>) {
        const double distance = detail::length_of<detail::wide_t<T>>(to - from);
        const double least_move = detail::epsilon<T> * detail::length_of(from);
        if (gap.lost > 0 && (distance <= least_move || distance * gap.kept < detail::negligible)) {
            return detail::convert<promoted_t<T>>(to);
        }
        if (gap.lost > 0 && distance * gap.lost < least_move) {
            gap = {1 - least_move / distance, least_move / distance};
        }
    }
    return detail::convert<promoted_t<T>>(detail::between(from, to, gap.lost, gap.kept));
}

/// smooth() the short way round. `full_turn` is two pi by default, so pass 360 for degrees. Once it moves,
/// the result lies within half a turn of `target`: from 358 to 2 it goes -1, 0, 1.
template <class T, class Target>
[[nodiscard]] constexpr promoted_t<T> smooth_angle(T value, Target target, any_number rate, any_number dt,
                                                   any_number full_turn = 6.283185307179586) noexcept {
    static_assert(std::is_arithmetic_v<T>, "an angle is a scalar");
    if (rate.at_least_zero() * dt.at_least_zero() <= 0) {
        return static_cast<promoted_t<T>>(value);
    }
    const double from =
        detail::angle_nearest(static_cast<double>(value), static_cast<double>(target), full_turn.value());
    return evenstep::smooth(static_cast<promoted_t<T>>(from), target, rate, dt);
}

/// smooth() behind a target that moved evenly from `target_before` to `target` during the step. It settles
/// `speed / rate` behind, at every frame rate.
template <class T, class Before = T, class Target = T>
[[nodiscard]] constexpr promoted_t<T> follow(const T& value, const Before& target_before,
                                             const Target& target, any_number rate, any_number dt) {
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::wide_t<T> moved = detail::widen<T>(target) - detail::widen<T>(target_before);
    return detail::convert<promoted_t<T>>(
        detail::widen<T>(evenstep::smooth(value, target_before, rate, dt)) +
        detail::times(moved, 1 - detail::mean_kept(x, detail::decay_over(x))));
}

/// Moves straight at `speed`, and stops on the target. An infinite target gives a direction to move in.
template <class T, class Target = T>
[[nodiscard]] constexpr promoted_t<T> move_towards(const T& value, const Target& target, any_number speed,
                                                   any_number dt) {
    const auto from = detail::widen<T>(value);
    const auto to = detail::widen<T>(target);
    const detail::wide_t<T> gap = to - from;
    const double reach = speed.at_least_zero() * dt.at_least_zero();
    if (detail::has_infinity(gap)) {
        return detail::convert<promoted_t<T>>(from +
                                              detail::times(detail::direction_of_infinite(gap), reach));
    }
    const double distance = detail::length_of(gap);
    const double fraction = reach < distance ? reach / distance : 1;
    return detail::convert<promoted_t<T>>(detail::between(from, to, fraction, 1 - fraction));
}

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_SUBDIVIDE_HPP
#define EVENSTEP_MOTION_SUBDIVIDE_HPP

#include <cstdint>

namespace evenstep {

template <class Real>
class subdivision;

/// Cuts `span` into the fewest equal steps that are at most `max_step` long:
///
///     for (const auto part : subdivide(10s, 20ms)) {
///         world.update(part.dt);
///     }
///
/// The deltas add up to `span` exactly, and `start` and `index` count from 0. A `span` that is not above zero
/// gives no step. A bad `max_step` or `reference` runs EVENSTEP_FAIL.
template <class Real = float>
[[nodiscard]] constexpr subdivision<Real> subdivide(duration span, duration max_step,
                                                    frequency reference = frequency{60}) {
    const bool valid =
        detail::fail_unless(max_step > detail::zero_time, to_string(config_error::max_step)) &&
        detail::fail_unless(detail::is_valid_loop_rate(reference), to_string(config_error::reference));
    if (!valid || span <= detail::zero_time) {
        return {};
    }
    const duration covered = span - detail::tolerance_for(max_step) - duration{1};
    return {span, 1 + detail::greater(covered, detail::zero_time) / max_step, reference};
}

/// The range of steps that subdivide() returns. You can loop over it more than once.
template <class Real>
class [[nodiscard]] subdivision {
    struct cursor {
        detail::cadence deltas{duration{1}};
        basic_step<Real> next;
        std::int64_t count = 0;

        [[nodiscard]] constexpr bool has_step() const noexcept { return next.index < count; }

        constexpr basic_step<Real> take_step() noexcept {
            basic_step<Real> taken = next;
            taken.delta = deltas.pop();
            next.start += taken.delta;
            ++next.index;
            return taken;
        }
    };

public:
    using iterator = detail::step_iterator<cursor, basic_step<Real>>;

    [[nodiscard]] constexpr bool empty() const noexcept { return !start_.has_step(); }
    [[nodiscard]] constexpr iterator begin() const noexcept { return iterator{start_}; }
    [[nodiscard]] constexpr iterator end() const noexcept { return iterator{}; }

private:
    friend constexpr subdivision subdivide<Real>(duration span, duration max_step, frequency reference);

    constexpr subdivision() noexcept : start_{} {}

    /// `count` must be from 1 to the number of nanoseconds in `span`.
    constexpr subdivision(duration span, std::int64_t count, frequency reference) noexcept
        : start_{detail::cadence{span, count}, {}, count} {
        const double dt = to_seconds(span) / static_cast<double>(count);
        start_.next.dt = static_cast<Real>(dt);
        start_.next.scale = static_cast<Real>(dt * reference.hertz());
    }

    cursor start_;
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_SUBSTEPS_HPP
#define EVENSTEP_MOTION_SUBSTEPS_HPP

// Programs rely on this header to declare subdivide() too.

namespace evenstep {

/// The number of equal moves that cover `distance`, if none may be longer than `max_distance`. It is from 1
/// to `limit`. The limit keeps a runaway speed from freezing the game. The sign of `distance` does not
/// matter.
[[nodiscard]] constexpr int substeps(any_number distance, any_number max_distance,
                                     int limit = 1024) noexcept {
    // A millionth over is a `float` rounding error, not a further move.
    const double size = detail::magnitude(distance.value()) * (1 - 1e-6);
    if (size <= max_distance.at_least_zero() || limit <= 1) {
        return 1;
    }
    if (size >= max_distance.at_least_zero() * (limit - 1)) {
        return limit;
    }
    return 1 + static_cast<int>(size / max_distance.value());
}

} // namespace evenstep

#endif

#ifndef EVENSTEP_MOTION_TIME_TO_REACH_HPP
#define EVENSTEP_MOTION_TIME_TO_REACH_HPP

namespace evenstep {

/// The time until a body under constant `acceleration` reaches `position` while it moves in `direction`.
/// If it never does, the result is `any_number::limit`, which is longer than any step.
///
///     const double impact = time_to_reach(ball, -1000, 0, -1); // a floor at 0, reached while falling
///     if (impact <= step.dt) { ... }
///
/// For a number, `direction` is 1 or -1. For a vector, it points straight into a flat wall that goes through
/// `position`. A body that has just bounced does not hit again, because it moves the other way. A body that
/// is already past `position` hits as soon as it moves further, so a rounding error cannot let it through.
template <class T, class Acceleration = T, class Position = T, class Direction = T>
[[nodiscard]] double time_to_reach(const body<T>& state, const Acceleration& acceleration,
                                   const Position& position, const Direction& direction) {
    using wide = detail::wide_t<T>;
    constexpr double never = any_number::limit;
    const wide heading = detail::finite_argument<T>(direction);
    if (detail::is_negligible(heading)) {
        return never;
    }
    const wide forward = detail::direction_of(heading);
    const auto along = [&forward](const wide& value) {
        return any_number{detail::dot_product(value, forward)}.value();
    };
    const auto start = detail::body_as<wide>(state);
    const double gap = along(detail::finite_target<T>(position) - start.position);
    const double speed = along(start.velocity);
    const double push = along(detail::finite_argument<T>(acceleration));

    const double squared_arrival_speed = speed * speed + 2 * push * gap;
    const double arrival_speed = detail::square_root(detail::greater(squared_arrival_speed, 0.0));
    // Each case uses the form of the quadratic's root that does not cancel.
    if (speed > 0) {
        const bool falls_short = gap > 0 && squared_arrival_speed < 0;
        return falls_short ? never : any_number{2 * gap / (speed + arrival_speed)}.at_least_zero();
    }
    return push > 0 ? any_number{(arrival_speed - speed) / push}.value() : never;
}

} // namespace evenstep

#endif

#ifndef EVENSTEP_PLAY_EVENT_QUEUE_HPP
#define EVENSTEP_PLAY_EVENT_QUEUE_HPP

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace evenstep {

/// Hands each timestamped event to the step in which it happened, so that the same presses make the same game
/// on every display. Every event is applied exactly once. In each frame:
///
///     queue.push(event_time, event, apply);               // for each new event
///     const auto steps = stepper.advance(frames.lap(now));
///     queue.schedule(stepper, frames.timestamp());
///     for (const auto step : steps) {
///         queue.deliver(step, apply);
///         world.update(step);
///     }
///
/// An `Event` must be copyable, and must have a default constructor.
template <class Event, std::size_t Capacity = 256>
class event_queue {
    static_assert(Capacity > 0, "an event_queue needs room for an event");

public:
    /// `timestamp` must come from the same source as the clock's. If the queue is full, this returns false
    /// and calls `apply(event)` with the oldest event now, ahead of its step. So no key's release is ever
    /// lost.
    template <class Apply>
    constexpr bool push(duration timestamp, const Event& event, Apply&& apply) {
        std::size_t position = size_;
        while (position > scheduled_ && overtakes(timestamp, at(position - 1).timestamp)) {
            --position;
            stamps_went_back_ = stamps_went_back_ || (timestamp < now_ && now_ < at(position).timestamp);
        }
        const entry added{event, timestamp, arrivals_++, 0};
        if (size_ < Capacity) {
            insert(position, added);
            return true;
        }
        ++overflows_;
        if (position == 0) {
            apply(event);
        } else {
            const Event oldest = pop();
            insert(position - 1, added);
            apply(oldest);
        }
        return false;
    }

    template <class Clock, class Duration, class Apply>
    constexpr bool push(std::chrono::time_point<Clock, Duration> timestamp, const Event& event,
                        Apply&& apply) {
        return push(detail::to_duration(timestamp.time_since_epoch()), event, apply);
    }

    /// Finds the step of each event up to `now`, which is the clock's timestamp(). Call it after every
    /// advance() and before the steps, also in a pause. Call it again after `set_speed(x, step)`.
    template <class Stepper>
    constexpr void schedule(const Stepper& source, duration now) noexcept {
        // A frame_clock stands still while it waits out a short step back.
        const bool clock_stands = now == now_;
        if (now < now_ || (stamps_went_back_ && (clock_stands || clock_stood_))) {
            ignore_waiting_timestamps(now);
        }
        now_ = now;
        clock_stood_ = clock_stands;
        stamps_went_back_ = false;

        // set_index() or a change of rate may have renumbered the steps.
        const std::int64_t newest = source.step_at(detail::zero_time);
        const std::int64_t rescaled = first_rescaled_step(&source);
        for (std::size_t i = 0; i < scheduled_; ++i) {
            entry& waiting = at(i);
            if (waiting.step_index >= rescaled) {
                waiting.step_index = detail::greater(source.step_at(age_of(waiting)), rescaled);
            }
            waiting.step_index = detail::lesser(waiting.step_index, newest);
        }
        for (; scheduled_ < size_ && !overtakes(now, at(scheduled_).timestamp); ++scheduled_) {
            entry& next = at(scheduled_);
            next.step_index = source.step_at(age_of(next));
            late_ += next.step_index < source.index() || ran_in_earlier_frame(&source, age_of(next)) ? 1 : 0;
        }
    }

    /// Calls `apply(event)` for the events of this step, oldest first.
    template <class Real, class Apply>
    constexpr void deliver(const basic_step<Real>& current, Apply&& apply) {
        while (scheduled_ > 0 && at(0).step_index <= current.index) {
            const Event event = pop();
            apply(event);
        }
    }

    /// Empties the queue: calls `apply(event)` for every event now, oldest first. After a pause, flush the
    /// queue and then clear() the latches. The taps of the pause are then forgotten, and a held key stays
    /// held.
    template <class Apply>
    constexpr void flush(Apply&& apply) {
        while (size_ > 0) {
            const Event event = pop();
            apply(event);
        }
    }

    /// How many events wait.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

    /// How many events came after a fixed_stepper had run their step. Each went to the next step.
    [[nodiscard]] constexpr std::int64_t late() const noexcept { return late_; }

    /// How many events were applied early because the queue was full.
    [[nodiscard]] constexpr std::int64_t overflows() const noexcept { return overflows_; }

private:
    struct entry {
        Event event{};
        duration timestamp{};
        std::int64_t arrival = 0;
        std::int64_t step_index = 0;
    };

    /// Whether `a` comes before `b`. Devices and clocks disagree by milliseconds. Over a second means that a
    /// clock has jumped, and then the order of arrival holds, so that a bad timestamp blocks nothing.
    static constexpr bool overtakes(duration a, duration b) noexcept {
        return a < b && detail::span_between(a, b) <= std::chrono::seconds{1};
    }

    // Only a fixed_stepper rescales a frame, or gives the instants of a frame to different steps.
    template <class Real>
    static constexpr std::int64_t first_rescaled_step(const basic_fixed_stepper<Real>* source) noexcept {
        return source->frame_.first_rescaled;
    }
    static constexpr std::int64_t first_rescaled_step(const void* /*source*/) noexcept { return INT64_MAX; }

    template <class Real>
    static constexpr bool ran_in_earlier_frame(const basic_fixed_stepper<Real>* source,
                                               duration age) noexcept {
        return source->ran_in_earlier_frame(age);
    }
    static constexpr bool ran_in_earlier_frame(const void* /*source*/, duration /*age*/) noexcept {
        return false;
    }

    /// After the clock has stepped back, timestamps from before and after cannot be compared. So the events
    /// that have no step yet go back to their order of arrival, and count as happening `now`.
    constexpr void ignore_waiting_timestamps(duration now) {
        for (std::size_t i = scheduled_; i < size_; ++i) {
            entry moved = at(i);
            moved.timestamp = now;
            std::size_t position = i;
            for (; position > scheduled_ && at(position - 1).arrival > moved.arrival; --position) {
                at(position) = at(position - 1);
            }
            at(position) = moved;
        }
    }

    [[nodiscard]] constexpr duration age_of(const entry& waiting) const noexcept {
        return detail::span_between(waiting.timestamp, now_);
    }

    constexpr entry& at(std::size_t position) noexcept { return entries_[(first_ + position) % Capacity]; }

    constexpr void insert(std::size_t position, const entry& added) {
        for (std::size_t i = size_++; i > position; --i) {
            at(i) = at(i - 1);
        }
        at(position) = added;
    }

    constexpr Event pop() {
        const Event oldest = at(0).event;
        first_ = (first_ + 1) % Capacity;
        --size_;
        scheduled_ -= scheduled_ > 0 ? 1 : 0;
        return oldest;
    }

    std::array<entry, Capacity> entries_{}; // a ring, oldest first
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    std::size_t scheduled_ = 0; // how many of the oldest have their step_index
    duration now_{INT64_MIN};   // of the last schedule()
    std::int64_t arrivals_ = 0;
    std::int64_t late_ = 0;
    std::int64_t overflows_ = 0;
    bool clock_stood_ = false;      // between the last two calls of schedule()
    bool stamps_went_back_ = false; // an event from before now_ came after one from after it
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_PLAY_LATCHES_HPP
#define EVENSTEP_PLAY_LATCHES_HPP

#include <climits>

// A latch holds input from when it arrives until a step takes it. So each press or movement reaches exactly
// one step, whether a frame runs none or six.
namespace evenstep {

/// What a button did since the last step. The counts saturate.
struct button_state {
    int presses = 0;
    int releases = 0;
    bool down = false; ///< Whether it is held, after the last press or release.

    [[nodiscard]] friend constexpr bool operator==(button_state a, button_state b) noexcept {
        return a.presses == b.presses && a.releases == b.releases && a.down == b.down;
    }
    [[nodiscard]] friend constexpr bool operator!=(button_state a, button_state b) noexcept {
        return !(a == b);
    }
};

/// Counts a button's presses and releases until a step takes them.
///
///     jump.set(key_is_down);                // for each event, or in each frame
///     if (jump.take().presses > 0) { ... }  // in each step
class button_latch {
public:
    /// Call it from an event or from polling. Only a change counts, so a key that repeats is one press.
    constexpr void set(bool down) noexcept {
        int& edges = down ? state_.presses : state_.releases;
        if (down != state_.down && edges < INT_MAX) {
            ++edges;
        }
        state_.down = down;
    }

    /// Call it once in each step.
    constexpr button_state take() noexcept {
        const button_state taken = state_;
        clear();
        return taken;
    }

    /// Forgets the presses and releases, such as those made during a pause. A held button stays held.
    constexpr void clear() noexcept { state_ = {0, 0, state_.down}; }

private:
    button_state state_;
};

/// Sums relative motion, such as a mouse's or a wheel's. `T` is a number or a vector.
///
///     mouse.add({event.dx, event.dy}); // for each event
///     aim = aim + mouse.take();        // in each step
template <class T>
class motion_latch {
public:
    constexpr void add(const T& movement) { sum_ = detail::sum_of(sum_, movement); }

    /// Call it once in each step. The result is a distance: do not multiply it by `dt`.
    constexpr T take() {
        T taken = sum_;
        clear();
        return taken;
    }

    /// Forgets the motion that no step has taken, such as that made during a pause.
    constexpr void clear() { sum_ = zero(); }

private:
    static constexpr T zero() {
        if constexpr (detail::compiles<T, detail::minus_operator> && !detail::has_traits<T>) {
            return detail::zero_like(detail::zero_or_default<T>()); // a default need not be zero
        } else {
            return detail::zero_or_default<T>();
        }
    }

    T sum_ = zero();
};

} // namespace evenstep

#endif

#ifndef EVENSTEP_PLAY_TIMERS_HPP
#define EVENSTEP_PLAY_TIMERS_HPP

#include <chrono>
#include <cstdint>

// Timers in integer time. Give advance() each `step.delta`; a negative one counts as zero.
namespace evenstep {
namespace detail {

/// How much of `length` has passed when `remaining` is left, from 0 to 1.
template <class Real>
constexpr Real fraction_passed(duration length, duration remaining) noexcept {
    if (remaining <= zero_time) {
        return 1;
    }
    const auto passed = static_cast<double>(span_between(remaining, length).count());
    return static_cast<Real>(passed / static_cast<double>(length.count()));
}

} // namespace detail

/// A timer that ends once, for a power-up, a fuse or a deadline.
///
///     countdown shield{std::chrono::seconds{10}};
///     if (shield.advance(step.delta)) { drop_shield(); }
class countdown {
public:
    /// It has finished already, so it does not fire until it is restarted.
    constexpr countdown() noexcept = default;

    /// A `length` of zero ends on the first advance().
    constexpr explicit countdown(duration length) { detail::fail_on_error(restart(length)); }

    /// True once, on the step that reaches the length.
    constexpr bool advance(duration delta) noexcept {
        if (finished_) {
            remaining_ = delta > detail::zero_time ? detail::zero_time : remaining_; // idle time is not kept
            return false;
        }
        remaining_ = -detail::saturating_add(-remaining_, detail::greater(delta, detail::zero_time));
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

    /// Restarts from the instant at which it ended, so that phases in a row do not drift. Call it in the step
    /// in which advance() gave true; at any other time it is restart(). If the rest of that step covers
    /// `length` too, the next advance() gives true, even with a `delta` of zero.
    constexpr config_error restart_from_end(duration length) noexcept {
        const duration carried = finished_ ? remaining_ : detail::zero_time;
        const config_error error = restart(length);
        if (error == config_error::none) {
            remaining_ = detail::saturating_add(carried, length);
        }
        return error;
    }

    /// Finishes without firing. It keeps its length for restart().
    constexpr void cancel() noexcept {
        remaining_ = detail::zero_time;
        finished_ = true;
    }

    [[nodiscard]] constexpr bool finished() const noexcept { return finished_; }
    [[nodiscard]] constexpr duration length() const noexcept { return length_; }
    [[nodiscard]] constexpr duration remaining() const noexcept {
        return finished_ ? detail::zero_time : detail::clamped(remaining_, detail::zero_time, length_);
    }

    /// From 0 to 1.
    template <class Real = float>
    [[nodiscard]] constexpr Real progress() const noexcept {
        return detail::fraction_passed<Real>(length_, remaining());
    }

private:
    duration length_{};
    duration remaining_{}; // below zero by the overshoot
    bool finished_ = true;
};

/// A timer that ends again and again with no drift, for a spawner or an autosave.
///
///     interval spawner{std::chrono::milliseconds{50}};
///     spawn(spawner.advance(step.delta));
class interval {
public:
    constexpr explicit interval(duration period) { detail::fail_on_error(set_period(period)); }

    /// For a period that is not a whole number of nanoseconds, such as a sixtieth of a second.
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

    /// Changes the period while it runs. progress() stays as it is.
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
        return detail::fraction_passed<Real>(period(), remaining());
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

/// A timer that allows an action once in every `length`, for a gun or a dash. It starts ready.
///
///     gun.advance(step.delta);
///     if (fire_held && gun.trigger()) { fire(); }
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

    /// A wait that is running is cut to the new length, if it is longer than that.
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
        return detail::fraction_passed<Real>(length_, remaining());
    }

private:
    duration length_ = std::chrono::seconds{1};
    duration remaining_{}; // below zero by the overshoot
};

} // namespace evenstep

#endif

#endif
#endif

#ifdef EVENSTEP_WITH_LIMITER
#ifndef EVENSTEP_LIMITER_HPP
#define EVENSTEP_LIMITER_HPP

#ifdef EVENSTEP_DETAIL_HAS_CPP17

#ifndef EVENSTEP_LIMITER_DETAIL_PRECISE_WAITER_HPP
#define EVENSTEP_LIMITER_DETAIL_PRECISE_WAITER_HPP

#ifndef EVENSTEP_LIMITER_DETAIL_SLEEP_FORECAST_HPP
#define EVENSTEP_LIMITER_DETAIL_SLEEP_FORECAST_HPP

#ifndef EVENSTEP_LIMITER_DETAIL_OVERSHOOT_MARGIN_HPP
#define EVENSTEP_LIMITER_DETAIL_OVERSHOOT_MARGIN_HPP

#include <array>
#include <cstddef>

namespace evenstep::detail {

/// How much time to allow for a sleep that ends late, judged from the last 16 sleeps.
///
/// The three worst of them cannot raise the margin by much. On a busy machine a few sleeps end milliseconds
/// late, because another thread has the core. A margin for those would be spent in spinning, in every frame.
class overshoot_margin {
public:
    /// `guess` is the overshoot to assume until there are measurements.
    explicit overshoot_margin(nanoseconds guess) noexcept {
        overshoots_.fill(guess);
        add(guess);
    }

    /// `overshoot` must be from zero to a year.
    void add(nanoseconds overshoot) noexcept {
        overshoots_[oldest_] = overshoot;
        oldest_ = (oldest_ + 1) % overshoots_.size();
        // If overshoots are spread evenly, as on a timer that ticks, each of the two terms is about the
        // longest that can occur. The first ignores three stray values. The second is closer when all are
        // alike.
        const samples sorted = longest_first();
        margin_ = lesser(sorted[3] * 3 / 2, sorted[1] * 9 / 8);
    }

    [[nodiscard]] nanoseconds value() const noexcept { return margin_; }

private:
    using samples = std::array<nanoseconds, 16>;

    [[nodiscard]] samples longest_first() const noexcept {
        samples sorted{};
        std::size_t count = 0;
        for (const nanoseconds overshoot : overshoots_) {
            std::size_t index = count++;
            for (; index > 0 && sorted[index - 1] < overshoot; --index) {
                sorted[index] = sorted[index - 1];
            }
            sorted[index] = overshoot;
        }
        return sorted;
    }

    samples overshoots_{};
    std::size_t oldest_ = 0;
    nanoseconds margin_{};
};

} // namespace evenstep::detail

#endif

#include <chrono>

namespace evenstep::detail {

/// Too short for the CPU to go into a deep idle state, so a nap ends more punctually than a long sleep.
inline constexpr nanoseconds nap_length = std::chrono::microseconds{100};

/// Predicts how late a sleep will end. It measures three kinds of overshoot all the time:
/// - that of a nap, which shows how coarse the timer is;
/// - the fixed overshoot of a long sleep, which is the time that the CPU takes to wake up;
/// - an overshoot in proportion to the sleep, which a system adds so that it can group its wake-ups.
class sleep_forecast {
public:
    /// The longest sleep that should end within `span`, but at least half of it. `span` is at most a minute.
    [[nodiscard]] nanoseconds longest_sleep_within(nanoseconds span) const noexcept {
        const nanoseconds if_fixed = span - lesser(fixed_.value(), longest_wake_up);
        const nanoseconds if_in_proportion =
            span * usual_sleep.count() / (usual_sleep + scaled_.value()).count();
        return greater(lesser(if_fixed, if_in_proportion), span / 2);
    }

    /// The time to allow for a nap to end late. A large margin prevents the naps that could correct it. So it
    /// is set aside when long sleeps do much better, and when no nap has confirmed it for a long time.
    [[nodiscard]] nanoseconds nap_margin() const noexcept {
        const bool confirmed = unconfirmed_waits_ < most_unconfirmed_waits;
        return lesser(naps_.value(), confirmed ? 2 * fixed_.value() : nap_length);
    }

    /// Whether other threads have lately kept this one waiting for a core. One such delay is not enough.
    [[nodiscard]] bool machine_is_busy() const noexcept { return busy_score_ > score_of_a_delay; }

    void count_wait() noexcept {
        unconfirmed_waits_ = lesser(unconfirmed_waits_ + 1, most_unconfirmed_waits);
        busy_score_ = greater(busy_score_ - 1, 0);
    }

    /// Counts a sleep that ended much later than predicted, without changing the predictions.
    void check_for_delay(nanoseconds asked, nanoseconds taken) noexcept {
        const nanoseconds in_proportion =
            lesser(asked, usual_sleep) * scaled_.value().count() / usual_sleep.count();
        if (overshoot_of(asked, taken) > greater(fixed_.value(), in_proportion) + shortest_delay) {
            busy_score_ = lesser(busy_score_ + score_of_a_delay, 4 * score_of_a_delay);
        }
    }

    void record_long_sleep(nanoseconds asked, nanoseconds taken) noexcept {
        const nanoseconds overshoot = overshoot_of(asked, taken);
        check_for_delay(asked, taken);
        fixed_.add(overshoot);
        scaled_.add(overshoot * usual_sleep.count() / clamped(asked, nap_length, usual_sleep).count());
        // If sleeps often take twice their length, the timer is coarse, and a nap would have been as late.
        if (overshoot > asked && scaled_.value() > usual_sleep) {
            record_nap(asked, taken);
        }
    }

    void record_nap(nanoseconds asked, nanoseconds taken) noexcept {
        const nanoseconds overshoot = overshoot_of(asked, taken);
        naps_.add(overshoot);
        if (4 * overshoot >= naps_.value()) {
            unconfirmed_waits_ = 0;
        }
    }

private:
    /// The overshoot of a shorter sleep is scaled up to this length. That of a longer one is not scaled down:
    /// systems put a limit on it, so its proportion would be too small for shorter sleeps.
    static constexpr nanoseconds usual_sleep = std::chrono::milliseconds{16};
    /// From the deepest idle state.
    static constexpr nanoseconds longest_wake_up = std::chrono::milliseconds{1};
    /// A sleep that ends this much later than predicted had to wait for a core.
    static constexpr nanoseconds shortest_delay = std::chrono::microseconds{500};
    /// Each wait takes one point off the score.
    static constexpr int score_of_a_delay = 64;
    static constexpr int most_unconfirmed_waits = 256;

    /// At most the largest `max_spin`.
    [[nodiscard]] static nanoseconds overshoot_of(nanoseconds asked, nanoseconds taken) noexcept {
        return clamped<nanoseconds>(taken - asked, zero_time, std::chrono::milliseconds{100});
    }

    overshoot_margin naps_{nap_length};
    overshoot_margin fixed_{nap_length};
    overshoot_margin scaled_{usual_sleep / 4};
    int unconfirmed_waits_ = 0;
    int busy_score_ = 0;
};

} // namespace evenstep::detail

#endif

#include <chrono>
#include <utility>

namespace evenstep::detail {

/// Twice the 15.6 ms tick of the coarsest clocks and sleeps in use.
inline constexpr duration longest_timer_tick = std::chrono::milliseconds{32};

/// Waits for a span of time as precisely as a timer allows, with little CPU. It knows nothing of rates.
template <class Timer>
class precise_waiter {
public:
    precise_waiter() = default;
    explicit precise_waiter(Timer source) : timer_(std::move(source)) {}

    /// Gives how far the clock has moved since the reading before.
    duration read_clock() {
        const duration elapsed = clock_.lap(timer_.now());
        if (elapsed > zero_time) {
            remaining_ -= lesser(elapsed, remaining_);
            untaken_ = saturating_add(untaken_, elapsed);
            slept_unseen_ = zero_time;
        }
        return elapsed;
    }

    [[nodiscard]] duration last_reading() const noexcept { return clock_.timestamp(); }

    /// How far the clock has moved in all the readings since the last call, up to an hour.
    [[nodiscard]] duration take_elapsed() noexcept {
        return lesser<duration>(std::exchange(untaken_, zero_time), std::chrono::hours{1});
    }

    /// Returns `span` after the last reading. `span` must be above zero. Each phase is more precise than the
    /// one before it, and costs more CPU.
    void wait_for(duration span, duration max_spin) {
        remaining_ = span;
        max_spin_ = max_spin;
        if (clock_is_frozen()) {
            timer_.sleep(lesser(span, longest_sleep));
            read_clock();
            return;
        }
        if (max_spin > zero_time) {
            forecast_.count_wait();
            if (forecast_.machine_is_busy()) {
                sleep_in_slices();
            }
            sleep_most_of_the_way();
            nap_until_close();
            spin_to_the_end();
        }
        sleep_to_the_end();
    }

private:
    /// The length of each sleep on a busy machine.
    static constexpr duration slice = std::chrono::milliseconds{1};
    /// The most time that is spent in naps, because each nap costs a little CPU.
    static constexpr duration longest_napping = std::chrono::milliseconds{2};
    /// A longer wait takes several sleeps. This keeps the arithmetic in range, ours and the timer's.
    static constexpr duration longest_sleep = std::chrono::minutes{1};
    /// This many readings take at least that long, even on a fast clock.
    static constexpr int readings_in_a_microsecond = 100;
    static constexpr int readings_in_a_millisecond = 1000 * readings_in_a_microsecond;

    /// A scheduler gives the core to the thread that it has kept waiting. On a busy machine, short sleeps
    /// take that delay early, where it does no harm, and the last wake-up is then far more often on time.
    void sleep_in_slices() {
        bool any_on_time = false;
        while (safe_sleep() > slice) {
            const duration taken = sleep(slice);
            if (returned_at_once(slice, taken)) {
                return;
            }
            // Slices would crowd every other sleep out of the forecast. So one counts only if it points to a
            // coarse timer: no slice was on time, and they left no room for a long sleep.
            any_on_time = any_on_time || taken < 2 * slice;
            if (any_on_time || safe_sleep() > nap_length) {
                forecast_.check_for_delay(slice, taken);
            } else {
                forecast_.record_long_sleep(slice, taken);
            }
        }
    }

    /// This is one sleep, unless the system's sleeps overshoot by milliseconds.
    void sleep_most_of_the_way() {
        for (duration span = safe_sleep(); span > nap_length; span = safe_sleep()) {
            const duration taken = sleep(span);
            if (returned_at_once(span, taken)) {
                return;
            }
            forecast_.record_long_sleep(span, taken);
            if (remaining_ <= longest_napping) {
                return;
            }
        }
    }

    /// Where long sleeps are punctual, they end so close to the deadline that no nap is needed.
    void nap_until_close() {
        duration nap = nap_length;
        while (is_worth_a_nap() && !clock_is_frozen()) {
            const duration span = lesser(nap, remaining_ - time_to_spin());
            const duration taken = sleep(span);
            if (returned_at_once(span, taken)) {
                nap = lesser(2 * span, longest_timer_tick);
            } else {
                forecast_.record_nap(span, taken);
            }
        }
    }

    /// It gives up on a clock that stands still, because it cannot tell how long it has spun.
    void spin_to_the_end() {
        while (remaining_ > zero_time && !clock_is_frozen() &&
               read_until_clock_moves(readings_in_a_millisecond) > zero_time) {
        }
    }

    /// This is all that is done when spinning is not allowed, or the clock is too coarse for it.
    void sleep_to_the_end() {
        while (remaining_ > zero_time && !clock_is_frozen()) {
            sleep(lesser(remaining_, longest_sleep));
        }
    }

    /// The longest sleep that should end in time.
    [[nodiscard]] duration safe_sleep() const noexcept {
        const duration span = lesser(remaining_, longest_sleep);
        return lesser(forecast_.longest_sleep_within(span), span - time_to_spin());
    }

    [[nodiscard]] duration time_to_spin() const noexcept { return lesser(forecast_.nap_margin(), max_spin_); }

    /// Waking up costs CPU too, so a little more spinning is better than a very short nap.
    [[nodiscard]] bool is_worth_a_nap() const noexcept {
        return remaining_ > lesser(time_to_spin() + nap_length / 2, max_spin_);
    }

    /// A timer may round a short sleep down to nothing, or a coarse clock may not show it.
    [[nodiscard]] static bool returned_at_once(duration span, duration taken) noexcept {
        return taken < span / 2;
    }

    /// Gives the time that the sleep took. While the clock stands still, the sleeps grow longer, until they
    /// are long enough for any timer. Only then can a frozen clock be told from sleeps that return at once.
    duration sleep(duration span) {
        const duration asked = greater(span, slept_unseen_ / 2);
        timer_.sleep(asked);
        slept_unseen_ += asked;
        return read_until_clock_moves(readings_in_a_microsecond);
    }

    [[nodiscard]] bool clock_is_frozen() const noexcept { return slept_unseen_ > 2 * longest_timer_tick; }

    /// Gives how far the clock moved, which is zero if it stood still for all the readings.
    duration read_until_clock_moves(int most_readings) {
        duration elapsed = zero_time;
        for (int i = 0; i < most_readings && elapsed == zero_time; ++i) {
            elapsed = read_clock();
        }
        return elapsed;
    }

    Timer timer_{};
    frame_clock clock_;
    sleep_forecast forecast_;
    duration remaining_{};    // of the current wait
    duration max_spin_{};     // of the current wait
    duration untaken_{};      // what take_elapsed() will give
    duration slept_unseen_{}; // the sleep that was asked for since the clock last moved
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_LIMITER_DETAIL_SYSTEM_SLEEP_HPP
#define EVENSTEP_LIMITER_DETAIL_SYSTEM_SLEEP_HPP

#include <chrono>
#include <cstdint>

#ifdef _WIN32
// The types are exactly those of <windows.h>, so that it may come before, after or not at all. The two
// global names are reserved ones, and the functions are in a namespace, so none clashes with a user's name.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
struct _SECURITY_ATTRIBUTES;
union _LARGE_INTEGER;

namespace evenstep::detail::windows {
extern "C" {
__declspec(dllimport) void* __stdcall CreateWaitableTimerExW(::_SECURITY_ATTRIBUTES*, const wchar_t*,
                                                             unsigned long, unsigned long);
__declspec(dllimport) int __stdcall SetWaitableTimer(void*, const ::_LARGE_INTEGER*, long,
                                                     void(__stdcall*)(void*, unsigned long, unsigned long),
                                                     void*, int);
__declspec(dllimport) unsigned long __stdcall WaitForSingleObject(void*, unsigned long);
__declspec(dllimport) int __stdcall CloseHandle(void*);
// Not Sleep: a C function clashes with a global variable of its name, even from inside a namespace.
__declspec(dllimport) unsigned long __stdcall SleepEx(unsigned long, int);
}
} // namespace evenstep::detail::windows
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#else
#include <thread>
#endif

namespace evenstep::detail {

/// Sleeps about `span`, which must be above zero. It changes no setting of the process or the thread.
inline void system_sleep(std::chrono::nanoseconds span) noexcept {
#ifdef _WIN32
    constexpr unsigned long high_resolution = 0x2;   // from Windows 10 version 1803
    constexpr unsigned long set_and_wait = 0x100002; // SYNCHRONIZE | TIMER_MODIFY_STATE
    constexpr unsigned long no_timeout = 0xFFFFFFFF;
    const std::int64_t due = -((span.count() + 99) / 100); // in 100 ns; below zero means from now
    // A timer for each sleep costs microseconds, and leaves nothing to own.
    void* const timer = windows::CreateWaitableTimerExW(nullptr, nullptr, high_resolution, set_and_wait);
    if (timer != nullptr && windows::SetWaitableTimer(timer, reinterpret_cast<const _LARGE_INTEGER*>(&due), 0,
                                                      nullptr, nullptr, 0) != 0) {
        windows::WaitForSingleObject(timer, no_timeout);
    } else {
        windows::SleepEx(static_cast<unsigned long>((span.count() + 999'999) / 1'000'000), 0);
    }
    if (timer != nullptr) {
        windows::CloseHandle(timer);
    }
#else
    std::this_thread::sleep_for(span);
#endif
}

} // namespace evenstep::detail

#endif

#include <chrono>
#include <type_traits>
#include <utility>

namespace evenstep {

struct limiter_config {
    /// Frames a second.
    frequency rate{60};
    /// The longest that one wait may spin, from 0 to 100 ms. The limiter spins only for as long as its sleeps
    /// overshoot, so this matters where sleeps are coarse. 1 ms covers the high-resolution timer of Windows.
    /// With zero the limiter only sleeps, which saves a battery.
    duration max_spin = std::chrono::milliseconds{1};
    /// If true, the frames after a late frame are shorter, so that the average rate is exact. If false, no
    /// frame is shorter than one period, which a display with variable refresh needs.
    bool catch_up = true;
};

[[nodiscard]] constexpr config_error validate(const limiter_config& config) noexcept {
    if (!detail::is_valid_loop_rate(config.rate)) {
        return config_error::rate;
    }
    const bool spin_valid =
        config.max_spin >= detail::zero_time && config.max_spin <= std::chrono::milliseconds{100};
    return spin_valid ? config_error::none : config_error::max_spin;
}

/// The system's clock and sleep. To use others, give basic_limiter a type of your own with these two calls.
struct system_timer {
    [[nodiscard]] static duration now() noexcept {
        return detail::to_duration(std::chrono::steady_clock::now().time_since_epoch());
    }

    /// It may return early or late.
    static void sleep(duration span) noexcept { detail::system_sleep(span); }
};

/// Holds a loop to an exact rate. It sleeps for most of each wait, and spins only at the end.
///
///     evenstep::limiter limiter{evenstep::frequency{144}};
///     while (running) {
///         run_one_frame();
///         limiter.wait();
///     }
///
/// For a host that must not block, use frame_gate.
template <class Timer>
class basic_limiter {
public:
    basic_limiter() = default;
    explicit basic_limiter(const limiter_config& settings, Timer source = Timer{})
        : waiter_(std::move(source)) {
        detail::fail_on_error(configure(settings));
    }

    /// A limiter from a rate alone. The other settings keep their defaults.
    /// It is a template so that a rate in braces still means a config.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    explicit basic_limiter(Rate rate, Timer source = Timer{})
        : basic_limiter(limiter_config{rate}, std::move(source)) {}

    /// Without this, `limiter pacer({rate})` could mean a config or a copy.
    template <class Rate, std::enable_if_t<std::is_same_v<Rate, frequency>, int> = 0>
    explicit basic_limiter(const Rate (&rate)[1]) : basic_limiter(rate[0]) {} // NOLINT(*-avoid-c-arrays)

    /// Returns at the next deadline, and never before it. The first deadline is one period after the first
    /// call, and each later one is a period after the one before. If a frame is late by a whole period, and
    /// by at least 10 ms, the deadlines start again from there, so a stall causes no burst of frames.
    void wait() {
        waiter_.read_clock();
        until_deadline_ -= waiter_.take_elapsed();
        if (!started_) {
            started_ = true;
            restart_deadlines();
        }
        until_deadline_ += periods_.pop();
        if (until_deadline_ > detail::zero_time) {
            waiter_.wait_for(until_deadline_, config_.max_spin);
            // The deadline counts as reached, even if the clock is frozen.
            until_deadline_ = detail::lesser(until_deadline_ - waiter_.take_elapsed(), detail::zero_time);
            overslept_ = detail::lesser(-until_deadline_, detail::longest_timer_tick);
        }
        const duration late = -until_deadline_ - overslept_;
        if (!config_.catch_up || late >= detail::greater(periods_.next(), shortest_stall)) {
            restart_deadlines();
        }
    }

    /// Returns when the timer's clock reads `timestamp`, or at once if that time has passed. It is as precise
    /// as wait(). It does not use the rate, and does not move the deadlines of wait().
    template <class Rep, class Period>
    void wait_until(std::chrono::duration<Rep, Period> timestamp) {
        waiter_.read_clock();
        const duration span = detail::span_between(waiter_.last_reading(), detail::to_duration(timestamp));
        if (span > detail::zero_time) {
            waiter_.wait_for(span, config_.max_spin);
        }
    }

    template <class Clock, class Duration>
    void wait_until(std::chrono::time_point<Clock, Duration> timestamp) {
        static_assert(
            !std::is_same_v<Timer, system_timer> || std::is_same_v<Clock, std::chrono::steady_clock>,
            "The limiter reads std::chrono::steady_clock, so the time point must be of that clock.");
        wait_until(timestamp.time_since_epoch());
    }

    /// The next wait() acts as the first one did. Call it after a pause.
    void reset() noexcept { started_ = false; }

    /// The next deadline is one new period after the last deadline. A bad config changes nothing.
    config_error configure(const limiter_config& settings) noexcept {
        const config_error error = validate(settings);
        if (error == config_error::none) {
            periods_ = settings.rate == config_.rate ? periods_ : detail::periods_of(settings.rate);
            config_ = settings;
        }
        return error;
    }

    [[nodiscard]] limiter_config config() const noexcept { return config_; }

private:
    /// A scheduler's hiccup is shorter. At 1000 Hz it lasts several periods, and must be made up to hold the
    /// rate.
    static constexpr duration shortest_stall = std::chrono::milliseconds{10};

    void restart_deadlines() noexcept {
        until_deadline_ = detail::zero_time;
        overslept_ = detail::zero_time;
    }

    detail::precise_waiter<Timer> waiter_;
    limiter_config config_;
    detail::cadence periods_ = detail::periods_of(config_.rate);
    duration until_deadline_{}; // below zero after the deadline
    duration overslept_{};      // by the last wait; on a coarse timer that is normal, and no stall
    bool started_ = false;
};

using limiter = basic_limiter<system_timer>;

} // namespace evenstep

#endif
#endif

#endif // EVENSTEP_WITH_LIMITER

#ifdef EVENSTEP_WITH_TESTING
#ifndef EVENSTEP_TESTING_HPP
#define EVENSTEP_TESTING_HPP

// The test kit: finds out whether a game depends on the frame rate. It works under any test framework.

#ifdef EVENSTEP_DETAIL_HAS_CPP17

#ifndef EVENSTEP_TESTING_COMPARE_HPP
#define EVENSTEP_TESTING_COMPARE_HPP

#ifndef EVENSTEP_TESTING_DETAIL_JUDGE_HPP
#define EVENSTEP_TESTING_DETAIL_JUDGE_HPP

#ifndef EVENSTEP_TESTING_REPORT_HPP
#define EVENSTEP_TESTING_REPORT_HPP

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace evenstep::testing {

/// A value that differed on one display, at one instant. A watched time is given in seconds.
struct difference {
    std::string name;               ///< As it was given to the watch call.
    std::string display;            ///< The display's name.
    duration time{};                ///< The real time of the frame.
    std::optional<double> expected; ///< On the reference. It is empty if the value was not watched by then.
    std::optional<double> actual;   ///< On `display`, and empty in the same way.
};

/// A value that differed on any display.
struct differing_value {
    difference first;
    difference worst;
    std::string text; ///< Both in words, with integers in full.
};

/// What a comparison found. It is true if the game was the same on every display, and it prints as text().
struct report {
    std::string reference; ///< The name of the display that the others were compared with.
    std::vector<difference>
        differences;   ///< The first difference of each display that has one, earliest first.
    std::string error; ///< Why nothing could be compared. It is empty otherwise.
    std::vector<differing_value> values{}; ///< Every value that differed, earliest first.
    bool anything_changed = true;          ///< If no watched value changed, a pass proves little.

    [[nodiscard]] bool passed() const noexcept { return differences.empty() && error.empty(); }
    explicit operator bool() const noexcept { return passed(); }

    /// It describes the first eight values that differed, names the next twenty, and counts the rest.
    [[nodiscard]] std::string text() const {
        constexpr std::size_t described = 8;
        constexpr std::size_t named = described + 20;
        if (passed()) {
            return "Every display agrees with " + reference +
                   (anything_changed
                        ? "."
                        : ", but no watched value changed. Check that the game takes its time from "
                          "run.frames(), and not from a real clock.");
        }
        std::string lines = error;
        if (values.empty() && !differences.empty()) { // a report that a program has put together itself
            lines += "\"" + differences.front().name + "\" differs on [" + differences.front().display + "].";
        }
        for (std::size_t i = 0; i < values.size() && i < named; ++i) {
            if (i < described) {
                lines += (lines.empty() ? "" : "\n") + values[i].text;
            } else {
                lines += (i == described ? "\nThese differ too: \"" : ", \"") + values[i].first.name + "\"";
            }
        }
        if (values.size() > named) {
            lines += ", and " + std::to_string(values.size() - named) + " more that report.values lists";
        }
        return values.size() > described ? lines + "." : lines;
    }

    friend std::ostream& operator<<(std::ostream& out, const report& found) { return out << found.text(); }
};

} // namespace evenstep::testing

#endif

#ifndef EVENSTEP_TESTING_DETAIL_CURVE_HPP
#define EVENSTEP_TESTING_DETAIL_CURVE_HPP

#ifndef EVENSTEP_TESTING_DETAIL_EXACT_NUMBER_HPP
#define EVENSTEP_TESTING_DETAIL_EXACT_NUMBER_HPP

#include <type_traits>

namespace evenstep::detail {

/// A watched number as the sum of two doubles, which hold a 64-bit integer or an 80-bit `long double` whole.
struct exact_number {
    double high = 0;
    double low = 0; ///< Zero if `high` alone is exact.

    [[nodiscard]] bool is_nan() const noexcept {
        return !any_number{high}.within(-any_number::limit, any_number::limit);
    }

    /// For slopes and sizes, which need no last digit.
    [[nodiscard]] double finite() const noexcept { return any_number{high}.value(); }

    /// Zero for equal numbers, infinite ones included.
    friend double operator-(exact_number a, exact_number b) noexcept {
        return (a.high == b.high ? 0 : a.high - b.high) + (a.low - b.low);
    }
};

template <class T>
exact_number make_exact(T value) noexcept {
    if constexpr (std::is_enum_v<T>) {
        return make_exact(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_same_v<T, long double>) {
        const exact_number rounded{static_cast<double>(value)};
        return {rounded.high, any_number{value - static_cast<long double>(rounded.high)}.value()};
    } else if constexpr (std::is_integral_v<T> && sizeof(T) > 4) {
        // A double has 53 bits, so the last 11 of 64 go into `low`.
        const T low = magnitude(static_cast<double>(value)) < 0x1p53 ? 0 : value % 2048;
        return {static_cast<double>(value - low), static_cast<double>(low)};
    } else {
        return {static_cast<double>(value)};
    }
}

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TESTING_DETAIL_TRACE_HPP
#define EVENSTEP_TESTING_DETAIL_TRACE_HPP

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace evenstep::detail {

enum class value_kind {
    real,
    time,    ///< in nanoseconds
    integer, ///< changes in jumps, and may skip values
    label,   ///< a `bool` or an enum, whose values have no order
};

/// The call that watched a value.
enum class watch_kind { every_frame, peak, event };

/// What a call says about a value, apart from the number.
struct watch_call {
    watch_kind kind = watch_kind::every_frame;
    value_kind type = value_kind::real;
    std::optional<double> tolerance{};
    std::string owner{}; ///< The name of the vector that the value is part of, or else its own name.
};

/// What a game showed of one value. A moment is an index into trace::times.
struct series {
    std::string name;
    watch_call call;
    /// A sample for each moment from `first_moment` on. A peak has one, and an event has none until it
    /// happens.
    std::size_t first_moment = 0;
    std::vector<double> highs{};
    std::vector<double> lows{}; // shorter than `highs` where the rest would be zero
    bool watched_after_loop = false;
    bool changed = false;

    [[nodiscard]] std::size_t size() const noexcept { return highs.size(); }

    [[nodiscard]] exact_number operator[](std::size_t i) const noexcept {
        return {highs[i], i < lows.size() ? lows[i] : 0};
    }

    /// Makes `value` the last sample. In moments with no call, the value before it is kept.
    void set(std::size_t moment, exact_number value) {
        if (highs.empty() || moment < first_moment) {
            start_at(moment);
        }
        const std::size_t count = moment - first_moment;
        if (count > 0) {
            resize(count, (*this)[size() - 1]);
        } else {
            start_at(moment);
        }
        resize(count + 1, value);
    }

    void start_at(std::size_t moment) {
        first_moment = moment;
        highs.clear();
        lows.clear();
    }

private:
    void resize(std::size_t count, exact_number added) {
        if (added.low != 0) {
            lows.resize(highs.size());
        }
        lows.resize(added.low != 0 ? count : lesser(count, lows.size()), added.low);
        highs.resize(count, added.high);
    }
};

/// All that one game watched on one display.
struct trace {
    std::string display;
    std::vector<duration> times{
        zero_time};               ///< When the frames ended. Frames with no time between them count once.
    std::vector<series> values{}; ///< In the order of their first call.
    std::unordered_map<std::string, std::size_t> index_of{};
    std::size_t moment = 0; ///< The frame that is running, or in which the game ended.
    bool finished = false;  ///< The game ran through all of its frames.
    std::string error{};

    [[nodiscard]] const series* find(const std::string& name) const {
        const auto found = index_of.find(name);
        return found == index_of.end() ? nullptr : &values[found->second];
    }

    void refuse(const std::string& reason) {
        if (error.empty()) {
            error = reason;
        }
    }

    void record(std::string name, exact_number value, const watch_call& call) {
        const auto [entry, is_new] = index_of.try_emplace(std::move(name), values.size());
        if (is_new) {
            values.push_back({entry->first, call});
            // This is all that it can need, and growing by itself would take up to twice as much.
            values.back().highs.reserve(call.kind == watch_kind::every_frame ? times.size() - moment : 1);
        }
        series& known = values[entry->second];
        if (known.call.kind != call.kind) {
            return refuse("\"" + known.name + "\" is watched in two different ways: give each its own name.");
        }
        const bool is_first = known.size() == 0;
        const double change = is_first ? 0 : value - known[known.size() - 1];
        known.changed = known.changed || change != 0;
        known.watched_after_loop = finished;
        if (call.kind == watch_kind::every_frame) {
            known.set(moment, value);
        } else if (call.kind == watch_kind::peak ? is_first || change > 0 || value.is_nan()
                                                 : is_first && value.high != 0) {
            known.start_at(moment);
            known.set(moment, value);
        }
    }
};

} // namespace evenstep::detail

#endif

#include <algorithm>
#include <cstddef>

namespace evenstep::detail {

/// Samples from `first` to `last`, both included.
struct sample_span {
    std::size_t first;
    std::size_t last;
};

/// A watched value over real time, with measures of how evenly it moves. It has at least one sample.
class curve {
public:
    curve(const trace& game, const series& samples) noexcept : game_{&game}, samples_{&samples} {}

    [[nodiscard]] const trace& game() const noexcept { return *game_; }
    [[nodiscard]] std::size_t last() const noexcept { return samples_->size() - 1; }
    [[nodiscard]] std::size_t moment(std::size_t i) const noexcept { return samples_->first_moment + i; }
    [[nodiscard]] duration time(std::size_t i) const noexcept { return game_->times[moment(i)]; }
    [[nodiscard]] exact_number value(std::size_t i) const noexcept { return (*samples_)[i]; }
    [[nodiscard]] bool repeats(std::size_t i) const noexcept { return i > 0 && value(i) - value(i - 1) == 0; }

    /// Whether the end of the run cut it off, so that a change may have been just about to come.
    [[nodiscard]] bool is_cut_off() const noexcept {
        return game_->finished && !samples_->watched_after_loop && moment(last()) + 1 == game_->times.size();
    }

    /// From the last sample at or before `from` to the first at or after `to`, as far as there are samples.
    [[nodiscard]] sample_span covering(duration from, duration to) const noexcept {
        const duration* const begin = &game_->times[moment(0)];
        const duration* const end = begin + last();
        return {static_cast<std::size_t>(std::upper_bound(begin + 1, end + 1, from) - (begin + 1)),
                static_cast<std::size_t>(std::lower_bound(begin, end, to) - begin)};
    }

    [[nodiscard]] sample_span around(duration instant, duration reach) const noexcept {
        return covering(instant - reach, instant + reach);
    }

    [[nodiscard]] sample_span widened(sample_span span, std::size_t by) const noexcept {
        return {span.first - lesser(span.first, by), lesser(span.last + by, last())};
    }

    /// The length in seconds of the frame that ends with sample `i`, which must be above zero.
    [[nodiscard]] double seconds(std::size_t i) const noexcept { return to_seconds(time(i) - time(i - 1)); }

    /// The change a second in that frame.
    [[nodiscard]] double slope(std::size_t i) const noexcept {
        return (value(i).finite() - value(i - 1).finite()) / seconds(i);
    }

    /// How much the slope changes at sample `i`. It is zero at both ends.
    [[nodiscard]] double bend(std::size_t i) const noexcept {
        return i > 0 && i < last() ? magnitude(slope(i + 1) - slope(i)) : 0;
    }

    /// Whether a sample in `span` is within `allowed` of `wanted`.
    [[nodiscard]] bool reaches(exact_number wanted, sample_span span, double allowed) const noexcept {
        for (std::size_t i = span.first; i <= span.last; ++i) {
            if (magnitude(value(i) - wanted) <= allowed) {
                return true;
            }
        }
        return false;
    }

    /// Whether `span` has samples on both sides of `wanted`.
    [[nodiscard]] bool crosses(exact_number wanted, sample_span span) const noexcept {
        for (std::size_t i = span.first + 1; i <= span.last; ++i) {
            if ((value(i - 1) - wanted < 0) != (value(i) - wanted < 0)) {
                return true;
            }
        }
        return false;
    }

    /// Whether it both rises and falls within `span`.
    [[nodiscard]] bool turns(sample_span span) const noexcept {
        bool rises = false;
        bool falls = false;
        for (std::size_t i = span.first + 1; i <= span.last; ++i) {
            rises = rises || value(i) - value(i - 1) > 0;
            falls = falls || value(i) - value(i - 1) < 0;
        }
        return rises && falls;
    }

    /// Whether it often goes up or down for one frame only, against the frames on both sides. Then it changes
    /// faster than this display can see, and anything can happen between two samples.
    [[nodiscard]] bool flickers() const noexcept {
        std::size_t count = 0;
        for (std::size_t i = 2; i < last(); ++i) {
            const bool turns_before = turns({i - 2, i});
            const bool turns_after = turns({i - 1, i + 1});
            count += turns_before && (turns_after || repeats(i + 1)) ? 1U : 0U;
        }
        return count >= 2 + last() / 200;
    }

    /// The part of the change up to sample `i` that the slopes before and after it do not explain.
    [[nodiscard]] double jump(std::size_t i) const noexcept {
        const double before = i > 1 ? slope(i - 1) : 0;
        const double after = i < last() ? slope(i + 1) : before;
        return magnitude(slope(i) - clamped(slope(i), lesser(before, after), greater(before, after))) *
               seconds(i);
    }

    /// Whether a jump within `span` is from half to twice `size`.
    [[nodiscard]] bool jumps_by(double size, sample_span span) const noexcept {
        for (std::size_t i = span.first + 1; i <= span.last; ++i) {
            if (jump(i) >= size / 2 && jump(i) <= size * 2) {
                return true;
            }
        }
        return false;
    }

    /// How fast it moved at the end. It takes the second highest slope, so that one jump is not motion.
    [[nodiscard]] double final_speed() const noexcept {
        double highest = 0;
        double second = 0;
        for (std::size_t i = widened({last(), last()}, 8).first + 1; i <= last(); ++i) {
            second = greater(second, lesser(highest, magnitude(slope(i))));
            highest = greater(highest, magnitude(slope(i)));
        }
        return second;
    }

private:
    const trace* game_;
    const series* samples_;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TESTING_DETAIL_CURVE_CHECK_HPP
#define EVENSTEP_TESTING_DETAIL_CURVE_CHECK_HPP

#ifndef EVENSTEP_TESTING_DETAIL_TIMING_RULES_HPP
#define EVENSTEP_TESTING_DETAIL_TIMING_RULES_HPP

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace evenstep::detail {

/// How far apart in time two displays may see the same change: a frame and a step.
struct timing_rules {
    duration game_step;

    /// The step at `time`. On a variable stepper it is as long as the frame, up to the default clamp.
    [[nodiscard]] duration step_at(duration time, const trace& a, const trace& b) const {
        const duration longer_frame = greater(frame_at(time, a), frame_at(time, b));
        return greater(game_step, lesser<duration>(longer_frame, std::chrono::milliseconds{50})) + tolerance;
    }

    /// Whether `late` saw at `moment` what `early` can have seen at `time`. The change came at some time
    /// within late's frame, so only the time before that frame counts against it.
    [[nodiscard]] bool is_soon_enough(duration time, const trace& early, const trace& late,
                                      std::size_t moment) const {
        return moment == 0 || late.times[moment - 1] - time <= step_at(time, early, late);
    }

private:
    /// The longer of the frames on both sides of `time`, or the frame that holds it.
    static duration frame_at(duration time, const trace& game) {
        const auto frame_ending = [&game](auto end) {
            return end == game.times.begin() || end == game.times.end() ? zero_time : end[0] - end[-1];
        };
        const auto [at_or_after, after] = std::equal_range(game.times.begin(), game.times.end(), time);
        return greater(frame_ending(at_or_after), frame_ending(after));
    }
};

} // namespace evenstep::detail

#endif

#include <cstddef>
#include <optional>

namespace evenstep::detail {

/// Holds each sample of one display's curve against another display's.
///
/// In a right game, a value is the same function of real time on every display. So where both displays have a
/// frame, their samples are equal, and elsewhere a sample lies between the other's two nearest samples. A
/// sample that breaks this is a fault, unless one of the functions below finds a reason that a right game
/// has.
class curve_check {
public:
    curve_check(curve own, curve other, value_kind type, double allowed, timing_rules timing) noexcept
        : own_{own}, other_{other}, type_{type}, allowed_{allowed}, timing_{timing} {}

    /// Calls `report(time, own_value, other_value)` for each sample that is a fault.
    template <class Report>
    void find_faults(Report report) {
        std::size_t next = 0; // the other's first sample at or after this one, or its last
        for (std::size_t i = 0; i <= own_.last(); ++i) {
            const duration time = own_.time(i);
            while (next < other_.last() && other_.time(next) < time) {
                ++next;
            }
            if (i == 0 || i > held_.last) {
                start_held_span(i, next);
            }
            const bool watched = time >= other_.time(0);
            const sample_span neighbours{next - (watched && other_.time(next) > time ? 1 : 0), next};
            const exact_number value = own_.value(i);
            if (value.is_nan() ||
                !((watched && passes_through(other_, value, neighbours)) || has_reason(i, neighbours))) {
                report(time, value, watched ? std::optional{nearest_to(value, neighbours)} : std::nullopt);
            }
        }
    }

private:
    /// A sampled speed or jump can be smaller than the true one, so twice as much is allowed.
    static constexpr double margin = 2;

    void start_held_span(std::size_t i, std::size_t next) noexcept {
        held_ = {i, i};
        while (held_.last < own_.last() && own_.repeats(held_.last + 1)) {
            ++held_.last;
        }
        other_looked_ = other_.time(next) <= own_.time(held_.last);
    }

    [[nodiscard]] bool has_reason(std::size_t i, sample_span neighbours) {
        const duration time = own_.time(i);
        if (time < other_.time(0)) {
            return timing_.is_soon_enough(time, own_.game(), other_.game(), other_.moment(0));
        }
        const duration step = timing_.step_at(time, own_.game(), other_.game());
        const duration other_end = other_.time(other_.last());
        if (time >= other_end && !other_.is_cut_off()) {
            return moved_on_after_end(i, time - other_end, step);
        }
        if (neighbours.first < neighbours.last && either_flickers()) {
            return true;
        }
        if (type_ >= value_kind::integer || stands_for(step)) {
            return changed_a_step_apart(i, neighbours, step) || change_was_due(i, step);
        }
        // A value that just repeats may be waiting for a step. It was checked when it was new.
        return own_.repeats(i) || turned_between_frames(i, neighbours, step);
    }

    [[nodiscard]] bool stands_for(duration span) const noexcept {
        return own_.time(held_.last) - own_.time(held_.first) >= span;
    }

    bool either_flickers() {
        if (!flickers_) {
            flickers_ = own_.flickers() || other_.flickers();
        }
        return *flickers_;
    }

    /// The other display stopped watching `since` ago, and a moving value can have gone on for two more
    /// frames.
    [[nodiscard]] bool moved_on_after_end(std::size_t i, duration since, duration step) const {
        const double speed = type_ == value_kind::label ? 0 : other_.final_speed();
        const double moved = margin * speed * to_seconds(lesser(since, 2 * step));
        return (i < own_.last() && since <= 2 * step) ||
               passes_through(other_, own_.value(i), {other_.last(), other_.last()}, moved);
    }

    /// The run ended while the other display still had the value that this one had a step earlier.
    [[nodiscard]] bool change_was_due(std::size_t i, duration step) const {
        const duration other_end = other_.time(other_.last());
        return other_.is_cut_off() && own_.time(i) + step >= other_end &&
               passes_through(own_, other_.value(other_.last()), own_.around(other_end, step));
    }

    /// For a value that changes in jumps, or that stands still.
    [[nodiscard]] bool changed_a_step_apart(std::size_t i, sample_span neighbours, duration step) const {
        const exact_number value = own_.value(i);
        const sample_span window = other_.around(own_.time(i), step);
        if (passes_through(other_, value, window) || (type_ == value_kind::label && !other_looked_)) {
            return true;
        }
        const bool moves =
            type_ == value_kind::integer &&
            (other_.turns(window) || other_.value(window.first) - other_.value(window.last) != 0);
        // An integer that is made from a moving real number can round either way, also where it wraps around.
        if (moves && (passes_through(other_, value, window, 1) || jumps_a_frame_apart(i, neighbours, step))) {
            return true;
        }
        const bool same_instant = neighbours.first == neighbours.last && !own_.repeats(i);
        const bool can_be_missed = !other_looked_ || (moves && !same_instant && !stands_for(step));
        return can_be_missed && passes_through(other_, value, window, excursion(i, window, step));
    }

    /// For a value that moves: it can peak, bounce or wrap around where the other display has no frame.
    [[nodiscard]] bool turned_between_frames(std::size_t i, sample_span neighbours, duration step) const {
        // If the other's sample was waiting for a step, its next new one takes its place.
        std::size_t fresh = neighbours.last;
        while (fresh < other_.last() && other_.repeats(fresh) && other_.time(fresh) < own_.time(i) + step) {
            ++fresh;
        }
        neighbours.last = other_.repeats(fresh) ? neighbours.last : fresh;
        if (neighbours.first == neighbours.last) {
            return jumps_a_frame_apart(i, neighbours, step);
        }
        // A jump in the other's last frame may have been just about to come here.
        const bool at_end = neighbours.last == other_.last() && other_.is_cut_off();
        const double reach = excursion(i, neighbours, step) + (at_end ? other_.jump(neighbours.last) : 0);
        return i == 0 || passes_through(other_, own_.value(i), neighbours, reach);
    }

    /// Rounding can put a jump on either side of a frame. The gap there is then the size of the jump.
    [[nodiscard]] bool jumps_a_frame_apart(std::size_t i, sample_span neighbours, duration step) const {
        const double gap = magnitude(own_.value(i) - nearest_to(own_.value(i), neighbours));
        const bool own_jumps = own_.jumps_by(gap, own_.around(own_.time(i), step));
        const bool other_jumps = other_.jumps_by(gap, other_.around(own_.time(i), step));
        return i == own_.last() && other_.is_cut_off() ? own_jumps || other_jumps : own_jumps && other_jumps;
    }

    /// How far sample `i` can lie outside the other's samples in `span`. If the value turned between them,
    /// that shows as a turn or a jump in its own curve.
    [[nodiscard]] double excursion(std::size_t i, sample_span span, duration step) const {
        const duration from = lesser(other_.time(span.first), own_.time(i));
        const duration to = other_.time(span.last);
        const sample_span nearby = own_.widened(own_.covering(from - step / 2, to + step / 2), 1);
        double bends = 0;
        double largest_jump = 0;
        for (std::size_t k = nearby.first + 1; k <= nearby.last; ++k) {
            bends += own_.bend(k) * greater(to_seconds(to - from), own_.seconds(k));
            largest_jump = greater(largest_jump, own_.jump(k));
        }
        return greater(own_.turns(nearby) ? bends : 0, margin * largest_jump);
    }

    [[nodiscard]] bool passes_through(const curve& line, exact_number value, sample_span span,
                                      double extra = 0) const noexcept {
        return line.reaches(value, span, allowed_ + extra) ||
               (type_ != value_kind::label && line.crosses(value, span));
    }

    [[nodiscard]] exact_number nearest_to(exact_number value, sample_span span) const noexcept {
        const exact_number before = other_.value(span.first);
        const exact_number after = other_.value(span.last);
        return magnitude(after - value) < magnitude(before - value) ? after : before;
    }

    curve own_;
    curve other_;
    value_kind type_;
    double allowed_;
    timing_rules timing_;
    sample_span held_{0, 0};       // the samples around this one that have the same value
    bool other_looked_ = false;    // the other display has a frame within them
    std::optional<bool> flickers_; // empty until it is needed
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TESTING_DETAIL_FINDINGS_HPP
#define EVENSTEP_TESTING_DETAIL_FINDINGS_HPP

#ifndef EVENSTEP_TESTING_DETAIL_KIT_SUPPORT_HPP
#define EVENSTEP_TESTING_DETAIL_KIT_SUPPORT_HPP

#include <array>
#include <chrono>
#include <cstdio>
#include <string>

// Wording and a range that the parts of the test kit share.
namespace evenstep::detail {

inline std::string text_of(double value, int digits = 6) {
    std::array<char, 32> text{};
    const int length = std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return length > 0 ? text.data() : "?";
}

inline std::string text_of_seconds(double seconds, int digits = 6) {
    return magnitude(seconds) < 1 ? text_of(seconds * 1000, digits) + " ms" : text_of(seconds, digits) + " s";
}

inline std::string text_of(duration time) {
    return text_of_seconds(to_seconds(time));
}

/// From zero to a year, so that sums of a few cannot overflow.
constexpr bool is_test_time(duration time) noexcept {
    return time >= zero_time && time <= std::chrono::hours{365 * 24};
}

} // namespace evenstep::detail

#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace evenstep::detail {

/// One instant at which a value differed. A side is empty if it had no value by then.
struct fault {
    duration time{};
    std::optional<exact_number> expected;
    std::optional<exact_number> actual;

    /// A missing value or NaN is worse than any gap.
    [[nodiscard]] double size() const noexcept {
        const bool comparable = expected && actual && !expected->is_nan() && !actual->is_nan();
        return comparable ? any_number{magnitude(*actual - *expected)}.value() : 2 * any_number::limit;
    }
};

/// The first and the worst fault of one value.
struct fault_summary {
    std::optional<fault> first;
    std::optional<fault> worst;

    void add(const fault& found) {
        first = !first || found.time < first->time ? found : *first;
        worst = !worst || found.size() > worst->size() ? found : *worst;
    }
};

/// Gathers the faults of every display, and words them as a report.
class findings {
public:
    /// `faults` must not be empty. Add all the values of one display before the next display.
    void add(const std::string& name, const watch_call& call, const std::string& display,
             std::size_t display_index, const fault_summary& faults) {
        const sighting first{*faults.first, display};
        const sighting worst{*faults.worst, display};
        const auto [index, is_new] = index_of_.try_emplace(name, values_.size());
        if (is_new) {
            values_.push_back({name, call, first, worst});
        }
        finding& value = values_[index->second];
        value.first = first.found.time < value.first.found.time ? first : value.first;
        value.worst = worst.found.size() > value.worst.found.size() ? worst : value.worst;

        if (displays_.empty() || display_index != last_display_) {
            displays_.push_back(difference_of(value, first));
        } else if (first.found.time < displays_.back().time) {
            displays_.back() = difference_of(value, first);
        }
        last_display_ = display_index;
    }

    void write_to(testing::report& result) const {
        result.differences = displays_;
        std::stable_sort(result.differences.begin(), result.differences.end(),
                         [](const auto& a, const auto& b) { return a.time < b.time; });
        for (const finding& value : values_) {
            result.values.push_back({difference_of(value, value.first), difference_of(value, value.worst),
                                     sentence(value, result.reference)});
        }
        std::stable_sort(result.values.begin(), result.values.end(),
                         [](const auto& a, const auto& b) { return a.first.time < b.first.time; });
    }

private:
    struct sighting {
        fault found;
        std::string display;
    };

    struct finding {
        std::string name;
        watch_call call;
        sighting first;
        sighting worst;
    };

    static testing::difference difference_of(const finding& value, const sighting& seen) {
        const auto rounded = [&value](std::optional<exact_number> number) -> std::optional<double> {
            const double unit = value.call.type == value_kind::time ? 1e9 : 1;
            return number ? std::optional{(number->high + number->low) / unit} : std::nullopt;
        };
        return {value.name, seen.display, seen.found.time, rounded(seen.found.expected),
                rounded(seen.found.actual)};
    }

    static std::string words_for(const watch_call& call, std::optional<exact_number> number, int digits) {
        if (!number) {
            return call.kind == watch_kind::event ? "never" : "not watched";
        }
        const double high = number->high;
        if (call.type == value_kind::time) {
            return text_of_seconds(high / 1e9, digits);
        }
        if (call.type == value_kind::real || magnitude(high) < 0x1p53 || magnitude(high) >= 0x1p64) {
            return text_of(high, call.type == value_kind::real ? digits : 17);
        }
        const auto size =
            static_cast<std::uint64_t>(magnitude(high)) + static_cast<std::uint64_t>(magnitude(number->low));
        return (high < 0 ? "-" : "") + std::to_string(size);
    }

    /// Such as "at 500 ms: 140 on [30 Hz] but 145 on [60 Hz], off by -5."
    static std::string words_for(const watch_call& call, const sighting& seen, const std::string& reference) {
        const fault& found = seen.found;
        int digits = 6;
        while (digits < 17 &&
               words_for(call, found.actual, digits) == words_for(call, found.expected, digits)) {
            ++digits;
        }
        const std::string gap =
            found.actual && found.expected
                ? ", off by " + words_for(call, exact_number{*found.actual - *found.expected}, 3)
                : "";
        return "at " + text_of(found.time) + ": " + words_for(call, found.actual, digits) + " on [" +
               seen.display + "] but " + words_for(call, found.expected, digits) + " on [" + reference + "]" +
               gap + ".";
    }

    static std::string sentence(const finding& value, const std::string& reference) {
        const std::string first = words_for(value.call, value.first, reference);
        const std::string worst = words_for(value.call, value.worst, reference);
        return "\"" + value.name + "\" first differs " + first +
               (worst == first ? "" : "\n    It is worst " + worst);
    }

    std::vector<finding> values_;
    std::unordered_map<std::string, std::size_t> index_of_;
    std::vector<testing::difference> displays_; // the first fault of each display that has one
    std::size_t last_display_ = 0;
};

} // namespace evenstep::detail

#endif

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>

namespace evenstep::detail {

/// Holds the games on the other displays against the reference, value by value.
class judge {
public:
    /// `reference` must outlive it.
    judge(const trace& reference, double relative_tolerance, duration game_step)
        : reference_{&reference}, relative_tolerance_{relative_tolerance}, timing_{game_step} {
        for (const series& value : reference.values) {
            double& largest = largest_size_[value.call.owner];
            for (const double sample : value.highs) {
                const double size = magnitude(any_number{sample}.value());
                largest = size < any_number::limit ? greater(largest, size) : largest;
            }
        }
    }

    void examine(const trace& game) {
        ++games_;
        const auto note = [&](const std::string& name, const watch_call& call, const fault_summary& faults) {
            if (faults.first) {
                findings_.add(name, call, game.display, games_, faults);
            }
        };
        for (const series& expected : reference_->values) {
            note(expected.name, expected.call, faults_of(&expected, game.find(expected.name), game));
        }
        for (const series& actual : game.values) {
            if (reference_->find(actual.name) == nullptr) {
                note(actual.name, actual.call, faults_of(nullptr, &actual, game));
            }
        }
        note("end of the game", {watch_kind::event, value_kind::time},
             faults_in_timing(reference_->moment, game.moment, game, std::nullopt));
    }

    void write_to(testing::report& result) const {
        findings_.write_to(result);
        // A value that is watched only once cannot be seen to change, so it counts unless it is zero.
        result.anything_changed =
            std::any_of(reference_->values.begin(), reference_->values.end(), [](const series& value) {
                const bool once = value.call.kind != watch_kind::peak && value.size() == 1;
                return value.changed || (once && value.highs[0] != 0);
            });
    }

private:
    using maybe_moment = std::optional<std::size_t>;

    /// One of the two may be null, if only one game watched the value.
    [[nodiscard]] fault_summary faults_of(const series* expected, const series* actual,
                                          const trace& game) const {
        const watch_call& call = (expected != nullptr ? expected : actual)->call;
        const bool both =
            expected != nullptr && actual != nullptr && expected->call.kind == actual->call.kind;
        const std::optional<double> stated =
            both ? greater(call.tolerance, actual->call.tolerance) : call.tolerance;
        if (call.kind == watch_kind::event) {
            const auto moment_of = [](const series* event) {
                return event != nullptr && event->size() > 0 ? maybe_moment{event->first_moment}
                                                             : std::nullopt;
            };
            return faults_in_timing(moment_of(expected), moment_of(actual), game, stated);
        }
        fault_summary faults;
        if (!both) {
            faults.add(expected != nullptr
                           ? fault{reference_->times[expected->first_moment], (*expected)[0], {}}
                           : fault{game.times[actual->first_moment], {}, (*actual)[0]});
            return faults;
        }
        // If one game has an integer where the other has a real number, it both jumps and has rounding
        // errors.
        const bool rounds = lesser(call.type, actual->call.type) < value_kind::integer;
        const double allowed =
            stated.value_or(rounds ? relative_tolerance_ * largest_size_.at(call.owner) : 0);
        const curve wanted{*reference_, *expected};
        const curve seen{game, *actual};
        if (call.kind == watch_kind::peak) {
            const fault peak{seen.time(0), wanted.value(0), seen.value(0)};
            if (peak.size() > allowed) {
                faults.add(peak);
            }
            return faults;
        }
        // An integer of that size is a hash, and lying between two others means nothing.
        const bool is_hash = !rounds && largest_size_.at(call.owner) >= 0x1p53;
        const value_kind type = is_hash ? value_kind::label : greater(call.type, actual->call.type);
        curve_check{seen, wanted, type, allowed, timing_}.find_faults(
            [&](duration time, auto own, auto other) {
                faults.add({time, other, own});
            });
        curve_check{wanted, seen, type, allowed, timing_}.find_faults(
            [&](duration time, auto own, auto other) {
                faults.add({time, own, other});
            });
        return faults;
    }

    /// A moment is empty if the event never happened. `stated` is a tolerance in nanoseconds.
    [[nodiscard]] fault_summary faults_in_timing(maybe_moment expected, maybe_moment actual,
                                                 const trace& game, std::optional<double> stated) const {
        // In a game that ran to the end, an event that did not happen may have been due in the next frame.
        const auto follows_closely = [&](const trace& early, maybe_moment first, const trace& late,
                                         maybe_moment second) {
            if (!first || (!second && !late.finished)) {
                return !first;
            }
            const duration time = early.times[*first];
            const duration late_time = second ? late.times[*second] : late.times.back();
            return stated ? static_cast<double>((late_time - time - tolerance).count()) <= *stated
                          : timing_.is_soon_enough(time, early, late, second.value_or(late.times.size()));
        };
        fault_summary faults;
        if (!follows_closely(*reference_, expected, game, actual) ||
            !follows_closely(game, actual, *reference_, expected)) {
            fault found{longest_time, {}, {}};
            if (expected) {
                found.time = reference_->times[*expected];
                found.expected = make_exact(found.time.count());
            }
            if (actual) {
                found.time = lesser(found.time, game.times[*actual]);
                found.actual = make_exact(game.times[*actual].count());
            }
            faults.add(found);
        }
        return faults;
    }

    const trace* reference_;
    double relative_tolerance_;
    timing_rules timing_;
    std::unordered_map<std::string, double> largest_size_; // on the reference, by the owner's name
    findings findings_;
    std::size_t games_ = 0;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TESTING_DETAIL_SCRIPT_HPP
#define EVENSTEP_TESTING_DETAIL_SCRIPT_HPP

#ifndef EVENSTEP_TESTING_DISPLAY_HPP
#define EVENSTEP_TESTING_DISPLAY_HPP

#ifndef EVENSTEP_TESTING_DETAIL_RANDOM_HPP
#define EVENSTEP_TESTING_DETAIL_RANDOM_HPP

#include <cstdint>

namespace evenstep::detail {

/// The SplitMix64 generator. The distributions of <random> differ between standard libraries.
class random_numbers {
public:
    constexpr explicit random_numbers(std::uint64_t seed) noexcept : state_{seed} {}

    constexpr std::uint64_t bits() noexcept {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31U);
    }

    /// From `low` to `high`, both included.
    constexpr std::int64_t between(std::int64_t low, std::int64_t high) noexcept {
        return low + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(high - low + 1));
    }

    /// From 0 up to 1.
    constexpr double fraction() noexcept { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

private:
    std::uint64_t state_;
};

} // namespace evenstep::detail

#endif

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace evenstep::detail {
class script;
} // namespace evenstep::detail

namespace evenstep::testing {

/// A simulated display, and the clock that a game on it reads. Each `with_` call returns a changed copy:
///
///     const display noisy = display{frequency{60}}.with_jitter(2ms).with_missed_refreshes(0.05);
///
/// The same settings give the same timestamps on every platform. A bad setting runs EVENSTEP_FAIL.
class display {
public:
    /// A display with a steady rate.
    explicit display(frequency rate) {
        if (detail::fail_on_error(detail::is_valid_loop_rate(rate) ? config_error::none
                                                                   : config_error::rate)) {
            rate_ = rate;
        }
        name_ = detail::text_of(rate_.hertz(), 5) + " Hz";
    }

    /// Plays these frame times, again and again.
    [[nodiscard]] static display recorded(std::vector<duration> intervals) {
        bool in_range = true;
        bool moves = false;
        for (const duration span : intervals) {
            in_range = in_range && detail::is_test_time(span);
            moves = moves || span > detail::zero_time;
        }
        display made{frequency{60}};
        if (detail::fail_unless(in_range && moves,
                                "intervals must be from 0 to a year, and one above zero.")) {
            made.name_ = "a recording of " + std::to_string(intervals.size()) + " frames";
            made.recorded_ = std::move(intervals);
        }
        return made;
    }

    /// Each reading is off by up to `most`, either way.
    [[nodiscard]] display with_jitter(duration most) const {
        return changed(detail::is_test_time(most), "jitter must be from 0 to a year.",
                       detail::text_of(most) + " of jitter", [&](display& copy) { copy.jitter_ = most; });
    }

    /// The clock counts whole ticks, such as milliseconds.
    [[nodiscard]] display with_resolution(duration tick) const {
        return changed(detail::is_test_time(tick) && tick > detail::zero_time,
                       "resolution must be from 1 nanosecond to a year.",
                       "a clock of " + detail::text_of(tick), [&](display& copy) { copy.tick_ = tick; });
    }

    /// This fraction of the frames misses a refresh, and so lasts two.
    [[nodiscard]] display with_missed_refreshes(any_number fraction) const {
        return changed(fraction.within(0, 1), "the share of missed refreshes must be from 0 to 1.",
                       detail::text_of(fraction.value() * 100) + "% missed refreshes",
                       [&](display& copy) { copy.missed_ = fraction.value(); });
    }

    /// The first frame that starts at `when` or later lasts `length`. In a comparison, the stall starts at
    /// exactly `when`, so that it is the same on every display.
    [[nodiscard]] display with_stall(duration when, duration length) const {
        return changed(detail::is_test_time(when) && detail::is_test_time(length),
                       "a stall's time and length must be from 0 to a year.",
                       "a stall of " + detail::text_of(length) + " at " + detail::text_of(when),
                       [&](display& copy) { copy.stalls_[when] = length; });
    }

    /// Frames that start at `when` or later come at `rate`.
    [[nodiscard]] display with_rate_change(duration when, frequency rate) const {
        return changed(detail::is_valid_loop_rate(rate), to_string(config_error::rate),
                       detail::text_of(rate.hertz(), 5) + " Hz from " + detail::text_of(when),
                       [&](display& copy) { copy.rate_changes_.insert_or_assign(when, rate); });
    }

    /// The game starts this fraction of the way through a frame, so its first frame is that much shorter.
    [[nodiscard]] display with_phase(any_number fraction) const {
        return changed(fraction.within(0, 1) && fraction.value() < 1, "phase must be at least 0 and under 1.",
                       "phase " + detail::text_of(fraction.value(), 3),
                       [&](display& copy) { copy.phase_ = fraction.value(); });
    }

    /// Sets the seed of the jitter and of the missed refreshes.
    [[nodiscard]] display with_seed(std::uint64_t seed) const {
        return changed(true, "", "seed " + std::to_string(seed), [&](display& copy) { copy.seed_ = seed; });
    }

    /// Such as "60 Hz, 0.5 ms of jitter".
    [[nodiscard]] const std::string& name() const noexcept { return name_; }

    /// What the clock reads in each frame, from zero up to the frame that reaches `length`. The readings
    /// never go back.
    [[nodiscard]] std::vector<duration> timestamps(duration length) const {
        const bool valid =
            detail::fail_unless(detail::is_test_time(length), "length must be from 0 to a year.");
        return play(valid ? length : detail::zero_time, false).readings;
    }

private:
    friend class detail::script;

    struct playback {
        std::vector<duration> readings{detail::zero_time};
        std::vector<std::pair<duration, duration>> stalls; // the start and the end of each
    };

    /// Gives the true length of each frame that is not a stall.
    class frame_source {
    public:
        explicit frame_source(const display& screen)
            : screen_{&screen}, periods_{detail::periods_of(screen.rate_)},
              change_{screen.rate_changes_.begin()}, replaying_{!screen.recorded_.empty()} {}

        duration next(duration start, double phase, detail::random_numbers& random) {
            for (; change_ != screen_->rate_changes_.end() && change_->first <= start + detail::tolerance;
                 ++change_) {
                periods_ = detail::periods_of(change_->second);
                replaying_ = false;
            }
            const duration span = refresh();
            const duration missed = random.fraction() < screen_->missed_ ? refresh() : detail::zero_time;
            return span - from_seconds(to_seconds(span) * phase) + missed;
        }

    private:
        duration refresh() {
            return replaying_ ? screen_->recorded_[replayed_++ % screen_->recorded_.size()] : periods_.pop();
        }

        const display* screen_;
        detail::cadence periods_;
        std::map<duration, frequency>::const_iterator change_;
        bool replaying_;
        std::size_t replayed_ = 0;
    };

    /// With `exact_stalls`, a stall cuts the frame before it short so that it starts on time, and the clock
    /// reads both of its ends with no error.
    [[nodiscard]] playback play(duration length, bool exact_stalls) const {
        playback played;
        frame_source source{*this};
        detail::random_numbers random{seed_};
        auto stall = stalls_.begin();
        const auto next_stall = [&] { return stall != stalls_.end() ? stall->first : detail::longest_time; };

        for (duration now{}; now + detail::tolerance < length;) {
            const bool stalls = next_stall() <= now + (exact_stalls ? detail::zero_time : detail::tolerance);
            if (stalls) {
                played.stalls.emplace_back(now, now + stall->second);
                now += (stall++)->second;
            } else {
                now += source.next(now, played.readings.size() == 1 ? phase_ : 0, random);
                now = exact_stalls ? detail::lesser(now, next_stall()) : now;
            }
            duration reading = now + duration{random.between(-jitter_.count(), jitter_.count())};
            reading -= reading % tick_;
            if (exact_stalls) {
                reading = stalls || now == next_stall() ? now : detail::lesser(reading, next_stall());
            }
            played.readings.push_back(detail::greater(reading, played.readings.back()));
        }
        return played;
    }

    /// In frames a second. For a recording, it is the mean.
    [[nodiscard]] double highest_rate() const {
        double recorded_seconds = 0;
        for (const duration span : recorded_) {
            recorded_seconds += to_seconds(span);
        }
        double highest =
            recorded_.empty() ? rate_.hertz() : static_cast<double>(recorded_.size()) / recorded_seconds;
        for (const auto& [when, rate] : rate_changes_) {
            highest = detail::greater(highest, rate.hertz());
        }
        return highest;
    }

    template <class Change>
    [[nodiscard]] display changed(bool valid, const char* rule, const std::string& words,
                                  Change change) const {
        display copy = *this;
        if (detail::fail_unless(valid, rule)) {
            copy.name_ += ", " + words;
            change(copy);
        }
        return copy;
    }

    std::string name_;
    frequency rate_{60};
    std::vector<duration> recorded_;
    std::map<duration, duration> stalls_;
    std::map<duration, frequency> rate_changes_;
    duration jitter_{};
    duration tick_{1};
    double missed_ = 0;
    double phase_ = 0;
    std::uint64_t seed_ = 1;
};

/// Each of `displays` at `count` evenly spaced phases. A fault can hide while frames and steps line up.
[[nodiscard]] inline std::vector<display> phase_sweep(const std::vector<display>& displays, int count) {
    if (!detail::fail_unless(count >= 1, "a phase sweep's count must be at least 1.")) {
        return displays;
    }
    std::vector<display> swept;
    for (const display& screen : displays) {
        swept.push_back(screen);
        for (int i = 1; i < count; ++i) {
            swept.push_back(screen.with_phase(static_cast<double>(i) / count));
        }
    }
    return swept;
}

/// 60 Hz as the reference, then other steady rates, and then the usual kinds of noise. None has a stall,
/// because a game is right to drop time in a stall.
[[nodiscard]] inline std::vector<display> common_displays() {
    const display sixty{frequency{60}};
    return {sixty,
            display{frequency{30}},
            display{frequency{90}},
            display{frequency{120}},
            display{frequency{144}},
            display{frequency{60000, 1001}},
            sixty.with_jitter(std::chrono::milliseconds{2}),
            sixty.with_resolution(std::chrono::milliseconds{1}),
            display{frequency{120}}.with_missed_refreshes(0.05)};
}

} // namespace evenstep::testing

#endif

#ifndef EVENSTEP_TESTING_DETAIL_FRAME_PLAN_HPP
#define EVENSTEP_TESTING_DETAIL_FRAME_PLAN_HPP

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

// Ends a frame at each instant that must be the same on every display: a key's press or release, the two ends
// of a stall, and the end of the run. Every other frame stays as the display made it.
namespace evenstep::detail {

/// What the frame that starts at an instant is there for. If two instants fall together, the last kind wins.
enum class instant_kind { plain, key, stall };

// The shortest and the longest step of a default scaled_stepper, with the tolerance. No other default stepper
// is as easily disturbed by a cut: it gives no step for a shorter frame, and drops time from a longer one.
inline constexpr duration shortest_safe_frame{4'166'667};
inline constexpr duration longest_safe_frame = duration{33'333'333} + tolerance;

inline bool is_too_short(duration span) noexcept {
    return span + tolerance < shortest_safe_frame;
}

/// The frame that sees a key change gets a step, unless the display's own frames are too short for one.
inline void lengthen_first_frame(std::vector<duration>& ends) {
    if (ends.size() < 3 || !is_too_short(ends[1] - ends[0]) || is_too_short(ends[2] - ends[1])) {
        return;
    }
    ends[1] = ends[0] + shortest_safe_frame;
    if (is_too_short(ends[2] - ends[1])) {
        ends.erase(ends.begin() + 1);
    }
}

/// Leaves no time waiting for a step at the last instant, unless the instants are too close for that.
/// `stepped` is the time up to which steps have run before.
inline void lengthen_last_frame(std::vector<duration>& ends, duration stepped) {
    for (const duration end : ends) {
        stepped = is_too_short(end - stepped) ? stepped : end;
    }
    const duration last = ends.back();
    if (stepped == last) {
        return;
    }
    while (ends.size() > 1 && is_too_short(last - ends.back())) {
        ends.pop_back();
    }
    if (!is_too_short(last - shortest_safe_frame - ends.back())) {
        ends.push_back(last - shortest_safe_frame);
    }
    ends.push_back(last);
}

/// Whether the time of a frame with no step would push the next frame over the longest step.
inline bool overfills(duration start, duration middle, duration end) noexcept {
    return is_too_short(middle - start) && end - start > longest_safe_frame &&
           end - middle <= longest_safe_frame;
}

/// The timestamps of a run. `readings` are the display's, and start at zero. `instants` start at zero too,
/// and the last of them is the end of the run.
inline std::vector<duration> cut_frames(const std::vector<duration>& readings,
                                        const std::map<duration, instant_kind>& instants) {
    std::vector<duration> stamps{zero_time};
    duration stepped{};
    auto reading = readings.begin() + 1;
    for (auto from = instants.begin(), to = std::next(from); to != instants.end(); from = to++) {
        const auto beyond = std::lower_bound(reading, readings.end(), to->first);
        std::vector<duration> ends{from->first};
        ends.insert(ends.end(), reading, beyond);
        ends.push_back(to->first);
        reading = beyond != readings.end() && *beyond == to->first ? beyond + 1 : beyond;

        if (from->second == instant_kind::key) {
            lengthen_first_frame(ends);
        }
        lengthen_last_frame(ends, stepped);

        // A short frame can start at this instant, or can lie between the last instant and this one.
        const bool after_short_frame = overfills(stepped, ends[0], ends[1]);
        if (from->second != instant_kind::stall &&
            (after_short_frame || (ends.size() > 2 && overfills(ends[0], ends[1], ends[2])))) {
            const auto full = ends.begin() + (after_short_frame ? 1 : 2);
            ends.insert(full, *full - longest_safe_frame / 2);
        }
        stamps.insert(stamps.end(), ends.begin() + 1, ends.end());
        stepped = is_too_short(to->first - stepped) ? stepped : to->first;
    }
    return stamps;
}

} // namespace evenstep::detail

#endif

#include <map>
#include <optional>
#include <vector>

namespace evenstep::detail {

/// The frames of one game on one display, and the instants at which its keys change.
class script {
public:
    /// With an `original_rate`, keys change and the run ends only where a frame of that rate starts.
    script(const testing::display& screen, duration length, std::optional<frequency> original_rate)
        : original_rate_{original_rate} {
        length = original_rate ? greater(usable_instant(length), original_rate->period()) : length;
        played_ = screen.play(length, true);
        // The end of the run takes the place of the last reading, which a noisy clock can give a little
        // early.
        if (played_.readings.size() > 1) {
            played_.readings.pop_back();
        }
        instants_ = {{zero_time, instant_kind::plain}, {length, instant_kind::plain}};
        for (const auto& [start, end] : played_.stalls) {
            mark(start, instant_kind::stall);
            mark(end, instant_kind::plain);
        }
    }

    /// No run of `length` on `screen` has more frames of its own than this.
    [[nodiscard]] static double most_frames(const testing::display& screen, duration length) {
        return to_seconds(length) * screen.highest_rate();
    }

    [[nodiscard]] duration length() const { return instants_.rbegin()->first; }

    /// Moves a press to where every display can have it, and ends a frame at both of its instants.
    void add_press(duration& from, duration& to) {
        const duration span = lesser(to, length()) - from;
        from = usable_instant(from);
        to = usable_instant(lesser(to, length()));
        if (to <= from) { // it lay within one stall, or within one frame of the original
            to = usable_instant(
                from + (original_rate_ ? greater(span, original_rate_->period() + tolerance) : span));
        }
        mark(from, instant_kind::key);
        mark(to, instant_kind::key);
    }

    [[nodiscard]] std::vector<duration> timestamps() const { return cut_frames(played_.readings, instants_); }

    /// For the original, whose keys change at its own frames anyway.
    [[nodiscard]] std::vector<duration> uncut_timestamps() const {
        std::vector<duration> stamps = played_.readings;
        stamps.push_back(length());
        return stamps;
    }

private:
    [[nodiscard]] duration usable_instant(duration instant) const {
        if (original_rate_) {
            const cadence periods = periods_of(*original_rate_);
            instant = periods.span(periods.count_within(instant + tolerance));
        }
        for (const auto& [start, end] : played_.stalls) {
            instant = instant > start && instant < end ? end : instant;
        }
        return instant;
    }

    void mark(duration instant, instant_kind kind) {
        if (instant < length()) {
            instant_kind& marked = instants_[instant];
            marked = greater(marked, kind);
        }
    }

    testing::display::playback played_;
    std::map<duration, instant_kind> instants_;
    std::optional<frequency> original_rate_;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TESTING_DETAIL_SESSION_HPP
#define EVENSTEP_TESTING_DETAIL_SESSION_HPP

#ifndef EVENSTEP_TESTING_FRAME_HPP
#define EVENSTEP_TESTING_FRAME_HPP

namespace evenstep::testing {

/// One frame of a simulated display. Give `elapsed` to a stepper, or `now` to a clock.
struct frame {
    duration now{}; ///< What the clock reads.
    duration
        elapsed{}; ///< The time since the frame before, as frame_clock gives it. It is zero in the first.

    /// Whether `instant` lies in the time since the frame before. That is true in exactly one frame, also for
    /// zero. That frame starts at a different time on each display, so script input with run::key() instead.
    [[nodiscard]] constexpr bool contains(duration instant) const noexcept {
        const duration wanted = instant == detail::zero_time ? duration{1} : instant;
        return wanted > now - elapsed && wanted <= now;
    }
};

} // namespace evenstep::testing

#endif

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace evenstep::detail {

struct player;

/// One game while it is played: it hands out the frames, and fills the trace.
class session {
public:
    /// An original runs its update once in each frame, so it does not get the first frame, which has no
    /// length.
    session(script frames_to_play, std::string display, std::size_t most_values, bool is_original)
        : script_{std::move(frames_to_play)}, trace_{std::move(display)}, most_values_{most_values},
          is_original_{is_original} {}

    [[nodiscard]] trace& watched() noexcept { return trace_; }

    /// Moves the press to the instants at which the game will see it.
    void add_press(duration& from, duration& to) {
        if (!stamps_.empty()) {
            trace_.refuse("Call run.key() before the loop over run.frames().");
        } else if (from < zero_time || from >= script_.length() || to <= from) {
            trace_.refuse(
                "A press must start from 0 up to the length of the run, and must end after it starts.");
        } else {
            script_.add_press(from, to);
        }
    }

    void record(std::string name, exact_number value, const watch_call& call) {
        if (!trace_.error.empty()) {
            return;
        }
        const std::size_t known = trace_.values.size();
        trace_.record(std::move(name), value, call);
        const bool in_each_frame = call.kind == watch_kind::every_frame && !trace_.finished;
        if (in_each_frame && trace_.values.size() > known && ++values_ > most_values_) {
            trace_.refuse(
                "The run is too large: frames times watched values may be at most 40 million on each "
                "display. Watch fewer values, or make length shorter.");
        }
    }

    void start() {
        if (stamps_.empty()) {
            stamps_ = is_original_ ? script_.uncut_timestamps() : script_.timestamps();
            trace_.times = stamps_;
            trace_.times.erase(std::unique(trace_.times.begin(), trace_.times.end()), trace_.times.end());
        }
        index_ = 0;
        trace_.moment = 0;
        trace_.finished = false;
        if (is_original_) {
            next_frame();
        }
    }

    [[nodiscard]] bool has_frame() const noexcept { return !trace_.finished && trace_.error.empty(); }

    /// Before the loop it is the first frame, and after the loop it is the last.
    [[nodiscard]] testing::frame current() const noexcept {
        return index_ == 0 ? testing::frame{}
                           : testing::frame{stamps_[index_], stamps_[index_] - stamps_[index_ - 1]};
    }

    void next_frame() noexcept {
        if (index_ + 1 == stamps_.size()) {
            trace_.finished = true;
        } else {
            ++index_;
            trace_.moment += stamps_[index_] > stamps_[index_ - 1] ? 1U : 0U;
        }
    }

    /// What a game with no loop has watched counts as the result of the whole run.
    [[nodiscard]] trace end() && {
        if (stamps_.empty()) {
            trace_.times = {script_.length()};
        }
        return std::move(trace_);
    }

private:
    script script_;
    trace trace_;
    std::vector<duration> stamps_; // empty until the loop starts
    std::size_t index_ = 0;
    std::size_t values_ = 0; // those that take room in each frame
    std::size_t most_values_;
    bool is_original_;
};

} // namespace evenstep::detail

#endif

#ifndef EVENSTEP_TESTING_RUN_HPP
#define EVENSTEP_TESTING_RUN_HPP

#ifndef EVENSTEP_TESTING_DETAIL_WATCHED_PARTS_HPP
#define EVENSTEP_TESTING_DETAIL_WATCHED_PARTS_HPP

#include <chrono>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace evenstep::detail {

template <class T>
using watched_elements = decltype(std::declval<const T&>()[std::declval<const T&>().size()]);
template <class T>
using watched_time = decltype(to_duration(std::declval<T>()));

/// Calls `visit(name, number, type)` for each number that `value` is made of.
template <class T, class Visit>
void each_part(const std::string& name, const T& value, const Visit& visit) {
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
        visit(name, make_exact(value), value_kind::label);
    } else if constexpr (std::is_arithmetic_v<T>) {
        visit(name, make_exact(value), std::is_integral_v<T> ? value_kind::integer : value_kind::real);
    } else if constexpr (compiles<T, watched_time>) {
        visit(name, make_exact(to_duration(value).count()), value_kind::time);
    } else if constexpr (has_traits<T>) {
        detail::each_part(name, vector_traits<T>::to_array(value), visit);
    } else if constexpr (compiles<T, only_axis_members>) {
        detail::each_part(name + ".x", value.x, visit);
        detail::each_part(name + ".y", value.y, visit);
        if constexpr (compiles<T, member_z>) {
            detail::each_part(name + ".z", value.z, visit);
        }
        if constexpr (compiles<T, members_z_w>) {
            detail::each_part(name + ".w", value.w, visit);
        }
    } else if constexpr (compiles<T, watched_elements>) {
        visit(name + ".size()", make_exact(value.size()), value_kind::integer);
        for (decltype(value.size()) i = 0; i < value.size(); ++i) {
            detail::each_part(name + "[" + std::to_string(i) + "]", value[i], visit);
        }
    } else {
        static_assert(compiles<T, only_axis_members>,
                      "watch takes a number, a bool, an enum, a duration, a struct of only x, y, z and w, or "
                      "a type with "
                      "size() and []. For any other type, watch each member by itself");
    }
}

} // namespace evenstep::detail

#endif

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace evenstep::testing {

/// A key is held from one real time to another.
struct press {
    duration from{};
    duration to{};
};

/// A key that run::key() has scripted. Each call tells about the frame that is running.
class scripted_key {
public:
    /// Whether the key is held during this frame. It never changes within a frame.
    [[nodiscard]] bool down() const {
        // A frame with no length, as a coarse clock gives, keeps the state of the frame before.
        const duration start =
            played_->current().now - detail::greater(played_->current().elapsed, duration{1});
        return any([start](press held) { return held.from <= start && start < held.to; });
    }

    /// Whether the key went down as this frame began.
    [[nodiscard]] bool pressed() const {
        return any([this](press held) { return frame_starts_at(held.from); });
    }

    /// Whether the key went up as this frame began.
    [[nodiscard]] bool released() const {
        return any([this](press held) { return frame_starts_at(held.to); });
    }

private:
    friend class run;

    scripted_key(const detail::session& played, std::vector<press> presses)
        : played_{&played}, presses_{std::move(presses)} {}

    template <class Test>
    [[nodiscard]] bool any(Test test) const {
        return std::any_of(presses_.begin(), presses_.end(), test);
    }

    [[nodiscard]] bool frame_starts_at(duration instant) const noexcept {
        const frame current = played_->current();
        return current.now > instant && current.now - current.elapsed == instant;
    }

    const detail::session* played_;
    std::vector<press> presses_;
};

/// The frames that run::frames() returns, for a range-based `for`.
class frame_range {
public:
    [[nodiscard]] frame_range begin() const {
        played_->start();
        return *this;
    }
    [[nodiscard]] frame_range end() const noexcept { return *this; }

    frame operator*() const noexcept { return played_->current(); }
    void operator++() noexcept { played_->next_frame(); }
    bool operator!=(const frame_range& /*end*/) const noexcept { return played_->has_frame(); }

private:
    friend class run;

    explicit frame_range(detail::session& played) noexcept : played_{&played} {}

    detail::session* played_;
};

/// What a comparison gives to the game on each display: its frames, its input, and a place for its values.
///
///     const auto right = run.key({{500ms, 1500ms}});
///     for (const auto frame : run.frames()) {
///         for (const auto step : stepper.advance(frame.elapsed)) {
///             x += right.down() ? 100 * step.dt : 0;
///         }
///         run.watch("x", x);
///     }
class run {
public:
    /// The first frame is at zero, and the last is at the length of the comparison.
    [[nodiscard]] frame_range frames() noexcept { return frame_range{*played_}; }

    /// Scripts a key. Call it before the loop. Every display then ends a frame where the key goes down or up,
    /// so the game gets the input at the same time on all of them.
    [[nodiscard]] scripted_key key(std::vector<press> presses) {
        for (press& held : presses) {
            played_->add_press(held.from, held.to);
        }
        return {*played_, std::move(presses)};
    }

    /// Records a value that must be the same on every display: a number, a `bool`, an enum, a duration, or a
    /// vector of those. Call it in each frame, in each step, or once after the loop.
    template <class T>
    void watch(std::string name, T value) {
        record(std::move(name), value, detail::watch_kind::every_frame, std::nullopt);
    }

    /// The same, for a value that may be off by `tolerance` in its own unit. That applies to each axis of a
    /// vector.
    template <class T>
    void watch(std::string name, T value, any_number tolerance) {
        static_assert(!detail::compiles<T, detail::watched_time>,
                      "the tolerance of a duration is a duration");
        record(std::move(name), value, detail::watch_kind::every_frame, tolerance);
    }

    template <class Rep, class Period>
    void watch(std::string name, std::chrono::duration<Rep, Period> value, duration tolerance) {
        record(std::move(name), value, detail::watch_kind::every_frame, tolerance.count());
    }

    /// Compares only the highest value of the whole run, such as the height of a jump. A frame seldom falls
    /// exactly on the peak, so it needs a `tolerance`.
    template <class T>
    void watch_peak(std::string name, T value, any_number tolerance) {
        static_assert(std::is_arithmetic_v<T>, "a peak is a number");
        record(std::move(name), value, detail::watch_kind::peak, tolerance);
    }

    /// Compares the time at which `happened` is first true. Displays may differ by a frame and a step.
    void watch_event(std::string name, bool happened) {
        record(std::move(name), happened, detail::watch_kind::event, std::nullopt);
    }

    /// The same, where displays may differ by `tolerance`.
    void watch_event(std::string name, bool happened, duration tolerance) {
        record(std::move(name), happened, detail::watch_kind::event, tolerance.count());
    }

private:
    friend struct detail::player;

    explicit run(detail::session& played) noexcept : played_{&played} {}

    template <class T>
    void record(std::string name, const T& value, detail::watch_kind kind,
                std::optional<any_number> tolerance) {
        if (tolerance && !tolerance->within(0, any_number::limit)) {
            return played_->watched().refuse("The tolerance of \"" + name + "\" must be zero or more.");
        }
        detail::watch_call call{
            kind, {}, tolerance ? std::optional{tolerance->value()} : std::nullopt, std::move(name)};
        detail::each_part(call.owner, value,
                          [&](const std::string& part, detail::exact_number number, detail::value_kind type) {
                              call.type = kind == detail::watch_kind::event ? detail::value_kind::time : type;
                              played_->record(part, number, call);
                          });
    }

    detail::session* played_;
};

} // namespace evenstep::testing

#endif

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace evenstep::testing {

struct compare_config {
    /// For compare(), the first is the reference.
    std::vector<display> displays = common_displays();
    /// The real time to play on each display.
    duration length = std::chrono::seconds{5};
    /// How far a value may be off if its watch call gives no tolerance. It is a fraction of the largest size
    /// that the value has on the reference. The default allows for `float` rounding over some seconds. Zero
    /// asks for equal values. It does not apply to an integer, a `bool` or an enum.
    double tolerance = 1e-4;
    /// It has no effect, because every frame is compared. It stays so that programs which set it still
    /// compile.
    frequency checks{6};
    /// The rate of the game's fixed steps, which sets how long "a frame and a step" is. For
    /// compare_with_original(), it is also the original's frame rate.
    frequency step_rate{60};
};

} // namespace evenstep::testing

namespace evenstep::detail {

/// Plays the games of one comparison.
struct player {
    static constexpr double frame_limit = 5e6;
    static constexpr double sample_limit = 4e7;

    const testing::compare_config& config;
    std::optional<frequency> original_rate;

    /// Plays `reference_game` on `first`, and then `game` on the config's displays from number `others` on.
    template <class Reference, class Game>
    [[nodiscard]] testing::report compare(Reference& reference_game, const testing::display& first,
                                          Game& game, std::size_t others) const {
        testing::report result{original_rate ? "the original at " + first.name() : first.name(), {}, {}};
        double most_frames = script::most_frames(first, config.length);
        for (const testing::display& screen : config.displays) {
            most_frames = greater(most_frames, script::most_frames(screen, config.length));
        }
        if (most_frames > frame_limit) {
            result.error =
                "The run is too large: a display may have at most 5 million frames, and one would have " +
                text_of(most_frames / 1e6) + " million. Make length shorter.";
            return result;
        }
        const auto most_values = static_cast<std::size_t>(sample_limit / greater(most_frames, 1.0));

        const trace reference = play(reference_game, first, most_values, original_rate.has_value());
        result.error = reference.error.empty() && reference.values.empty()
                           ? "The game watched nothing: call run.watch(name, value)."
                           : reference.error;
        judge verdict{reference, config.tolerance, config.step_rate.period()};
        for (std::size_t i = others; i < config.displays.size() && result.error.empty(); ++i) {
            const trace played = play(game, config.displays[i], most_values, false);
            result.error = played.error;
            verdict.examine(played);
        }
        if (result.error.empty()) {
            verdict.write_to(result);
        }
        return result;
    }

private:
    template <class Game>
    trace play(Game& game, const testing::display& screen, std::size_t most_values, bool is_original) const {
        session played{script{screen, config.length, original_rate}, screen.name(), most_values, is_original};
        testing::run current{played};
        game(current);
        return std::move(played).end();
    }
};

/// A sentence about the first bad setting. It is empty if there is none.
inline std::string error_in(const testing::compare_config& config, std::size_t fewest_displays) {
    if (config.displays.size() < fewest_displays) {
        return fewest_displays > 1 ? "displays must hold at least two." : "displays must hold at least one.";
    }
    if (config.length <= zero_time || !is_test_time(config.length)) {
        return "length must be from 1 nanosecond to a year.";
    }
    if (!any_number{config.tolerance}.within(0, 1)) {
        return "tolerance must be from 0 to 1.";
    }
    if (!is_valid_loop_rate(config.checks)) {
        return "checks must be from 1/60 to 100000 a second.";
    }
    return is_valid_loop_rate(config.step_rate) ? "" : to_string(config_error::step_rate);
}

} // namespace evenstep::detail

namespace evenstep::testing {

/// Finds out whether a game depends on the frame rate. It calls `game(run&)` once for each display. The game
/// must start afresh each time, loop over `run.frames()`, and watch its values:
///
///     const report result = compare([](run& played) { ... });
///     if (!result) {
///         std::puts(result.text().c_str());
///     }
template <class Game>
[[nodiscard]] report compare(Game&& game, const compare_config& config = {}) {
    if (std::string error = detail::error_in(config, 2); !error.empty()) {
        return {"", {}, std::move(error)};
    }
    return detail::player{config, std::nullopt}.compare(game, config.displays.front(), game, 1);
}

/// Finds out whether a port still plays as the game that it came from. `original(run&)` runs its untouched
/// update once in each frame, at `config.step_rate`. Then `port(run&)` runs on every display, and must give
/// the same values. Keys and the end of the run are moved back to the start of a frame of the original.
template <class Original, class Port>
[[nodiscard]] report compare_with_original(Original&& original, Port&& port,
                                           const compare_config& config = {}) {
    if (std::string error = detail::error_in(config, 1); !error.empty()) {
        return {"", {}, std::move(error)};
    }
    return detail::player{config, config.step_rate}.compare(original, display{config.step_rate}, port, 0);
}

} // namespace evenstep::testing

#endif

#ifndef EVENSTEP_TESTING_RECORDING_HPP
#define EVENSTEP_TESTING_RECORDING_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace evenstep::testing {

/// Records each step's input and the state after it, in memory, so that a replay can find where it parts from
/// the game. `State` needs `==`, and can be a hash of the world. `Real` is that of the stepper.
template <class Input, class State, class Real = float>
class recording {
public:
    void record(const basic_step<Real>& taken, Input input, State state_after) {
        entries_.push_back({taken, std::move(input), std::move(state_after)});
    }

    /// Calls `update(step, input)` for each recorded step. It must run that step on a fresh game, and return
    /// the state after it. The result is the index of the first step whose state differs, or empty if none
    /// does.
    template <class Update>
    [[nodiscard]] std::optional<std::int64_t> replay(Update&& update) const {
        for (const entry& recorded : entries_) {
            if (!(update(recorded.taken, recorded.input) == recorded.state)) {
                return recorded.taken.index;
            }
        }
        return std::nullopt;
    }

    /// The number of steps.
    [[nodiscard]] std::size_t size() const noexcept { return entries_.size(); }

private:
    struct entry {
        basic_step<Real> taken;
        Input input;
        State state;
    };

    std::vector<entry> entries_;
};

} // namespace evenstep::testing

#endif

#endif
#endif

#endif // EVENSTEP_WITH_TESTING
