// The program that every consumer builds.

#ifdef SINGLE_HEADER
#include "evenstep.hpp"
#else
#include <evenstep/evenstep.hpp>
#endif

#include <cstdio>

int main() {
    evenstep::fixed_stepper stepper;
    int steps = 0;
    for ([[maybe_unused]] const auto step : stepper.advance(std::chrono::milliseconds{50})) {
        ++steps;
    }
    std::printf("evenstep %d.%d.%d ran %d steps\n", EVENSTEP_VERSION_MAJOR, EVENSTEP_VERSION_MINOR,
                EVENSTEP_VERSION_PATCH, steps);
}
