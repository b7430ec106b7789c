// Physics at 120 Hz and a guard's logic at 20 Hz from one stepper, and a menu that runs while they are
// paused.

#include "simulation.hpp"

#include <evenstep/evenstep.hpp>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>

namespace {

using namespace std::chrono_literals;

constexpr int physics_rate = 120;
constexpr int guard_rate = 20; // it must divide the physics rate

struct game {
    evenstep::frame_clock frames;
    evenstep::fixed_stepper stepper{evenstep::frequency{physics_rate}};
    evenstep::interval guard_timer{evenstep::frequency{guard_rate}};
    evenstep::delta_stepper menu_stepper;

    evenstep::interpolated<float> ball{0};
    evenstep::interpolated<float> guard{0};
    float menu_angle = 0;
    std::string order; // a letter for each update of the world

    void update_ball(float dt) {
        ball.push(ball.current() + 60 * dt);
        order += 'b';
    }

    void update_guard(float dt) {
        guard.push(guard.current() + 60 * dt);
        order += 'g';
    }

    void frame(evenstep::duration now) {
        const evenstep::duration elapsed = frames.lap(now);
        for (const auto step : stepper.advance(elapsed)) {
            update_ball(step.dt);
            if (guard_timer.advance(step.delta) > 0) {
                update_guard(1.0F / guard_rate);
            }
        }
        for (const auto step : menu_stepper.advance(elapsed)) { // stepper.pause() does not stop this
            menu_angle += 90 * step.dt;
        }
    }

    /// How far the picture lies between the guard's last two updates.
    [[nodiscard]] float guard_alpha() const {
        return guard_timer.progress() + stepper.alpha() * guard_rate / physics_rate;
    }
};

void check_order_and_motion(const simulation::display& screen) {
    game played;
    for (const auto now : screen.with_stall(1s, 400ms).timestamps(3s)) {
        played.frame(now);
        // Both move at 60 a second, and each is drawn one of its own updates late.
        const float ball = played.ball.at(played.stepper.alpha());
        const float guard = played.guard.at(played.guard_alpha());
        simulation::require(now < 50ms || std::abs(ball - guard - (3 - 0.5F)) < 0.01F,
                            "the guard moves as evenly as the ball");
    }
    std::string expected;
    while (expected.size() < played.order.size()) {
        expected += "bbbbbbg";
    }
    simulation::require(played.order.size() > 300 && expected.find(played.order) == 0,
                        "the guard is updated after every sixth step, also through a stall");
}

void check_pause(const simulation::display& screen) {
    game played;
    played.stepper.pause();
    for (const auto now : screen.timestamps(1001ms)) {
        played.frame(now);
    }
    simulation::require(played.order.empty() && played.menu_angle > 90 && played.menu_angle < 93.1F,
                        "the menu runs at full speed while the world is paused");
}

} // namespace

int main() {
    for (const auto& screen : simulation::displays()) {
        std::printf("%s\n", screen.name().c_str());
        check_order_and_motion(screen);
        check_pause(screen);
    }
}
