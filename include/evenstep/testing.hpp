#ifndef EVENSTEP_TESTING_HPP
#define EVENSTEP_TESTING_HPP

// The test kit: finds out whether a game depends on the frame rate. It works under any test framework.

#include "detail/standard.hpp"

#ifdef EVENSTEP_DETAIL_HAS_CPP17

#include "testing/compare.hpp"
#include "testing/display.hpp"
#include "testing/frame.hpp"
#include "testing/recording.hpp"
#include "testing/report.hpp"
#include "testing/run.hpp"

#endif
#endif
