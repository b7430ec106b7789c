#ifndef EVENSTEP_TESTING_DETAIL_EXACT_NUMBER_HPP
#define EVENSTEP_TESTING_DETAIL_EXACT_NUMBER_HPP

#include "../../any_number.hpp"
#include "../../detail/numbers.hpp"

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
