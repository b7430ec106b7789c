#ifndef PLAYGROUND_LANES_SCENE_HPP
#define PLAYGROUND_LANES_SCENE_HPP

#include "lane.hpp"
#include "scene.hpp"

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

namespace playground {

/// One race on four displays. Until a key is pressed, each round has the next stepper.
class lanes_scene : public scene {
public:
    static constexpr duration race_length = std::chrono::seconds{2};
    static constexpr duration round_length = std::chrono::seconds{3};

    lanes_scene() { start_round(); }

    void input(duration timestamp, button_event event) override;
    void update(const frame& current) override;
    void draw(canvas& picture, const options& chosen) const override;
    [[nodiscard]] loop_figures figures() const override;
    [[nodiscard]] std::string stepper_name() const override;
    void next_stepper() override;

    [[nodiscard]] const std::vector<lane>& lanes() const { return lanes_; }

private:
    void start_round();

    // The displays run in this stepper's time, so a pause or slow motion shows their frames one by one. Its
    // clamp is long, so that a stall reaches them.
    controlled_loop<evenstep::delta_stepper> loop_{evenstep::delta_stepper{{round_length}}};
    std::vector<lane> lanes_;
    duration round_time_{};
    std::size_t stepper_place_ = 0;
    bool touring_ = true;
};

} // namespace playground

#endif
