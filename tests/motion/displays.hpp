#ifndef EVENSTEP_TESTS_MOTION_DISPLAYS_HPP
#define EVENSTEP_TESTS_MOTION_DISPLAYS_HPP

#include "support/play.hpp"

/// Runs the enclosing test at the four rates of EACH_RATE, and at 144 Hz.
#define FIVE_RATES GENERATE(30, 60, 90, 120, 144)

/// Calls `update(step)` for each step of a scaled stepper in `length` at `hertz`, in double precision.
template <class Update>
void each_scaled_step(int hertz, duration length, Update update) {
    basic_scaled_stepper<double> scaled;
    play(scaled, steady(hertz), length, update);
}

#endif
