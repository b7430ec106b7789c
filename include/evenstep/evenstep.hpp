#ifndef EVENSTEP_EVENSTEP_HPP
#define EVENSTEP_EVENSTEP_HPP

// Everything but the limiter, which sleeps, and the test kit, which uses the heap.

#include "detail/standard.hpp"

#ifdef EVENSTEP_DETAIL_HAS_CPP17

#include "any_number.hpp"
#include "config_error.hpp"
#include "vector_traits.hpp"
#include "version.hpp"

#include "time/duration.hpp"
#include "time/frame_clock.hpp"
#include "time/frame_gate.hpp"
#include "time/frame_stats.hpp"
#include "time/frequency.hpp"
#include "time/smooth_clock.hpp"
#include "time/vsync_clock.hpp"
#include "time/wrapping_milliseconds.hpp"

#include "steppers/delta_stepper.hpp"
#include "steppers/fixed_stepper.hpp"
#include "steppers/frame_stepper.hpp"
#include "steppers/scaled_stepper.hpp"
#include "steppers/step.hpp"
#include "steppers/step_range.hpp"

#include "motion/body.hpp"
#include "motion/history.hpp"
#include "motion/interpolated.hpp"
#include "motion/kinematics.hpp"
#include "motion/per_frame.hpp"
#include "motion/promoted.hpp"
#include "motion/rates.hpp"
#include "motion/smoothing.hpp"
#include "motion/springs.hpp"
#include "motion/subdivide.hpp"
#include "motion/substeps.hpp"
#include "motion/time_to_reach.hpp"

#include "play/event_queue.hpp"
#include "play/latches.hpp"
#include "play/timers.hpp"

#endif
#endif
