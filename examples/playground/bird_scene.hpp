#ifndef PLAYGROUND_BIRD_SCENE_HPP
#define PLAYGROUND_BIRD_SCENE_HPP

#include "bird_world.hpp"
#include "scene.hpp"
#include "simulated_display.hpp"

namespace playground {

/// One step a frame, scaled to constants that were tuned at 60 Hz.
class bird_scene : public scene {
public:
    void run_until(duration now) override;
    void draw(canvas& host, const box& area) const override;

    void input(duration timestamp, player_input change) override;
    void obey(const options& chosen) override;
    void stall(duration now) override { frames_.stall(now); }
    void single_step() override { update(sixtieth); }

    [[nodiscard]] scene_text text() const override;
    [[nodiscard]] loop_figures figures() const override { return {frames_.history(), stepper_.dropped()}; }
    [[nodiscard]] const bird_world& world() const { return world_; }

private:
    void update(const evenstep::step& step);

    simulated_display frames_;
    evenstep::scaled_stepper stepper_;
    evenstep::button_latch flap_;
    bird_world world_;
    bool playing_itself_ = true;
};

} // namespace playground

#endif
