#include "bricks_world.hpp"

#include <algorithm>
#include <cmath>

namespace playground {
namespace {

constexpr float paddle_speed = 800;
constexpr float speed_gain = 8; // for each brick
constexpr float power_up_speed = 180;
constexpr int bricks_per_power_up = 5;

box ball_box(vec2 place) {
    return box::around(place, 2 * bricks_world::ball_radius, 2 * bricks_world::ball_radius);
}

/// How far the ball must move along each axis to get out of `solid`. Both are above zero if it is inside.
vec2 penetration(vec2 ball, const box& solid) {
    const vec2 apart = ball - solid.centre();
    return {solid.width / 2 + bricks_world::ball_radius - std::abs(apart.x),
            solid.height / 2 + bricks_world::ball_radius - std::abs(apart.y)};
}

/// Sets the direction and does not flip it, so two hits in a row cannot cancel.
void push_out(float& position, float& direction, float depth, float side) {
    position += std::copysign(depth, side);
    direction = std::copysign(direction, side);
}

} // namespace

box bricks_world::brick(std::size_t index) {
    constexpr float width = field.width / columns;
    constexpr float height = 22;
    const std::size_t row = index / columns;
    return {field.x + width * static_cast<float>(index % columns),
            field.y + 70 + height * static_cast<float>(row), width, height};
}

box bricks_world::paddle(float x) const {
    const float width = wide.finished() ? 110 : 190;
    return {x - width / 2, paddle_y, width, 12};
}

void bricks_world::update(const evenstep::step& taken, float steering) {
    wide.advance(taken.delta);
    move_power_ups(taken.dt);
    const float reach = paddle(0).width / 2;
    paddle_x.push(std::clamp(paddle_x.current() + steering * paddle_speed * taken.dt, field.x + reach,
                             field.right() - reach));
    if (!serve.finished()) {
        serve.advance(taken.delta);
        ball.push({paddle_x.current(), paddle_y - ball_radius});
        return;
    }
    move_ball(taken.dt);
    if (standing.none()) {
        standing.set();
        start_serve();
    } else if (ball.current().y > field.bottom() + ball_radius) {
        ++misses;
        start_serve();
    }
}

float bricks_world::own_steering() const {
    const bool has_time =
        direction.y < 0 && !power_ups.empty() && power_ups.front().current().y > paddle_y - 120;
    const float aim = static_cast<float>(returns * 3 % 7 - 3) * 11; // another angle for each return
    const float target = has_time ? power_ups.front().current().x : ball.current().x + direction.x * 30 + aim;
    return std::clamp((target - paddle_x.current()) / 25, -1.0F, 1.0F);
}

void bricks_world::move_ball(float dt) {
    const float distance = speed * dt;
    const int moves = evenstep::substeps(distance, 0.49F * ball_radius);
    vec2 place = ball.current();
    for (int move = 0; move < moves; ++move) {
        place = place + direction * (distance / static_cast<float>(moves));
        bounce_off_bricks(place);
        bounce_off_paddle(place);
        bounce_off_walls(place);
    }
    ball.push(place);
}

void bricks_world::bounce_off_walls(vec2& place) {
    const box outline = ball_box(place);
    if (outline.x < field.x) {
        push_out(place.x, direction.x, field.x - outline.x, 1);
    } else if (outline.right() > field.right()) {
        push_out(place.x, direction.x, outline.right() - field.right(), -1);
    }
    if (outline.y < field.y) {
        push_out(place.y, direction.y, field.y - outline.y, 1);
    }
}

void bricks_world::bounce_off_bricks(vec2& place) {
    if (ball_box(place).y > brick(standing.size() - 1).bottom()) {
        return;
    }
    // At a seam the ball touches two bricks. The one that it overlaps most is hit.
    std::size_t hit = standing.size();
    vec2 depth;
    for (std::size_t i = 0; i < standing.size(); ++i) {
        const vec2 found = penetration(place, brick(i));
        if (standing[i] && found.x > 0 && found.x * found.y > depth.x * depth.y) {
            hit = i;
            depth = found;
        }
    }
    if (hit == standing.size()) {
        return;
    }
    const vec2 side = place - brick(hit).centre();
    if (depth.x < depth.y) {
        push_out(place.x, direction.x, depth.x, side.x);
    } else {
        push_out(place.y, direction.y, depth.y, side.y);
    }
    standing.reset(hit);
    speed = std::min(speed + speed_gain, top_speed);
    if (++score % bricks_per_power_up == 0) {
        power_ups.emplace_back(brick(hit).centre());
    }
}

void bricks_world::bounce_off_paddle(vec2& place) {
    const box bat = paddle(paddle_x.current());
    if (direction.y < 0 || !ball_box(place).overlaps(bat)) {
        return;
    }
    const float off_centre = (place.x - bat.centre().x) / (bat.width / 2 + ball_radius); // -1 to 1
    if (place.y > bat.y) {
        // The ball is level with the paddle, whose end knocks it aside.
        direction = {0.8F, 0.6F};
        push_out(place.x, direction.x, penetration(place, bat).x, off_centre);
        return;
    }
    // It never goes straight up, because it could then stay in one empty column for ever.
    const float sideways = std::copysign(0.1F, off_centre) + 0.75F * off_centre;
    direction = {sideways, -std::sqrt(1 - sideways * sideways)};
    ++returns;
}

void bricks_world::move_power_ups(float dt) {
    const box bat = paddle(paddle_x.current());
    for (auto falling = power_ups.begin(); falling != power_ups.end();) {
        falling->push(falling->current() + vec2{0, power_up_speed * dt});
        const bool caught = box::around(falling->current(), 36, 16).overlaps(bat);
        if (caught) {
            wide.restart(wide_time);
        }
        falling = caught || falling->current().y > field.bottom() ? power_ups.erase(falling) : falling + 1;
    }
}

void bricks_world::start_serve() {
    serve.restart();
    ball.teleport({paddle_x.current(), paddle_y - ball_radius});
    direction = {misses % 2 == 0 ? 0.6F : -0.6F, -0.8F};
    speed = serve_speed;
}

} // namespace playground
