#include "bricks_scene.hpp"

#include <array>

namespace playground {
namespace {

void draw_field(canvas& picture, const bricks_world& world, float alpha) {
    constexpr std::array<colour, bricks_world::rows> row_colours{colour::red, colour::orange, colour::yellow,
                                                                 colour::green, colour::blue};
    picture.fill(bricks_world::field, colour::panel);
    for (std::size_t i = 0; i < world.standing.size(); ++i) {
        if (world.standing[i]) {
            const box brick = bricks_world::brick(i);
            picture.fill(box::around(brick.centre(), brick.width - 4, brick.height - 4),
                         row_colours[i / bricks_world::columns]);
        }
    }
    for (const auto& falling : world.power_ups) {
        picture.fill(box::around(falling.at(alpha), 36, 16), colour::green);
        picture.fill(box::around(falling.at(alpha), 24, 4), colour::night);
    }
    picture.fill(world.paddle(world.paddle_x.at(alpha)),
                 world.wide.finished() ? colour::bright : colour::green);
    draw_disc(picture, world.ball.at(alpha), bricks_world::ball_radius, colour::bright);
}

} // namespace

void bricks_scene::input(duration timestamp, button_event event) {
    events_.push(timestamp, event, [this](button_event early) { steering_.set(early); });
}

void bricks_scene::update(const frame& current) {
    const auto schedule = [&] { events_.schedule(loop_.stepper(), current.timestamp); };
    loop_.run(current, schedule, [this](const evenstep::step& taken) {
        events_.deliver(taken, [this](button_event event) { steering_.set(event); });
        world_.update(taken, steering_.touched() ? steering_.take() : world_.own_steering());
    });
}

void bricks_scene::draw(canvas& picture, const options& chosen) const {
    draw_field(picture, world_, chosen.interpolation ? loop_.stepper().alpha() : 1);

    const vec2 left{24, stage.y + 24};
    draw_text(picture, left, "score  " + decimal(world_.score), colour::bright);
    draw_text(picture, left + vec2{0, 28}, "misses " + decimal(world_.misses));
    if (!world_.wide.finished()) {
        draw_text(picture, left + vec2{0, 84},
                  "wide   " + decimal(evenstep::to_seconds(world_.wide.remaining()), 1) + " s",
                  colour::green);
        draw_meter(picture, {left.x, left.y + 112, 220, 8}, 1 - world_.wide.progress(), colour::green);
    }

    vec2 right{bricks_world::field.right() + 24, left.y};
    for (const char* words :
         {"Left and right", "move the bat.", "", "Try speed 0.1,", "then switch", "interpolation."}) {
        draw_text(picture, right, words);
        right.y += 28;
    }
    if (!steering_.touched()) {
        draw_text(picture, {right.x, stage.bottom() - 40}, "playing itself", colour::yellow);
    }
}

} // namespace playground
