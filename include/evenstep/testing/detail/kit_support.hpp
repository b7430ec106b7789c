#ifndef EVENSTEP_TESTING_DETAIL_KIT_SUPPORT_HPP
#define EVENSTEP_TESTING_DETAIL_KIT_SUPPORT_HPP

#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"

#include <array>
#include <chrono>
#include <cstdio>
#include <string>

// Wording and a range that the parts of the test kit share.
namespace evenstep::detail {

inline std::string text_of(double value, int digits = 6) {
    std::array<char, 32> text{};
    const int length = std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return length > 0 ? text.data() : "?";
}

inline std::string text_of_seconds(double seconds, int digits = 6) {
    return magnitude(seconds) < 1 ? text_of(seconds * 1000, digits) + " ms" : text_of(seconds, digits) + " s";
}

inline std::string text_of(duration time) {
    return text_of_seconds(to_seconds(time));
}

/// From zero to a year, so that sums of a few cannot overflow.
constexpr bool is_test_time(duration time) noexcept {
    return time >= zero_time && time <= std::chrono::hours{365 * 24};
}

} // namespace evenstep::detail

#endif
