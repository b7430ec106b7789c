#ifndef EVENSTEP_TESTING_FRAME_HPP
#define EVENSTEP_TESTING_FRAME_HPP

#include "../time/duration.hpp"

namespace evenstep::testing {

/// One frame of a simulated display. Give `elapsed` to a stepper, or `now` to a clock.
struct frame {
    duration now{}; ///< What the clock reads.
    duration
        elapsed{}; ///< The time since the frame before, as frame_clock gives it. It is zero in the first.

    /// Whether `instant` lies in the time since the frame before. That is true in exactly one frame, also for
    /// zero. That frame starts at a different time on each display, so script input with run::key() instead.
    [[nodiscard]] constexpr bool contains(duration instant) const noexcept {
        const duration wanted = instant == detail::zero_time ? duration{1} : instant;
        return wanted > now - elapsed && wanted <= now;
    }
};

} // namespace evenstep::testing

#endif
