#ifndef EVENSTEP_DETAIL_COMPILER_HPP
#define EVENSTEP_DETAIL_COMPILER_HPP

#include "standard.hpp"

// What the compiler offers beyond C++17.

#if defined(__has_builtin)
#if __has_builtin(__builtin_bit_cast)
#define EVENSTEP_DETAIL_HAS_BIT_CAST
#endif
#elif defined(_MSC_VER) && _MSC_VER >= 1927
#define EVENSTEP_DETAIL_HAS_BIT_CAST
#endif

// <cmath> alone takes longer to compile than all of evenstep.
#ifdef __GNUC__
#define EVENSTEP_DETAIL_SQRT __builtin_sqrt
#else
#include <cmath>
#define EVENSTEP_DETAIL_SQRT std::sqrt
#endif

#endif
