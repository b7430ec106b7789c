#ifndef EVENSTEP_MOTION_DETAIL_ARITHMETIC_HPP
#define EVENSTEP_MOTION_DETAIL_ARITHMETIC_HPP

#include "../../any_number.hpp"
#include "../../detail/numbers.hpp"
#include "../../detail/vector_access.hpp"
#include "value_types.hpp"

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
