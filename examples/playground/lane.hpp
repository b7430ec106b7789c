#ifndef PLAYGROUND_LANE_HPP
#define PLAYGROUND_LANE_HPP

#include "scene.hpp"
#include "simulated_display.hpp"

#include <evenstep/evenstep.hpp>

#include <variant>
#include <vector>

namespace playground {

using any_stepper = std::variant<evenstep::frame_stepper, evenstep::scaled_stepper, evenstep::delta_stepper,
                                 evenstep::fixed_stepper>;

/// Distances from the start, and a height above the ground.
struct lane_picture {
    float runner = 0;
    vec2 jumper;
    float block = 0;
};

/// A runner, a jumper and a sliding block on a display of their own. The code is the same in every lane.
class lane {
public:
    /// Pixels a 60 Hz frame, as all the constants here.
    static constexpr float runner_speed = 4;

    lane(int hertz, const any_stepper& stepper) : display_{hertz}, stepper_{stepper} {}

    void run_until(duration now, const options& chosen);

    [[nodiscard]] int hertz() const { return display_.rate(); }
    [[nodiscard]] float distance_run() const { return runner_.current(); }
    [[nodiscard]] duration dropped() const;

    /// What each frame has shown, oldest first.
    [[nodiscard]] const std::vector<lane_picture>& pictures() const { return pictures_; }

private:
    void update(const evenstep::step& taken);

    simulated_display display_;
    any_stepper stepper_;
    evenstep::interpolated<float> runner_;
    evenstep::interpolated<vec2> jumper_;
    evenstep::interpolated<float> block_;
    float jump_age_ = 0; // frames
    float block_speed_ = 6;
    std::vector<lane_picture> pictures_;
};

} // namespace playground

#endif
