#ifndef EVENSTEP_TESTING_DETAIL_WATCHED_PARTS_HPP
#define EVENSTEP_TESTING_DETAIL_WATCHED_PARTS_HPP

#include "../../detail/vector_access.hpp"
#include "../../time/duration.hpp"
#include "exact_number.hpp"
#include "trace.hpp"

#include <chrono>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace evenstep::detail {

template <class T>
using watched_elements = decltype(std::declval<const T&>()[std::declval<const T&>().size()]);
template <class T>
using watched_time = decltype(to_duration(std::declval<T>()));

/// Calls `visit(name, number, type)` for each number that `value` is made of.
template <class T, class Visit>
void each_part(const std::string& name, const T& value, const Visit& visit) {
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
        visit(name, make_exact(value), value_kind::label);
    } else if constexpr (std::is_arithmetic_v<T>) {
        visit(name, make_exact(value), std::is_integral_v<T> ? value_kind::integer : value_kind::real);
    } else if constexpr (compiles<T, watched_time>) {
        visit(name, make_exact(to_duration(value).count()), value_kind::time);
    } else if constexpr (has_traits<T>) {
        detail::each_part(name, vector_traits<T>::to_array(value), visit);
    } else if constexpr (compiles<T, only_axis_members>) {
        detail::each_part(name + ".x", value.x, visit);
        detail::each_part(name + ".y", value.y, visit);
        if constexpr (compiles<T, member_z>) {
            detail::each_part(name + ".z", value.z, visit);
        }
        if constexpr (compiles<T, members_z_w>) {
            detail::each_part(name + ".w", value.w, visit);
        }
    } else if constexpr (compiles<T, watched_elements>) {
        visit(name + ".size()", make_exact(value.size()), value_kind::integer);
        for (decltype(value.size()) i = 0; i < value.size(); ++i) {
            detail::each_part(name + "[" + std::to_string(i) + "]", value[i], visit);
        }
    } else {
        static_assert(compiles<T, only_axis_members>,
                      "watch takes a number, a bool, an enum, a duration, a struct of only x, y, z and w, or "
                      "a type with "
                      "size() and []. For any other type, watch each member by itself");
    }
}

} // namespace evenstep::detail

#endif
