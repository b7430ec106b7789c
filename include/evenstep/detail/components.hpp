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
