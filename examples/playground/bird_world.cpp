#include "bird_world.hpp"

#include <algorithm>
#include <cmath>

namespace playground {

void bird_world::update(const evenstep::step& taken, bool flap) {
    if (wreck.advance(taken.delta)) {
        *this = bird_world{};
        return;
    }
    waiting = waiting && !flap;
    if (waiting) {
        return;
    }
    if (flap && !crashed()) {
        bird.velocity = -flap_speed;
    }
    // At 60 Hz: velocity += gravity; velocity = min(velocity, top_fall_speed); position += velocity;
    bird = evenstep::per_frame(bird, 1, gravity, top_fall_speed, taken.scale);
    bird.position = std::clamp(bird.position, sky.y + radius, floor_y - radius);
    if (!crashed()) {
        scroll(taken);
        if (touches_anything()) {
            wreck.restart(std::chrono::milliseconds{1200});
        }
    }
}

bool bird_world::own_flap() const {
    const auto ahead = std::find_if(pipes.begin(), pipes.end(),
                                    [](pipe next) { return next.x + pipe::width > bird_x - radius; });
    const float target = ahead == pipes.end() ? sky.centre().y : ahead->gap_y;
    return waiting || (bird.position > target + 32 && bird.velocity > -2);
}

void bird_world::scroll(const evenstep::step& taken) {
    const float distance = scroll_speed * taken.scale;
    scrolled = std::fmod(scrolled + distance, sky.width);
    for (pipe& moving : pipes) {
        score += moving.x > bird_x && moving.x - distance <= bird_x ? 1 : 0;
        moving.x -= distance;
    }
    if (!pipes.empty() && pipes.front().x < -pipe::width) {
        pipes.erase(pipes.begin());
    }
    if (next_pipe.advance(taken.delta) > 0) {
        // The period ended within the step, and the pipe has moved since.
        const float frames_ago = 60 * evenstep::to_seconds<float>(next_pipe.period() - next_pipe.remaining());
        const float height = 100 * std::sin(2.4F * static_cast<float>(++pipes_made));
        pipes.push_back({sky.width - scroll_speed * frames_ago, sky.centre().y + height});
    }
}

bool bird_world::touches_anything() const {
    const auto hits = [this](pipe next) {
        return next.x < bird_x + radius && next.x + pipe::width > bird_x - radius &&
               std::abs(bird.position - next.gap_y) > pipe::gap / 2 - radius;
    };
    return bird.position >= floor_y - radius || std::any_of(pipes.begin(), pipes.end(), hits);
}

} // namespace playground
