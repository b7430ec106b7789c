#include "overlay.hpp"

#include <algorithm>
#include <cctype>

namespace playground {
namespace {

constexpr box footer{0, stage.bottom(), screen.width, screen.height - stage.bottom()};
constexpr box graph{792, footer.y + 8, 480, 60};
constexpr std::size_t step_counts_shown = 8;

void draw_control(canvas& picture, const control& shown) {
    const vec2 corner{shown.area.x + 10, shown.area.centre().y - canvas::letter / 2};
    if (shown.enabled) {
        picture.fill(shown.area, shown.lit ? colour::blue : colour::line);
        const std::string key(1, static_cast<char>(std::toupper(shown.key)));
        draw_text(picture, corner, key, shown.lit ? colour::night : colour::yellow);
    }
    draw_text(picture, corner + vec2{28, 0}, shown.label, shown.lit ? colour::night : colour::bright);
}

/// Bars for the frame times as measured, and marks for those that the game used. The median is half way up.
void draw_graph(canvas& picture, const frame_history& history) {
    constexpr float width = graph.width / frame_history::length;
    const float median = std::max(evenstep::to_seconds<float>(history.measured.percentile(50)), 1e-3F);
    const auto height_of = [&](duration time) {
        return std::min(evenstep::to_seconds<float>(time) / median / 2, 1.0F) * (graph.height - 2);
    };
    picture.fill(graph, colour::night);
    for (std::size_t i = 0; i < history.measured.size(); ++i) {
        const float x = graph.x + static_cast<float>(i) * width;
        const float height = height_of(history.measured[i]);
        picture.fill({x, graph.bottom() - height, width - 1, height}, colour::line);
        picture.fill({x, graph.bottom() - height_of(history.used[i]) - 2, width, 2}, colour::green);
    }
}

void draw_figures(canvas& picture, const frame_history& history, const loop_figures& figures) {
    const auto milliseconds = [](duration time) { return evenstep::to_seconds(time) * 1000; };
    std::string counts;
    for (const int count : history.steps) {
        counts += count > 9 ? " +" : " " + decimal(count);
    }
    const float top = graph.bottom() + 8;
    draw_text(picture, {graph.x, top},
              "frames " + decimal(milliseconds(history.measured.mean()), 1) + " ms, " +
                  decimal(history.measured.fps()) + " fps");
    draw_text(picture, {graph.x, top + 24}, "steps " + counts);
    draw_text(picture, {key_area(8).x + 10, top + 24},
              "dropped " + decimal(evenstep::to_seconds(figures.dropped), 2) + " s",
              figures.dropped > duration{0} ? colour::orange : colour::dim);
}

} // namespace

box tab_area(std::size_t place) {
    return {8 + 158 * static_cast<float>(place), 8, 150, 32};
}

box key_area(std::size_t place) {
    const std::size_t row = place / 3;
    return {8 + 260 * static_cast<float>(place % 3), footer.y + 8 + 40 * static_cast<float>(row), 252, 32};
}

void frame_history::add(duration as_measured, duration as_used, int step_count) {
    measured.add(as_measured);
    used.add(as_used);
    steps.push_back(step_count);
    if (steps.size() > step_counts_shown) {
        steps.pop_front();
    }
}

void draw_overlay(canvas& picture, const std::vector<control>& controls, const frame_history& history,
                  const loop_figures& figures) {
    picture.fill({0, 0, screen.width, stage.y}, colour::panel);
    picture.fill(footer, colour::panel);
    for (const control& shown : controls) {
        draw_control(picture, shown);
    }
    draw_graph(picture, history);
    draw_figures(picture, history, figures);
}

void draw_banner(canvas& picture, const std::string& words) {
    const box area = box::around(stage.centre(), 600, 80);
    picture.fill(area, colour::line);
    draw_centred(picture, area.centre() - vec2{0, canvas::letter}, words, colour::bright, 2);
}

} // namespace playground
