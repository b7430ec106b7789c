#ifndef PLAYGROUND_BRICKS_SCENE_HPP
#define PLAYGROUND_BRICKS_SCENE_HPP

#include "bricks_world.hpp"
#include "scene.hpp"
#include "simulated_display.hpp"

namespace playground {

/// Fixed steps, with each press handed to the step in which it happened.
class bricks_scene : public scene {
public:
    void run_until(duration now) override;
    void draw(canvas& host, const box& area) const override;

    void input(duration timestamp, player_input change) override;
    void obey(const options& chosen) override;
    void stall(duration now) override { frames_.stall(now); }
    void single_step() override;

    [[nodiscard]] scene_text text() const override;
    [[nodiscard]] loop_figures figures() const override { return {frames_.history(), stepper_.dropped()}; }
    [[nodiscard]] const bricks_world& world() const { return world_; }

private:
    void update(const evenstep::step& step);
    void flush_events();

    simulated_display frames_;
    evenstep::fixed_stepper stepper_;
    evenstep::event_queue<player_input> events_;
    steering_input steering_;
    bricks_world world_;
    bool interpolation_ = true;
};

} // namespace playground

#endif
