#ifndef EVENSTEP_TESTS_TESTING_GAMES_HPP
#define EVENSTEP_TESTS_TESTING_GAMES_HPP

// Small games for the test kit to judge, and the conditions that each is played in.

#include "support/play.hpp"

#include <functional>
#include <variant>

namespace games {

enum class stepper_kind { frame, scaled, delta, fixed, fixed_240 };

using stepper_kinds = std::vector<stepper_kind>;
inline const stepper_kinds variable{stepper_kind::scaled, stepper_kind::delta};
inline const stepper_kinds fixed{stepper_kind::fixed, stepper_kind::fixed_240};
inline const stepper_kinds timed{stepper_kind::scaled, stepper_kind::delta, stepper_kind::fixed,
                                 stepper_kind::fixed_240};

/// A game's loop on any stepper.
class loop {
public:
    loop(testing::run& played, stepper_kind kind) : run{played} {
        if (kind == stepper_kind::scaled) {
            stepper_ = decltype(stepper_){scaled_stepper{}};
        } else if (kind == stepper_kind::delta) {
            stepper_ = decltype(stepper_){delta_stepper{}};
        } else if (kind != stepper_kind::frame) {
            stepper_ = decltype(stepper_){fixed_stepper{frequency{kind == stepper_kind::fixed ? 60 : 240}}};
        }
    }

    /// Runs `before` and `after` in each frame, and `update` in each step.
    void play(const std::function<void(const step&)>& update) {
        for (const testing::frame shown : run.frames()) {
            frame = shown;
            before();
            std::visit([&](auto& chosen) { take_steps(chosen, update); }, stepper_);
            after();
            if (over) {
                break;
            }
        }
    }

    /// Moves one body in each step, and watches its position.
    void play(body<float> state, const std::function<void(body<float>&, const step&)>& update) {
        after = [&] { run.watch("position", state.position); };
        play([&](const step& taken) { update(state, taken); });
    }

    testing::run& run;
    testing::frame frame;
    float alpha = 1;
    bool over = false;
    std::function<void()> before = [] {};
    std::function<void()> after = [] {};

private:
    template <class Stepper>
    void take_steps(Stepper& chosen, const std::function<void(const step&)>& update) {
        for (const step taken : chosen.advance(frame.elapsed)) {
            if (!over) {
                update(taken);
            }
        }
        alpha = chosen.alpha();
    }

    std::variant<frame_stepper, scaled_stepper, delta_stepper, fixed_stepper> stepper_;
};

struct game {
    const char* name;
    stepper_kinds suits;
    void (*play)(loop&);
    void (*original)(testing::run&) = nullptr; ///< For a port.
};

inline std::vector<display> with_stall(std::vector<display> displays, duration when, duration length) {
    for (display& screen : displays) {
        screen = screen.with_stall(when, length);
    }
    return displays;
}

/// The default displays, a phase sweep, a stall, unusual rates, and an odd length and `checks`.
inline std::vector<testing::compare_config> conditions(stepper_kind kind, bool is_port) {
    const std::vector<display> common = testing::common_displays();
    // Below 30 Hz, a scaled_stepper is meant to slow down.
    const display slowest = steady(kind == stepper_kind::scaled ? 31 : 21);
    // A port drops time in a stall, and an original has none, so a port stalls once it has come to rest.
    const duration stall_at = is_port ? 1710ms : 1310ms;
    return {{common, 2s},
            {testing::phase_sweep({steady(60), steady(30), steady(144)}, 4), 2s},
            {with_stall(common, stall_at, 205ms), 2s},
            {{steady(60), slowest, steady(165), steady(300), steady(360)}, 2s},
            {common, 1'901'234'567ns, 1e-4, frequency{20}}};
}

/// Calls `check(report)` for the game on each stepper that it suits, in each condition.
inline void judge(const game& tried, const std::function<void(const testing::report&)>& check) {
    for (const stepper_kind kind : tried.suits) {
        const auto play = [&](testing::run& run) {
            loop played{run, kind};
            tried.play(played);
        };
        int number = 0;
        for (const testing::compare_config& config : conditions(kind, tried.original != nullptr)) {
            INFO(tried.name << ", on stepper " << static_cast<int>(kind) << ", in condition " << number++);
            check(tried.original != nullptr ? testing::compare_with_original(tried.original, play, config)
                                            : testing::compare(play, config));
        }
    }
}

/// A jump as a designer tuned it, at 60 frames a second.
inline void original_jump(testing::run& run) {
    const testing::scripted_key space = run.key({{210ms, 300ms}});
    float height = 0;
    float speed = 0;
    for ([[maybe_unused]] const testing::frame shown : run.frames()) {
        speed = (space.pressed() ? 8 : speed) - 0.5F;
        height = std::fmax(height + speed, 0.0F);
        run.watch("position", height);
    }
}

/// Plays a port of that jump, which `fall` moves.
inline void port_jump(loop& game, body<float> (*fall)(body<float>, const step&)) {
    const testing::scripted_key space = game.run.key({{210ms, 300ms}});
    button_latch jump;
    game.before = [&] { jump.set(space.down()); };
    game.play({0, -1}, [&](body<float>& jumper, const step& taken) {
        jumper = fall({jumper.position, jump.take().presses > 0 ? 8 : jumper.velocity}, taken);
        jumper.position = std::fmax(jumper.position, 0.0F);
    });
}

} // namespace games

#endif
