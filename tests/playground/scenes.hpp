#ifndef EVENSTEP_TESTS_PLAYGROUND_SCENES_HPP
#define EVENSTEP_TESTS_PLAYGROUND_SCENES_HPP

#include "support/play.hpp"

#include "scene.hpp"

using playground::button;

struct scripted_press {
    duration time;
    playground::button_event event;
};

/// Plays `game` on `screen`, and calls `look(now)` after each frame. `script` is in the order of time.
template <class Look>
void play_scene(playground::scene& game, const display& screen, duration length,
                const std::vector<scripted_press>& script, Look look) {
    frame_clock frames;
    auto next = script.begin();
    for (const duration now : screen.timestamps(length)) {
        for (; next != script.end() && next->time <= now; ++next) {
            game.input(next->time, next->event);
        }
        const duration elapsed = frames.lap(now);
        game.update({elapsed, frames.timestamp()});
        look(now);
    }
}

inline void play_scene(playground::scene& game, const display& screen, duration length,
                       const std::vector<scripted_press>& script = {}) {
    play_scene(game, screen, length, script, [](duration /*now*/) {});
}

#endif
