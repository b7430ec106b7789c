#ifndef EVENSTEP_TESTS_GUEST_WINDOWS_WITH_MIN_AND_MAX_HPP
#define EVENSTEP_TESTS_GUEST_WINDOWS_WITH_MIN_AND_MAX_HPP

// MinGW's standard library defines NOMINMAX and cannot stand those two macros, so it goes first.
#include <algorithm>
#include <chrono>
#include <limits>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#undef NOMINMAX
#include <windows.h>

#if !defined(min) || !defined(max)
#error "this test needs the min and max macros"
#endif

#endif
