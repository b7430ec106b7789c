#include "support/play.hpp"

TEST_CASE("a replay names the first step whose state differs") {
    const auto update = [](body<float>& bird, const step& taken, bool flap, float top_speed) {
        bird = accelerate(body{bird.position, flap ? 0 : bird.velocity}, -60, top_speed, taken.dt);
        return bird.position;
    };
    testing::recording<bool, float> tape;
    fixed_stepper stepper;
    body<float> played;
    play(stepper, steady(EACH_RATE), 1s, [&](const step& taken) {
        const bool flap = taken.index == 15;
        tape.record(taken, flap, update(played, taken, flap, 100));
    });
    CHECK(tape.size() == 60);

    const auto replay_with = [&](float top_speed) {
        body<float> bird;
        return tape.replay(
            [&](const step& taken, bool flap) { return update(bird, taken, flap, top_speed); });
    };
    CHECK_FALSE(replay_with(100).has_value());
    // The speed grows by 1 a step from the flap in step 15, so it passes 20.5 in step 35.
    CHECK(replay_with(20.5F).value_or(-1) == 35);
}
