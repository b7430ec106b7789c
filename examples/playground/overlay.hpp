#ifndef PLAYGROUND_OVERLAY_HPP
#define PLAYGROUND_OVERLAY_HPP

// What surrounds the stage: the tabs, the keys and the figures.

#include "canvas.hpp"
#include "scene.hpp"

#include <evenstep/evenstep.hpp>

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

namespace playground {

/// A key that is shown on screen, and can be tapped there.
struct control {
    char key;
    std::string label;
    bool lit;
    box area;
    bool enabled = true;
};

box tab_area(std::size_t place);
box key_area(std::size_t place);
inline constexpr box stepper_area{972, 8, 300, 32};

struct frame_history {
    static constexpr std::size_t length = 120;

    void add(duration as_measured, duration as_used, int step_count);

    evenstep::frame_stats<length> measured;
    evenstep::frame_stats<length> used;
    std::deque<int> steps; ///< Of the last few frames, oldest first.
};

void draw_overlay(canvas& picture, const std::vector<control>& controls, const frame_history& history,
                  const loop_figures& figures);
void draw_banner(canvas& picture, const std::string& words);

} // namespace playground

#endif
