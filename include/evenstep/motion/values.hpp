#ifndef EVENSTEP_MOTION_VALUES_HPP
#define EVENSTEP_MOTION_VALUES_HPP

#include <type_traits>

namespace evenstep {

/// The type that a motion function gives for a value of type `T`: `double` for an integer, and otherwise `T`.
/// So `smooth(0, 1, rate, dt)` keeps its fraction.
template <class T>
using promoted_t = std::conditional_t<std::is_integral_v<T>, double, T>;

/// Two pi. It is the default `full_turn` of an angle.
inline constexpr double radians_per_turn = 6.28318530717958647693;

} // namespace evenstep

#endif
