#ifndef PLAYGROUND_RACER_SCENE_HPP
#define PLAYGROUND_RACER_SCENE_HPP

#include "racer_world.hpp"
#include "scene.hpp"
#include "simulated_display.hpp"

namespace playground {

/// One step a frame, as long as the frame.
class racer_scene : public scene {
public:
    void run_until(duration now) override;
    void draw(canvas& host, const box& area) const override;

    void input(duration timestamp, player_input change) override;
    void obey(const options& chosen) override;
    void stall(duration now) override { frames_.stall(now); }
    void single_step() override { update(sixtieth); }

    [[nodiscard]] scene_text text() const override;
    [[nodiscard]] loop_figures figures() const override { return {frames_.history(), stepper_.dropped()}; }
    [[nodiscard]] const racer_world& world() const { return world_; }

private:
    void update(const evenstep::step& step);

    simulated_display frames_;
    evenstep::delta_stepper stepper_;
    steering_input steering_;
    racer_world world_;
    decltype(racer_world::cars) results_;
    evenstep::countdown results_shown_;
};

} // namespace playground

#endif
