#ifndef EVENSTEP_MOTION_SUBSTEPS_HPP
#define EVENSTEP_MOTION_SUBSTEPS_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"

// Programs rely on this header to declare subdivide() too.
#include "subdivide.hpp"

namespace evenstep {

/// The number of equal moves that cover `distance`, if none may be longer than `max_distance`. It is from 1
/// to `limit`. The limit keeps a runaway speed from freezing the game. The sign of `distance` does not
/// matter.
[[nodiscard]] constexpr int substeps(any_number distance, any_number max_distance,
                                     int limit = 1024) noexcept {
    // A millionth over is a `float` rounding error, not a further move.
    const double size = detail::magnitude(distance.value()) * (1 - 1e-6);
    if (size <= max_distance.at_least_zero() || limit <= 1) {
        return 1;
    }
    if (size >= max_distance.at_least_zero() * (limit - 1)) {
        return limit;
    }
    return 1 + static_cast<int>(size / max_distance.value());
}

} // namespace evenstep

#endif
