#ifndef PLAYGROUND_RACER_SCENE_HPP
#define PLAYGROUND_RACER_SCENE_HPP

#include "racer_world.hpp"
#include "scene.hpp"

#include <string>

namespace playground {

/// One step a frame, as long as the frame.
class racer_scene : public scene {
public:
    void input(duration timestamp, button_event event) override;
    void update(const frame& current) override;
    void draw(canvas& picture, const options& chosen) const override;
    [[nodiscard]] loop_figures figures() const override { return loop_.figures(); }
    [[nodiscard]] std::string stepper_name() const override { return "delta_stepper"; }

    [[nodiscard]] const racer_world& world() const { return world_; }

private:
    controlled_loop<evenstep::delta_stepper> loop_;
    steering_input steering_;
    racer_world world_;
    decltype(racer_world::cars) results_;
    evenstep::countdown results_shown_;
};

} // namespace playground

#endif
