#include "playground/scenes.hpp"

#include "racer_scene.hpp"

using playground::car;
using playground::racer_scene;

TEST_CASE("no car moves in the countdown") {
    racer_scene game;
    play_scene(game, steady(EACH_RATE), 3s);
    CHECK(game.world().start.finished());
    CHECK(game.world().player().speed == 0);
}

TEST_CASE("the racer's steering agrees with the closed form at every rate") {
    racer_scene game;
    play_scene(game, steady(EACH_RATE), 3200ms, {{0s, {button::right, true}}});
    const double steering = 1 - std::exp(-wide(car::steering_rate) * 0.2);
    CHECK_THAT(wide(game.world().player().steering), about(steering, 1e-5));
    CHECK_THAT(wide(game.world().player().heading),
               about(wide(car::turn_speed) * (0.2 - steering / wide(car::steering_rate)), 1e-5));
}

TEST_CASE("a car that stays last is out after 8 s at every rate") {
    racer_scene game;
    play_scene(game, steady(EACH_RATE), 12s, {{0s, {button::left, true}}});
    CHECK_THAT(game.world().player().out_time.value_or(0), about(8, 1e-6));
}

TEST_CASE("the times worked out at the finish are those that the rivals go on to drive") {
    racer_scene game;
    std::optional<std::array<car, 5>> foreseen;
    int still_racing = 0;
    play_scene(game, steady(EACH_RATE), 23s, {}, [&](duration) {
        if (!foreseen && game.world().player().finish_time) {
            foreseen = game.world().outcome();
            for (const car& rival : game.world().cars) {
                still_racing += rival.racing() ? 1 : 0;
            }
        }
    });
    REQUIRE(foreseen);
    CHECK(still_racing > 0);
    for (std::size_t i = 0; i < foreseen->size(); ++i) {
        const car& driven = game.world().cars[i];
        CHECK_FALSE(driven.racing());
        CHECK_THAT((*foreseen)[i].finish_time.value_or(0), about(driven.finish_time.value_or(0), 0.02));
    }
}
