#ifndef EVENSTEP_MOTION_HISTORY_HPP
#define EVENSTEP_MOTION_HISTORY_HPP

#include "../detail/time_arithmetic.hpp"
#include "../time/duration.hpp"
#include "interpolated.hpp"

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
