#ifndef EVENSTEP_STEPPERS_DETAIL_GAME_SPEED_HPP
#define EVENSTEP_STEPPERS_DETAIL_GAME_SPEED_HPP

#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"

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
