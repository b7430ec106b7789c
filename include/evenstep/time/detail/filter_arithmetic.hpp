#ifndef EVENSTEP_TIME_DETAIL_FILTER_ARITHMETIC_HPP
#define EVENSTEP_TIME_DETAIL_FILTER_ARITHMETIC_HPP

#include "../../detail/numbers.hpp"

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
