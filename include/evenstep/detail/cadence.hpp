#ifndef EVENSTEP_DETAIL_CADENCE_HPP
#define EVENSTEP_DETAIL_CADENCE_HPP

#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "numbers.hpp"

#include <cstdint>

namespace evenstep::detail {

/// Cuts time into periods that need not be whole nanoseconds. At 60 Hz it gives 16666667, 16666666,
/// 16666667, ... so that every boundary is the nanosecond nearest to the true one, for ever.
class cadence {
public:
    /// `rate` must be valid and at most 1 GHz. It starts at period number `position`, which may be negative.
    constexpr explicit cadence(frequency rate, std::int64_t position = 0) noexcept
        : cadence{duration{rate.seconds() * ns_per_second}, rate.count()} {
        const std::int64_t laps = position % parts_per_ns_ + parts_per_ns_;
        carry_ = (parts_per_ns_ / 2 + laps * part_) % parts_per_ns_ - parts_per_ns_;
        pop();
    }

    /// `count` periods in every `total`. A period must be at least a nanosecond.
    constexpr explicit cadence(duration total, std::int64_t count = 1) noexcept
        : cadence{total.count() / count, total.count() % count, count} {}

    /// `period_ns` must be from 1 to 2^62.
    constexpr explicit cadence(double period_ns) noexcept
        : cadence{static_cast<std::int64_t>(period_ns), fine_parts_of(period_ns), fine_parts} {}

    /// The period rounded down.
    [[nodiscard]] constexpr duration shortest() const noexcept { return duration{whole_}; }

    [[nodiscard]] constexpr duration next() const noexcept { return next_; }

    /// Gives next() and moves past it.
    constexpr duration pop() noexcept {
        const duration passed = next_;
        next_ = duration{whole_};
        carry_ += part_;
        if (carry_ >= 0) {
            carry_ -= parts_per_ns_;
            ++next_;
        }
        return passed;
    }

    /// The length of the next `count` periods, which must fit a duration.
    [[nodiscard]] constexpr duration span(std::int64_t count) const noexcept {
        if (count <= 0) {
            return zero_time;
        }
        const std::int64_t more = count - 1;
        return next_ +
               duration{more * whole_ + more / parts_per_ns_ * part_ + parts_after(more) / parts_per_ns_};
    }

    /// Moves past as many whole periods as fit in `time`, takes them off it, and gives their number.
    constexpr std::int64_t pop_within(duration& time) noexcept {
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

    [[nodiscard]] constexpr std::int64_t count_within(duration time) const noexcept {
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

    duration next_{};
    // The period is whole_ + part_ / parts_per_ns_ nanoseconds.
    std::int64_t whole_;
    std::int64_t part_;
    std::int64_t parts_per_ns_;
    std::int64_t carry_; // the parts left over after next_, less a nanosecond: pop() compares with zero
};

} // namespace evenstep::detail

#endif
