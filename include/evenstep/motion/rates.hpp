#ifndef EVENSTEP_MOTION_RATES_HPP
#define EVENSTEP_MOTION_RATES_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "../time/frequency.hpp"
#include "detail/exponential.hpp"

// Ways to find the `rate` of smooth(), drag() and spring(). Where the change is instant, the rate is 1e100.
namespace evenstep {

/// The rate that halves the gap in `half_life`, which has the unit of `dt`.
[[nodiscard]] constexpr double rate_from_half_life(any_number half_life) noexcept {
    constexpr double instant = any_number::limit;
    return half_life.value() > 1 / instant ? detail::ln2 / half_life.value() : instant;
}

/// The rate per second that matches `velocity *= multiplier` once a frame at `tuned_at`.
[[nodiscard]] constexpr double rate_from_multiplier(any_number multiplier,
                                                    frequency tuned_at = frequency{60}) noexcept {
    if (multiplier.value() <= 0) {
        return any_number::limit;
    }
    return detail::negative_log(detail::lesser(multiplier.value(), 1.0)) * tuned_at.hertz();
}

/// The rate per second that matches `value = lerp(value, target, fraction)` once a frame at `tuned_at`.
[[nodiscard]] constexpr double rate_from_fraction(any_number fraction,
                                                  frequency tuned_at = frequency{60}) noexcept {
    const double closed = fraction.at_least_zero();
    // 1 - closed would lose the digits of a small fraction.
    return closed < 0.5 ? detail::log_of_ratio(closed / (2 - closed)) * tuned_at.hertz()
                        : rate_from_multiplier(1 - closed, tuned_at);
}

} // namespace evenstep

#endif
