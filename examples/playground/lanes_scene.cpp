#include "lanes_scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace playground {
namespace {

struct stepper_entry {
    any_stepper stepper;
    const char* name;
    const char* caption;
};

constexpr std::array<stepper_entry, 4> steppers{{
    {evenstep::frame_stepper{}, "frame_stepper",
     "One step a frame: the faster the display, the faster the game."},
    {evenstep::scaled_stepper{}, "scaled_stepper",
     "Each step is scaled to its frame: one speed on every display."},
    {evenstep::delta_stepper{}, "delta_stepper",
     "Each step is as long as its frame: one speed on every display."},
    {evenstep::fixed_stepper{}, "fixed_stepper", "60 equal steps a second: the same game, bit for bit."},
}};

constexpr float start_x = 190;
constexpr float lane_height = 124;
constexpr float first_lane_y = stage.y + 44;

void draw_runner(canvas& picture, vec2 feet, float distance) {
    const float stride = 9 * std::sin(distance / 12);
    const vec2 hip = feet + vec2{0, -17};
    const vec2 neck = feet + vec2{3, -34};
    for (const float side : {-stride, stride}) {
        draw_line(picture, hip, feet + vec2{side, 0}, 4, colour::blue);
        draw_line(picture, neck, hip + vec2{side + 2, -3}, 3, colour::blue);
    }
    draw_line(picture, hip, neck, 6, colour::blue);
    draw_disc(picture, neck + vec2{1, -7}, 6, colour::blue);
}

void draw_lane(canvas& picture, const lane& shown, float top, float due_x) {
    const vec2 start{start_x, top + 88};
    picture.fill({8, top, screen.width - 16, lane_height - 6}, colour::panel);
    picture.fill({start.x, start.y, screen.width - start.x - 24, 2}, colour::line);
    picture.fill({due_x - 1, top, 2, lane_height - 6}, colour::line);
    draw_text(picture, {24, top + 36}, decimal(shown.hertz()) + " Hz", colour::bright);
    const auto jumper_in = [&](const lane_picture& seen) {
        return start + vec2{seen.jumper.x, -8 - seen.jumper.y};
    };
    for (const lane_picture& seen : shown.pictures()) {
        picture.fill(box::around(jumper_in(seen), 2, 2), colour::yellow);
    }
    const lane_picture& latest = shown.pictures().back();
    draw_text(picture, {24, top + 64}, "ran " + decimal(static_cast<double>(shown.distance_run())),
              colour::blue);
    draw_disc(picture, jumper_in(latest), 8, colour::yellow);
    draw_runner(picture, start + vec2{latest.runner, 0}, latest.runner);
    picture.fill({start.x, start.y + 14, latest.block, 2}, colour::line);
    picture.fill(box::around(start + vec2{latest.block, 15}, 30, 16), colour::red);
}

} // namespace

void lanes_scene::input(duration /*timestamp*/, button_event event) {
    if (event.which == button::action && event.down) {
        next_stepper();
    }
}

void lanes_scene::update(const frame& current) {
    loop_.run(current, [&](const evenstep::step& taken) {
        round_time_ += taken.delta;
        if (round_time_ >= round_length) {
            stepper_place_ = (stepper_place_ + (touring_ ? 1 : 0)) % steppers.size();
            start_round();
        }
        for (lane& racing : lanes_) {
            racing.run_until(std::min(round_time_, race_length), current.chosen);
        }
    });
}

void lanes_scene::draw(canvas& picture, const options& /*chosen*/) const {
    const bool parts = std::holds_alternative<evenstep::frame_stepper>(steppers[stepper_place_].stepper);
    draw_centred(picture, {stage.centre().x, stage.y + 14}, steppers[stepper_place_].caption,
                 parts ? colour::orange : colour::green);
    const float due =
        evenstep::to_seconds<float>(std::min(round_time_, race_length)) * 60 * lane::runner_speed;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        draw_lane(picture, lanes_[i], first_lane_y + lane_height * static_cast<float>(i), start_x + due);
    }
}

loop_figures lanes_scene::figures() const {
    loop_figures found = loop_.figures();
    found.dropped = lanes_.front().dropped();
    return found;
}

std::string lanes_scene::stepper_name() const {
    return steppers[stepper_place_].name;
}

void lanes_scene::next_stepper() {
    touring_ = false;
    stepper_place_ = (stepper_place_ + 1) % steppers.size();
    start_round();
}

void lanes_scene::start_round() {
    round_time_ = duration{0};
    lanes_.clear();
    for (const int hertz : {30, 60, 90, 120}) {
        lanes_.emplace_back(hertz, steppers[stepper_place_].stepper).run_until(round_time_, options{});
    }
}

} // namespace playground
