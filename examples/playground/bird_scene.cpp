#include "bird_scene.hpp"

#include <cmath>

namespace playground {
namespace {

void draw_pipe(canvas& picture, pipe shown) {
    const float top = shown.gap_y - pipe::gap / 2;
    const float bottom = shown.gap_y + pipe::gap / 2;
    picture.fill({shown.x + 6, bird_world::ceiling_y, pipe::width - 12, top - bird_world::ceiling_y},
                 colour::line);
    picture.fill({shown.x + 6, bottom, pipe::width - 12, bird_world::floor_y - bottom}, colour::line);
    picture.fill({shown.x, top - 20, pipe::width, 20}, colour::green);
    picture.fill({shown.x, bottom, pipe::width, 20}, colour::green);
}

void draw_floor(canvas& picture, float scrolled) {
    constexpr float stripe = 80;
    picture.fill({0, bird_world::floor_y, screen.width, 4}, colour::dim);
    for (int i = 0; i <= static_cast<int>(screen.width / stripe); ++i) {
        const float x = stripe * static_cast<float>(i) - std::fmod(scrolled, stripe);
        picture.fill({x, bird_world::floor_y + 14, stripe / 2, 8}, colour::line);
    }
}

void draw_bird(canvas& picture, const bird_world& world) {
    const vec2 centre{bird_world::bird_x, world.bird.position};
    draw_disc(picture, centre, bird_world::radius, world.crashed() ? colour::red : colour::yellow);
    picture.fill_convex({centre + vec2{13, -4}, centre + vec2{26, 2}, centre + vec2{13, 7}}, colour::orange);
    picture.fill_convex(
        {centre + vec2{2, 1}, centre + vec2{-12, 1}, centre + vec2{-14, 1 - 1.4F * world.bird.velocity}},
        colour::orange);
    draw_disc(picture, centre + vec2{7, -6}, 3, colour::night);
}

} // namespace

void bird_scene::input(duration /*timestamp*/, button_event event) {
    if (event.which == button::action) {
        touched_ = true;
        flap_.set(event.down);
    }
}

void bird_scene::update(const frame& current) {
    loop_.run(current, [this](const evenstep::step& taken) {
        world_.update(taken, touched_ ? flap_.take().presses > 0 : world_.own_flap());
    });
}

void bird_scene::draw(canvas& picture, const options& /*chosen*/) const {
    for (const pipe shown : world_.pipes) {
        draw_pipe(picture, shown);
    }
    draw_floor(picture, world_.scrolled);
    draw_bird(picture, world_);
    draw_text(picture, {24, stage.y + 8}, "score " + decimal(world_.score), colour::bright);
    draw_centred(picture, {stage.centre().x, stage.y + 8}, "Space flaps. Try a stall.", colour::dim);
    if (!touched_) {
        picture.text({screen.width - 24, stage.y + 8}, "playing itself", colour::yellow, 1, 1);
    }
}

} // namespace playground
