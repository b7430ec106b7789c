#include "racer_scene.hpp"

#include "track.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playground {
namespace {

struct livery {
    const char* name;
    colour paint;
};

constexpr std::array<livery, 5> liveries{{{"you", colour::yellow},
                                          {"blue", colour::blue},
                                          {"red", colour::red},
                                          {"green", colour::green},
                                          {"white", colour::bright}}};

void draw_oval(canvas& picture, float radius, colour paint) {
    const vec2 to_bend{track::half_straight, 0};
    draw_disc(picture, track::centre - to_bend, radius, paint);
    draw_disc(picture, track::centre + to_bend, radius, paint);
    picture.fill(box::around(track::centre, 2 * track::half_straight, 2 * radius), paint);
}

void draw_track(canvas& picture) {
    draw_oval(picture, track::radius + track::half_width, colour::line);
    draw_oval(picture, track::radius - track::half_width, colour::night);
    constexpr float square = 9;
    const vec2 corner = track::centre - vec2{0, track::radius + track::half_width};
    for (int i = 0; i < static_cast<int>(2 * track::half_width / square); ++i) {
        picture.fill({corner.x + square * static_cast<float>(i % 2),
                      corner.y + square * static_cast<float>(i), square, square},
                     colour::bright);
    }
}

void draw_car(canvas& picture, const car& shown, colour paint) {
    const vec2 forwards{std::cos(shown.heading), std::sin(shown.heading)};
    draw_line(picture, shown.position - forwards * 15, shown.position + forwards * 15, 15, paint);
    draw_line(picture, shown.position + forwards * 2, shown.position + forwards * 8, 11, colour::night);
}

void draw_results(canvas& picture, const std::array<car, 5>& cars) {
    std::array<std::size_t, 5> order{};
    std::iota(order.begin(), order.end(), 0);
    // Finishers by their times, then the others by how long they lasted.
    const auto rank = [&](std::size_t i) {
        return std::pair{!cars[i].finish_time, cars[i].finish_time.value_or(-cars[i].out_time.value_or(0))};
    };
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
    vec2 row = track::centre - vec2{190, 72};
    for (const std::size_t i : order) {
        const car& ended = cars[i];
        draw_text(picture, row, liveries[i].name, liveries[i].paint);
        picture.text(row + vec2{380, 0},
                     ended.finish_time ? decimal(*ended.finish_time, 3) + " s"
                                       : "out at " + decimal(ended.out_time.value_or(0), 1) + " s",
                     liveries[i].paint, 1, 1);
        row.y += 32;
    }
}

void draw_race_state(canvas& picture, const racer_world& world) {
    const vec2 top = track::centre - vec2{0, 72};
    if (!world.start.finished()) {
        draw_centred(picture, top, decimal(std::ceil(evenstep::to_seconds(world.start.remaining()))),
                     colour::bright, 5);
        return;
    }
    const int lap =
        std::clamp(1 + static_cast<int>(world.player().progress / track::lap), 1, racer_world::laps);
    draw_centred(picture, top, "lap " + decimal(lap) + " of " + decimal(racer_world::laps), colour::bright,
                 2);
    const livery& last = liveries[world.last_place];
    draw_centred(picture, top + vec2{0, 60},
                 std::string{"last: "} + last.name + ", out in " +
                     decimal(evenstep::to_seconds(world.elimination.remaining()), 1) + " s",
                 last.paint);
    draw_meter(picture, box::around(top + vec2{0, 92}, 400, 8), 1 - world.elimination.progress(), last.paint);
}

} // namespace

void racer_scene::input(duration /*timestamp*/, button_event event) {
    steering_.set(event);
}

void racer_scene::update(const frame& current) {
    loop_.run(current, [this](const evenstep::step& taken) {
        if (results_shown_.advance(taken.delta)) {
            world_ = racer_world{};
        }
        world_.update(taken, steering_.touched() ? std::optional{steering_.take()} : std::nullopt);
        if (!world_.player().racing() && results_shown_.finished()) {
            results_ = world_.outcome();
            results_shown_.restart(std::chrono::seconds{5});
        }
    });
}

void racer_scene::draw(canvas& picture, const options& /*chosen*/) const {
    draw_track(picture);
    if (results_shown_.finished()) {
        draw_race_state(picture, world_);
    } else {
        draw_results(picture, results_);
    }
    draw_centred(picture, track::centre + vec2{0, 104},
                 std::string{"Left and right steer the yellow car."} +
                     (steering_.touched() ? "" : " Playing itself."),
                 colour::dim);
    for (std::size_t i = world_.cars.size(); i-- > 0;) {
        const car& shown = world_.cars[i];
        draw_car(picture, shown, shown.out_time ? colour::dim : liveries[i].paint);
    }
}

} // namespace playground
