#ifndef EVENSTEP_DETAIL_CADENCE_HPP
#define EVENSTEP_DETAIL_CADENCE_HPP

#include "numbers.hpp"
#include "time_arithmetic.hpp"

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
