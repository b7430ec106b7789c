#ifndef PLAYGROUND_BIRD_SCENE_HPP
#define PLAYGROUND_BIRD_SCENE_HPP

#include "bird_world.hpp"
#include "scene.hpp"

#include <string>

namespace playground {

/// One step a frame, scaled to constants that were tuned at 60 Hz.
class bird_scene : public scene {
public:
    void input(duration timestamp, button_event event) override;
    void update(const frame& current) override;
    void draw(canvas& picture, const options& chosen) const override;
    [[nodiscard]] loop_figures figures() const override { return loop_.figures(); }
    [[nodiscard]] std::string stepper_name() const override { return "scaled_stepper"; }

    [[nodiscard]] const bird_world& world() const { return world_; }

private:
    controlled_loop<evenstep::scaled_stepper> loop_;
    evenstep::button_latch flap_;
    bird_world world_;
    bool touched_ = false;
};

} // namespace playground

#endif
