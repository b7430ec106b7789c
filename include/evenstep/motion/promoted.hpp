#ifndef EVENSTEP_MOTION_PROMOTED_HPP
#define EVENSTEP_MOTION_PROMOTED_HPP

#include <type_traits>

namespace evenstep {

/// The type that a motion function gives for a value of type `T`: `double` for an integer, and otherwise `T`.
/// So `smooth(0, 1, rate, dt)` keeps its fraction.
template <class T>
using promoted_t = std::conditional_t<std::is_integral_v<T>, double, T>;

} // namespace evenstep

#endif
