#ifndef EVENSTEP_STEPPERS_STEP_HPP
#define EVENSTEP_STEPPERS_STEP_HPP

#include "../time/duration.hpp"

#include <cstdint>
#include <type_traits>

namespace evenstep {

/// One slice of game time to simulate. Never empty.
template <class Real>
struct basic_step {
    static_assert(std::is_floating_point_v<Real>, "Real must be float, double or long double");

    Real dt{};            ///< Seconds.
    Real scale{};         ///< The same span in frames of the config's `reference` rate.
    duration start{};     ///< Game time before the step.
    duration delta{};     ///< The span for timers. The deltas add up to the stepper's time() exactly.
    std::int64_t index{}; ///< Counts steps from 0.
};

using step = basic_step<float>;

} // namespace evenstep

#endif
