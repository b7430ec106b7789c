#ifndef EVENSTEP_DETAIL_NUMBERS_HPP
#define EVENSTEP_DETAIL_NUMBERS_HPP

#include "compiler.hpp"

#include <cstdint>
#include <cstring>
#include <type_traits>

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

/// A parameter that takes any arithmetic type, so that `float`, `double` and literals mix with no warning.
/// It is always finite: NaN becomes 0, and whatever is beyond `limit` becomes `limit`. It looks at the bits,
/// because -ffast-math removes std::isnan and comparisons with infinity.
class number {
public:
    /// Far above any game's values, and a product of three is still finite.
    static constexpr double limit = 1e100;

    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    constexpr number(const T& value) noexcept { // NOLINT(google-explicit-constructor)
        constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;
        constexpr std::uint64_t infinity_bits = std::uint64_t{0x7FF} << 52U;
        const auto wide = static_cast<double>(value);
        const auto bits = bit_copy<std::uint64_t>(wide);
        if ((bits & ~sign_bit) <= bit_copy<std::uint64_t>(limit)) {
            value_ = wide;
        } else if ((bits & ~sign_bit) <= infinity_bits) {
            value_ = (bits & sign_bit) != 0 ? -limit : limit;
        } else {
            was_nan_ = true;
        }
    }

    [[nodiscard]] constexpr double value() const noexcept { return value_; }
    [[nodiscard]] constexpr double at_least_zero() const noexcept { return greater(value_, 0.0); }
    [[nodiscard]] constexpr bool within(double low, double high) const noexcept {
        return !was_nan_ && value_ >= low && value_ <= high;
    }

private:
    double value_ = 0;
    bool was_nan_ = false;
};

/// Halves go away from zero. `value` must fit.
constexpr std::int64_t nearest_integer(double value) noexcept {
    const auto whole = static_cast<std::int64_t>(value);
    const double rest = value - static_cast<double>(whole);
    return whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0);
}

} // namespace evenstep::detail

#endif
