#ifndef EVENSTEP_MOTION_BODY_HPP
#define EVENSTEP_MOTION_BODY_HPP

#include "../detail/values.hpp"

#include <type_traits>

namespace evenstep {

/// `T` is a floating-point scalar or a vector type.
template <class T>
struct body {
    static_assert(!std::is_integral_v<T>, "an integer cannot hold the motion of a short step");

    T position{};
    T velocity{};
};

template <class Position, class Velocity>
body(Position, Velocity) -> body<detail::value_t<Position>>;

namespace detail {

template <class To, class From>
constexpr body<To> body_as(const body<From>& state) {
    return {static_cast<To>(state.position), static_cast<To>(state.velocity)};
}

} // namespace detail
} // namespace evenstep

#endif
