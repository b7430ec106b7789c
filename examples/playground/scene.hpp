#ifndef PLAYGROUND_SCENE_HPP
#define PLAYGROUND_SCENE_HPP

#include "canvas.hpp"

#include <evenstep/evenstep.hpp>

#include <string>
#include <type_traits>

namespace playground {

using evenstep::duration;

enum class button { left, right, action };

struct button_event {
    button which = button::action;
    bool down = false;
};

/// What the viewer has switched on.
struct options {
    double speed = 1;
    bool paused = false;
    bool jitter = false;
    bool interpolation = true;
    bool smoothing = true;
};

struct frame {
    duration elapsed{};
    duration timestamp{}; ///< The clock's, on the scale of the input's.
    options chosen{};
    bool single_step = false;
};

/// For the overlay.
struct loop_figures {
    int steps = 0; ///< In the last frame.
    duration time{};
    duration dropped{};
};

/// A game and its stepper. It knows nothing of the host.
class scene {
public:
    virtual ~scene() = default;

    virtual void input(duration timestamp, button_event event) = 0;
    virtual void update(const frame& current) = 0;
    virtual void draw(canvas& picture, const options& chosen) const = 0;

    [[nodiscard]] virtual loop_figures figures() const = 0;
    [[nodiscard]] virtual std::string stepper_name() const = 0;

    /// Does nothing in a game that is made for one stepper.
    virtual void next_stepper() {}
};

/// A stepper that obeys the options.
template <class Stepper>
class controlled_loop {
public:
    controlled_loop() = default;
    explicit controlled_loop(const Stepper& stepper) : stepper_{stepper} {}

    /// Calls `before_steps()`, then `update(step)` for each of the frame's steps.
    template <class Before, class Update>
    void run(const frame& current, Before before_steps, Update update) {
        constexpr bool is_fixed = std::is_same_v<Stepper, evenstep::fixed_stepper>;
        current.chosen.paused ? stepper_.pause() : stepper_.resume();
        stepper_.set_speed(current.chosen.speed);
        if constexpr (is_fixed) {
            if (current.single_step) {
                stepper_.single_step();
            }
        }
        steps_ = 0;
        const auto steps = stepper_.advance(current.elapsed);
        before_steps();
        take(steps, update);
        if (current.single_step && !is_fixed) {
            constexpr duration sixtieth = evenstep::frequency{60}.period();
            take(evenstep::subdivide(sixtieth, sixtieth), update);
        }
    }

    template <class Update>
    void run(const frame& current, Update update) {
        run(
            current, [] {}, update);
    }

    [[nodiscard]] const Stepper& stepper() const { return stepper_; }
    [[nodiscard]] loop_figures figures() const { return {steps_, stepper_.time(), stepper_.dropped()}; }

private:
    template <class Steps, class Update>
    void take(const Steps& steps, Update& update) {
        for (const evenstep::step taken : steps) {
            ++steps_;
            update(taken);
        }
    }

    Stepper stepper_;
    int steps_ = 0;
};

/// Left and right, latched so that a tap between two steps still counts.
class steering_input {
public:
    void set(button_event event) {
        touched_ = true;
        if (event.which != button::action) {
            (event.which == button::left ? left_ : right_).set(event.down);
        }
    }

    /// -1, 0 or 1. Call it once in each step.
    float take() { return held(right_.take()) - held(left_.take()); }

    /// Until then, the game plays itself.
    [[nodiscard]] bool touched() const { return touched_; }

private:
    static float held(evenstep::button_state state) { return state.down || state.presses > 0 ? 1 : 0; }

    evenstep::button_latch left_;
    evenstep::button_latch right_;
    bool touched_ = false;
};

} // namespace playground

#endif
