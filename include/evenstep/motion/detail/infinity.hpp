#ifndef EVENSTEP_MOTION_DETAIL_INFINITY_HPP
#define EVENSTEP_MOTION_DETAIL_INFINITY_HPP

#include "../../detail/numbers.hpp"
#include "../../detail/vector_access.hpp"
#include "arithmetic.hpp"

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
