#include "playground/scenes.hpp"

#include "bird_scene.hpp"

using playground::bird_scene;
using playground::bird_world;

TEST_CASE("the bird's jump and fall agree at every rate") {
    const double start = wide(bird_world{}.bird.position);
    const std::vector<scripted_press> tap{{0s, {button::action, true}}, {0s, {button::action, false}}};
    const int hertz = EACH_RATE;

    // 8 a frame against 0.4 a frame squared: up by 80 in 20 frames.
    bird_scene rising;
    play_scene(rising, steady(hertz), from_seconds(20 / 60.0), tap);
    CHECK_THAT(wide(rising.world().bird.position), about(start - 80, 1e-3));

    // It reaches the top fall speed 27.5 frames later, and keeps it for 6.5.
    bird_scene falling;
    play_scene(falling, steady(hertz), 900ms, tap);
    CHECK_THAT(wide(falling.world().bird.velocity), about(11, 1e-5));
    CHECK_THAT(wide(falling.world().bird.position), about(start - 80 + 11 * 27.5 / 2 + 11 * 6.5, 1e-2));
}

TEST_CASE("the bird plays itself, through pipes that are evenly spaced") {
    bird_scene game;
    bool crashed = false;
    play_scene(game, steady(EACH_RATE).with_phase(0.4), 60s, {},
               [&](duration) { crashed = crashed || game.world().crashed(); });
    CHECK_FALSE(crashed);
    const auto& pipes = game.world().pipes;
    REQUIRE(pipes.size() >= 3);
    for (std::size_t i = 1; i < pipes.size(); ++i) {
        CHECK_THAT(wide(pipes[i].x - pipes[i - 1].x), about(360, 0.1));
    }
}

TEST_CASE("a stall moves the bird two frames at most, and never through the floor") {
    bird_scene game;
    float before = game.world().bird.position;
    float longest_fall = 0;
    float lowest = 0;
    const display screen = steady(EACH_RATE).with_stall(GENERATE(100ms, 500ms, 570ms, 600ms), 5s);
    play_scene(game, screen, 6s, {{0s, {button::action, false}}}, [&](duration) {
        const float now = game.world().bird.position;
        longest_fall = std::max(longest_fall, now - before);
        lowest = std::max(lowest, now);
        before = now;
    });
    CHECK(longest_fall <= 2 * bird_world::top_fall_speed + 1e-3F);
    CHECK(lowest == bird_world::floor_y - bird_world::radius);
}
