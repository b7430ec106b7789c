#include "graph.hpp"

#include <algorithm>

namespace playground {
namespace {

constexpr colour measured_colour = colour::slate;
constexpr colour simulated_colour = colour::green;

std::string in_milliseconds(duration time, int decimals) {
    return decimal(evenstep::to_seconds(time) * 1000, decimals) + " ms";
}

void draw_legend(canvas& picture, const box& area) {
    const float middle = area.centre().x;
    picture.fill({area.x, area.y + 3, 12, area.height - 6}, measured_colour);
    draw_text(picture, {area.x + 18, area.y}, "frame took");
    picture.fill({middle, area.centre().y - 1, 12, 2}, simulated_colour);
    draw_text(picture, {middle + 18, area.y}, "game used", simulated_colour);
}

/// A usual frame reaches half way up. The scale grows to hold the green line, but a long bar is cut off.
void draw_frames(canvas& picture, const box& area, const frame_history& history) {
    duration top = std::chrono::milliseconds{1};
    evenstep::frame_stats<frame_history::length> measured;
    for (const frame_record& frame : history.records()) {
        measured.add(frame.measured);
        top = std::max(top, frame.simulated * 5 / 4);
    }
    top = std::max(top, 2 * measured.percentile(50));
    const auto height_of = [&](duration time) {
        return (area.height - 2) * evenstep::to_seconds<float>(std::min(time, top)) /
               evenstep::to_seconds<float>(top);
    };
    const float width = area.width / frame_history::length;
    float x = area.x;
    picture.fill(area, colour::night);
    for (const frame_record& frame : history.records()) {
        const float height = height_of(frame.measured);
        picture.fill({x, area.bottom() - height, 0.8F * width, height}, measured_colour);
        picture.fill({x, area.bottom() - height_of(frame.simulated) - 2, width, 2}, simulated_colour);
        x += width;
    }
}

} // namespace

void draw_graph(canvas& picture, const box& area, const loop_figures& figures) {
    const float line = picture.line_height();
    draw_legend(picture, {area.x, area.y, area.width, line});
    draw_frames(picture, {area.x, area.y + line, area.width, area.height - 3 * line - 2}, figures.history);

    const auto recent = figures.history.last_second();
    const float top = area.bottom() - 2 * line;
    draw_text(picture, {area.x, top}, decimal(recent.fps()) + " fps");
    draw_right_aligned(picture, {area.right(), top}, recent_steps(figures.history, 6), colour::dim);
    draw_text(picture, {area.x, top + line}, in_milliseconds(recent.mean(), 1));
    draw_dropped(picture, {area.right(), top + line}, figures.dropped);
}

void draw_dropped(canvas& picture, vec2 top_right, duration dropped) {
    draw_right_aligned(picture, top_right, "dropped " + in_milliseconds(dropped, 0),
                       dropped >= least_dropped_shown ? colour::orange : colour::dim);
}

std::string recent_steps(const frame_history& history, std::size_t count) {
    const auto& frames = history.records();
    std::string words = "steps";
    for (std::size_t i = frames.size() - std::min(count, frames.size()); i < frames.size(); ++i) {
        words += frames[i].steps > 9 ? " +" : " " + decimal(frames[i].steps);
    }
    return words;
}

} // namespace playground
