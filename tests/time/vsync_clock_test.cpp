#include "support/play.hpp"

TEST_CASE("a locked clock gives a console's game one step in each refresh") {
    const frequency console = GENERATE(frequency{600'988, 10'000}, frequency{597'275, 10'000});
    vsync_clock frames{vsync_config{frequency{60}, console, 0.01}};
    fixed_stepper stepper{fixed_config{console}};
    int uneven = -1; // the first lap has no step
    for (const duration now : steady(60).with_jitter(500us).timestamps(10min)) {
        uneven += steps_in(stepper, frames.lap(now)) == 1 ? 0 : 1;
    }
    CHECK(uneven == 0);
    CHECK(frames.locked());
    CHECK_THAT(frames.speed(), about(60 / console.hertz(), 1e-5));
}
