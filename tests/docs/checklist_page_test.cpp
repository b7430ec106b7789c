#include "motion/displays.hpp"

#include <algorithm>

// The code of docs/checklist.md. Each piece runs beside the original code that it replaces.
namespace checklist_page {

using scaled_step = basic_step<double>;
using axis = evenstep::body<double>;

struct jumping_game {
    void update(bool jump_pressed) {
        if (jump_pressed) {
            v = -8;
            ++jumps;
        }
        v += 0.5F;
        y = std::min(y + v, 0.0F);
    }

    float y = 0;
    float v = 0;
    int jumps = 0;
};

TEST_CASE("checklist page: route 1") {
    jumping_game game;
    frame_clock frames;
    float highest = 0;
    const auto draw = [&](float y) { highest = std::max(highest, -y); };
    evenstep::fixed_stepper stepper{evenstep::frequency{60}};
    evenstep::button_latch jump;
    evenstep::interpolated<float> drawn_y{game.y};
    duration next_tap = 100ms;
    for (const duration now : steady(FIVE_RATES).timestamps(8s)) {
        const bool jump_key_is_down = now >= next_tap; // for one frame
        next_tap += jump_key_is_down ? 1009ms : 0ms;
        jump.set(jump_key_is_down); // in every frame
        for ([[maybe_unused]] const auto step : stepper.advance(frames.lap(now))) {
            game.update(jump.take().presses > 0); // the original code
            drawn_y.push(game.y);
        }
        draw(drawn_y.at(stepper.alpha()));
    }
    CHECK(game.jumps == 8);
    CHECK(highest == 60);
}

/// Runs `original(x, v)` for 60 frames, and `ported(body, step)` for a second on the display.
template <class Original, class Ported>
void check_row(int hertz, Original original, Ported ported) {
    for (const double first_velocity : {-8.0, 5.0}) {
        axis expected{0, first_velocity};
        axis actual = expected;
        for (int frame = 0; frame < 60; ++frame) {
            original(expected.position, expected.velocity);
        }
        each_scaled_step(hertz, 1s, [&](const scaled_step& step) { ported(actual, step); });
        CHECK_THAT(actual.position, about(expected.position, 1e-6));
        CHECK_THAT(actual.velocity, about(expected.velocity, 1e-6));
    }
}

TEST_CASE("checklist page: motion") {
    const int hertz = FIVE_RATES;
    check_row(
        hertz, [](double& x, double& /*v*/) { x += 4; },
        [](axis& body, const scaled_step& step) {
            double& x = body.position;
            // x += 4;
            x += 4 * step.scale;
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v += 0.5;
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v += 0.5; x += v;
            body = evenstep::per_frame(body, 1, 0.5, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            x += v;
            v += 0.5;
        },
        [](axis& body, const scaled_step& step) {
            // x += v; v += 0.5;
            body = evenstep::per_frame(body, 1, 0.5, step.scale, evenstep::frame_order::position_first);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v = std::min(v + 0.5, 6.0);
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v = min(v + 0.5, 6); x += v;
            body = evenstep::per_frame(body, 1, 0.5, 6, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v *= 0.9;
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v *= 0.9; x += v;
            body = evenstep::per_frame(body, 0.9, 0, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v = (v + 0.5) * 0.9;
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v = (v + 0.5) * 0.9; x += v;
            body = evenstep::per_frame(body, 0.9, 0.5 * 0.9, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v += (3 - v) * 0.2;
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v = lerp(v, 3, 0.2); x += v;
            body = evenstep::per_frame(body, 1 - 0.2, 3 * 0.2, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v = v > 0 ? std::max(v - 0.3, 0.0) : std::min(v + 0.3, 0.0);
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v = v > 0 ? max(v - 0.3, 0) : min(v + 0.3, 0); x += v;
            body = evenstep::per_frame_towards(body, 0, 0.3, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v = std::clamp(3.0, v - 0.4, v + 0.4);
            x += v;
        },
        [](axis& body, const scaled_step& step) {
            // v = approach(v, 3, 0.4); x += v;
            body = evenstep::per_frame_towards(body, 3, 0.4, step.scale);
        });
    check_row(
        hertz,
        [](double& x, double& v) {
            v += 0.2;
            x += v;
            v += 0.5;
        },
        [](axis& body, const scaled_step& step) {
            // v += 0.2; x += v; v += 0.5;
            body = evenstep::per_frame(body, 1, 0.2 + 0.5, step.scale, evenstep::frame_order::position_first);
            body.position += 0.2 * step.scale;
        });
}

TEST_CASE("checklist page: constant acceleration is another curve") {
    CHECK(evenstep::per_frame(axis{0, -8}, 1, 0.5, 16).position == -60);
    CHECK(evenstep::accelerate(axis{0, -8}, 0.5, 16).position == -64);
}

TEST_CASE("checklist page: a jump decides the order") {
    axis original;
    for (int frame = 0; frame < 60; ++frame) {
        original.velocity += 0.5;
        original.velocity = frame == 0 ? -8 : original.velocity; // after gravity, and before the move
        original.position += original.velocity;
    }
    axis ported{0, -8};
    each_scaled_step(FIVE_RATES, 1s, [&](const scaled_step& step) {
        ported = evenstep::per_frame(ported, 1, 0.5, step.scale, evenstep::frame_order::position_first);
    });
    CHECK_THAT(ported.position, about(original.position, 1e-6));
}

TEST_CASE("checklist page: whole pixels") {
    int y = 0;
    int highest = 0;
    double v = -8;
    double remainder = 0;
    each_scaled_step(FIVE_RATES, 1s, [&](const scaled_step& step) {
        const auto moved = evenstep::per_frame(evenstep::body{0.0, v}, 1, 0.5, step.scale);
        v = moved.velocity;
        remainder += moved.position;
        const auto pixels = static_cast<int>(std::lround(remainder));
        remainder -= pixels;
        y += pixels; // or your collision code, one pixel at a time
        highest = std::max(highest, -y);
    });
    CHECK(highest == 60);
    CHECK(y == -8 * 60 + 60 * 61 / 4);
}

TEST_CASE("checklist page: the ground") {
    const auto is_solid = [](double y) { return std::floor(y) >= 1; };
    axis body{0, -8};
    std::vector<bool> states{false};
    each_scaled_step(FIVE_RATES, 1s, [&](const scaled_step& step) {
        const bool on_ground = body.velocity >= 0 && is_solid(body.position + 1); // y points down
        if (on_ground) {
            body.velocity = 0;
        } else {
            body = evenstep::per_frame(body, 1, 0.5, step.scale, evenstep::frame_order::position_first);
        }
        body.position = std::min(body.position, 0.0);
        if (on_ground != states.back()) {
            states.push_back(on_ground);
        }
    });
    CHECK(states == std::vector{false, true}); // it lands once, and stays on the ground
}

TEST_CASE("checklist page: smoothing") {
    double zoom = 1;
    double camera = 0;
    double player = 0;
    const double rate = evenstep::rate_from_fraction(0.2, evenstep::frequency{1});
    each_scaled_step(FIVE_RATES, 500ms, [&](const scaled_step& step) {
        const double player_before = player;
        player += step.scale;
        // zoom = lerp(zoom, 2, 0.2);
        zoom = evenstep::smooth(zoom, 2, rate, step.scale);

        // camera = lerp(camera, player, 0.2);
        camera = evenstep::follow(camera, player_before, player, rate, step.scale);
    });
    CHECK_THAT(zoom, about(2 - std::pow(0.8, 30)));
    const double original_lag = 0.8 / 0.2; // in frames
    CHECK_THAT(player - camera, about(original_lag + 0.5, 0.05));
}

TEST_CASE("checklist page: counters") {
    int explosions = 0;
    std::int64_t enemies = 0;
    evenstep::countdown fuse{evenstep::from_seconds(90 / 60.0)}; // 90 frames
    evenstep::interval spawner{evenstep::frequency{60, 20}};     // 60 frames a second, divided by 20
    each_scaled_step(FIVE_RATES, 2s, [&](const scaled_step& step) {
        // if (--fuse_frames == 0) ++explosions;
        explosions += fuse.advance(step.delta) ? 1 : 0;

        // if (++frame % 20 == 0) ++enemies;
        enemies += spawner.advance(step.delta);
        REQUIRE(explosions == (step.start + step.delta >= 1500ms - 1us ? 1 : 0));
    });
    CHECK(enemies == 120 / 20);
}

// Each trial gets one of 1000 evenly spread numbers in place of a random one, so the means are exact.
TEST_CASE("checklist page: random events") {
    constexpr int trials = 1000;
    int puffs = 0;
    double still_whole = 1;
    each_scaled_step(FIVE_RATES, 500ms, [&](const scaled_step& step) {
        int broke = 0;
        for (int trial = 0; trial < trials; ++trial) {
            const auto random = [number = (trial + 0.5) / trials] { return number; };
            bool broken = false;
            // if (random() < 0.2) ++puffs;
            puffs += static_cast<int>(0.2 * step.scale + random());

            // if (random() < 0.02) broken = true;
            const double risk = evenstep::rate_from_fraction(0.02, evenstep::frequency{1});
            broken = broken || random() < evenstep::smooth(0, 1, risk, step.scale);
            broke += broken ? 1 : 0;
        }
        still_whole *= 1 - static_cast<double>(broke) / trials;
    });
    CHECK_THAT(2.0 * puffs / trials, about(12, 0.072)); // 144 steps, each to half a trial
    CHECK_THAT(still_whole, about(std::pow(0.98, 30), 0.02));
}

} // namespace checklist_page
