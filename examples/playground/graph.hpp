#ifndef PLAYGROUND_GRAPH_HPP
#define PLAYGROUND_GRAPH_HPP

#include "canvas.hpp"
#include "scene.hpp"

#include <chrono>
#include <cstddef>
#include <string>

namespace playground {

/// Less dropped time than this is shown as 0 ms.
inline constexpr duration least_dropped_shown = std::chrono::microseconds{500};

/// Draws the last frames, with a legend above them and two lines of figures below.
void draw_graph(canvas& picture, const box& area, const loop_figures& figures);

void draw_dropped(canvas& picture, vec2 top_right, duration dropped);

/// The number of steps in each of the last `count` frames, such as "steps 0 1 0".
std::string recent_steps(const frame_history& history, std::size_t count);

} // namespace playground

#endif
