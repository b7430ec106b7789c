#include "testing/games.hpp"

#include "support/vectors.hpp"

namespace games::wrong {

void euler(body<float>& state, float acceleration, float dt) {
    state.velocity += acceleration * dt;
    state.position += state.velocity * dt;
}

/// Calls `show(active)` in each frame. It is active for `count` frames from the one that holds 510 ms.
void for_some_frames(loop& game, int count, const std::function<void(bool)>& show) {
    int left = 0;
    game.after = [&] {
        left = game.frame.contains(510ms) ? count : left - 1;
        show(left > 0);
    };
    game.play([](const step&) {});
}

std::vector<game> in_motion() {
    return {
        {"x += speed", variable, [](loop& game) { game.play({}, [](auto& it, auto) { it.position += 4; }); }},
        {"one step a frame",
         {stepper_kind::frame},
         [](loop& game) { game.play({}, [](auto& it, auto taken) { it.position += 240 * taken.dt; }); }},
        {"an Euler jump", variable,
         [](loop& game) {
             game.play({0, 600}, [](auto& it, auto taken) { euler(it, -1200, taken.dt); });
         }},
        {"a top speed that is clamped afterwards", variable,
         [](loop& game) {
             game.play({}, [](auto& it, auto taken) {
                 it = accelerate(it, 1200, taken.dt);
                 it.velocity = std::fmin(it.velocity, 500.0F);
             });
         }},
        {"friction by Euler", variable,
         [](loop& game) {
             game.play({0, 300},
                       [](auto& it, auto taken) { euler(it, it.velocity > 0 ? -250 : 0, taken.dt); });
         }},
        {"friction times dt squared", variable,
         [](loop& game) {
             game.play({0, 8}, [](auto& it, auto taken) { euler(it, -0.05F * taken.scale, taken.scale); });
         }},
        {"v *= 0.98", variable,
         [](loop& game) {
             game.play({0, 300}, [](auto& it, auto taken) {
                 it = {it.position + it.velocity * taken.dt, it.velocity * 0.98F};
             });
         }},
        {"a lerp by a fixed fraction", variable,
         [](loop& game) {
             game.play({}, [](auto& it, auto) { it.position += (100 - it.position) * 0.2F; });
         }},
        {"a lerp by k * dt", variable,
         [](loop& game) {
             game.play({}, [](auto& it, auto taken) { it.position += (100 - it.position) * 8 * taken.dt; });
         }},
        {"a camera that is smoothed after a moving player", variable,
         [](loop& game) {
             game.play({}, [](auto& it, auto taken) {
                 it.position = smooth(it.position, 240 * to_seconds(taken.start + taken.delta), 10, taken.dt);
             });
         }},
        {"a bullet that passes through a wall", variable,
         [](loop& game) {
             game.play({0, 600}, [](auto& it, auto taken) {
                 it = it.position > 301 && it.position < 309 ? body<float>{305, 0}
                                                             : accelerate(it, 0, taken.dt);
             });
         }},
        {"a bounce that ignores the time of impact", variable,
         [](loop& game) {
             game.play({100, 0}, [](auto& it, auto taken) {
                 it = accelerate(it, -1000, taken.dt);
                 it = it.position < 0 ? body<float>{0, -it.velocity} : it;
             });
         }},
        {"whole pixels with no remainder", variable,
         [](loop& game) {
             game.play({}, [](auto& it, auto taken) { it.position += std::floor(200 * taken.dt); });
         }},
        {"a small error beside a large one", variable,
         [](loop& game) {
             int hp = 1000;
             game.play({}, [&](auto& it, auto taken) {
                 euler(it, 1, taken.dt);
                 game.run.watch("hp", --hp);
             });
         }},
        {"one axis of a vector", variable,
         [](loop& game) {
             user::vec2 place{0, 0};
             game.play([&](const step& taken) {
                 place = place + user::vec2{240 * wide(taken.dt), 0.01};
                 game.run.watch("place", place);
             });
         }},
        {"the peak of an Euler jump", variable,
         [](loop& game) {
             body<float> jumper{0, 600};
             game.play([&](const step& taken) {
                 euler(jumper, -1200, taken.dt);
                 game.run.watch_peak("height", jumper.position, 1);
             });
         }},
        {"a port that jumps 7% higher everywhere", timed,
         [](loop& game) {
             port_jump(game,
                       [](body<float> it, const step& taken) { return accelerate(it, -0.5, taken.scale); });
         },
         original_jump},
    };
}

std::vector<game> in_timers() {
    return {
        {"a power-up that counts frames", variable,
         [](loop& game) {
             int left = 60;
             game.play([&](const step&) { game.run.watch("powered", --left > 0); });
         }},
        {"a timer that forgets its remainder", variable,
         [](loop& game) {
             float waited = 0;
             int spawned = 0;
             game.play([&](const step& taken) {
                 waited += taken.dt;
                 spawned += waited > 0.07F ? 1 : 0;
                 waited = waited > 0.07F ? 0 : waited;
                 game.run.watch("spawned", spawned);
             });
         }},
        {"a time that is summed in whole milliseconds", variable,
         [](loop& game) {
             std::chrono::milliseconds total{};
             game.play([&](const step& taken) {
                 total += std::chrono::duration_cast<std::chrono::milliseconds>(taken.delta);
                 game.run.watch("total", total);
             });
         }},
        {"an event after some frames", variable,
         [](loop& game) {
             game.play([&](const step& taken) { game.run.watch_event("landed", taken.index > 30); });
         }},
        {"game over after 100 frames", timed,
         [](loop& game) {
             int shown = 0;
             game.after = [&] {
                 game.run.watch("lives", 3);
                 game.over = ++shown == 100;
             };
             game.play([](const step&) {});
         }},
        {"a moving value that lives for 40 frames", timed,
         [](loop& game) {
             int shown = 0;
             game.before = [&] { ++shown; };
             game.play([&](const step& taken) {
                 if (shown < 40) {
                     game.run.watch("bullet", 600 * to_seconds(taken.start + taken.delta));
                 }
             });
         }},
        {"a jump buffer of 4 frames", timed,
         [](loop& game) { for_some_frames(game, 4, [&](bool on) { game.run.watch("buffered", on); }); }},
        {"a flash of 4 frames", timed,
         [](loop& game) {
             for_some_frames(game, 4, [&](bool on) { game.run.watch("glow", on ? 1.5 : 1.0); });
         }},
        {"a state of 5 frames", timed,
         [](loop& game) {
             enum class pose { idle, hurt };
             for_some_frames(game, 5, [&](bool on) { game.run.watch("pose", on ? pose::hurt : pose::idle); });
         }},
        {"the last bit of a hash", timed,
         [](loop& game) {
             for_some_frames(game, 5, [&](bool on) { game.run.watch("hash", UINT64_MAX - (on ? 1 : 0)); });
         }},
    };
}

std::vector<game> in_input_and_chance() {
    return {
        {"a press at 0 ms that moves by the frame", variable,
         [](loop& game) {
             bool held = false;
             game.before = [&] { held = held || game.frame.contains(0ms); };
             game.play({}, [&](auto& it, auto) { it.position += held ? 1 : 0; });
         }},
        {"a press that is polled once a frame",
         {stepper_kind::fixed},
         [](loop& game) {
             const testing::scripted_key space = game.run.key({{205ms, 300ms}, {502ms, 600ms}});
             int jumps = 0;
             game.play([&](const step&) { game.run.watch("jumps", jumps += space.pressed() ? 1 : 0); });
         }},
        {"mouse motion times dt", timed,
         [](loop& game) {
             game.play({}, [&](auto& it, auto taken) {
                 it.position += 500 * to_seconds<float>(game.frame.elapsed) * taken.dt;
             });
         }},
        {"a clock that is read inside the step", fixed,
         [](loop& game) {
             game.play({}, [&](auto& it, auto taken) {
                 it.position += to_seconds<float>(game.frame.now) * taken.dt;
             });
         }},
        {"a chance in each frame", variable,
         [](loop& game) {
             random_numbers random{1};
             int puffs = 0;
             game.play(
                 [&](const step&) { game.run.watch("puffs", puffs += random.fraction() < 0.2 ? 1 : 0); });
         }},
        {"drawing that takes the game's random numbers", fixed,
         [](loop& game) {
             random_numbers random{1};
             game.before = [&] { random.bits(); };
             game.play([&](const step&) { game.run.watch("roll", random.bits()); });
         }},
    };
}

} // namespace games::wrong

TEST_CASE("no wrong game passes") {
    using games::wrong::in_input_and_chance, games::wrong::in_motion, games::wrong::in_timers;
    for (const std::vector<games::game>& table : {in_motion(), in_timers(), in_input_and_chance()}) {
        for (const games::game& tried : table) {
            games::judge(tried, [](const testing::report& found) {
                INFO(found);
                CHECK_FALSE(found.differences.empty());
            });
        }
    }
}
