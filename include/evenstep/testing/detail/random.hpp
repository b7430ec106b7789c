#ifndef EVENSTEP_TESTING_DETAIL_RANDOM_HPP
#define EVENSTEP_TESTING_DETAIL_RANDOM_HPP

#include <cstdint>

namespace evenstep::detail {

/// The SplitMix64 generator. The distributions of <random> differ between standard libraries.
class random_numbers {
public:
    constexpr explicit random_numbers(std::uint64_t seed) noexcept : state_{seed} {}

    constexpr std::uint64_t bits() noexcept {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31U);
    }

    /// From `low` to `high`, both included.
    constexpr std::int64_t between(std::int64_t low, std::int64_t high) noexcept {
        return low + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(high - low + 1));
    }

    /// From 0 up to 1.
    constexpr double fraction() noexcept { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

private:
    std::uint64_t state_;
};

} // namespace evenstep::detail

#endif
