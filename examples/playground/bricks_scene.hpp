#ifndef PLAYGROUND_BRICKS_SCENE_HPP
#define PLAYGROUND_BRICKS_SCENE_HPP

#include "bricks_world.hpp"
#include "scene.hpp"

#include <string>

namespace playground {

/// Fixed steps, with each press handed to the step in which it happened.
class bricks_scene : public scene {
public:
    void input(duration timestamp, button_event event) override;
    void update(const frame& current) override;
    void draw(canvas& picture, const options& chosen) const override;
    [[nodiscard]] loop_figures figures() const override { return loop_.figures(); }
    [[nodiscard]] std::string stepper_name() const override { return "fixed_stepper"; }

    [[nodiscard]] const bricks_world& world() const { return world_; }

private:
    controlled_loop<evenstep::fixed_stepper> loop_;
    evenstep::event_queue<button_event> events_;
    steering_input steering_;
    bricks_world world_;
};

} // namespace playground

#endif
