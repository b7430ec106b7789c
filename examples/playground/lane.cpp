#include "lane.hpp"

#include <cmath>

namespace playground {
namespace {

constexpr vec2 take_off{3, 5};
constexpr vec2 gravity{0, -0.2F};
constexpr float flight_time = -2 * take_off.y / gravity.y;
constexpr float friction = 0.025F;

} // namespace

void lane::run_until(duration now, const options& chosen) {
    display_.run_until(now, chosen, [&](const frame& current, duration /*measured*/) {
        if (pictures_.empty()) {
            pictures_.emplace_back(); // the first frame shows the start
            return;
        }
        const auto run_frame = [&](auto& stepper) {
            for (const evenstep::step taken : stepper.advance(current.elapsed)) {
                update(taken);
            }
            return stepper.alpha();
        };
        const float between = std::visit(run_frame, stepper_);
        const float alpha = chosen.interpolation ? between : 1;
        pictures_.push_back({runner_.at(alpha), jumper_.at(alpha), block_.at(alpha)});
    });
}

duration lane::dropped() const {
    return std::visit([](const auto& stepper) { return stepper.dropped(); }, stepper_);
}

void lane::update(const evenstep::step& taken) {
    runner_.push(runner_.current() + runner_speed * taken.scale);

    // The part of a step that comes after a landing belongs to the next jump.
    jump_age_ = std::fmod(jump_age_ + taken.scale, flight_time);
    const float height =
        evenstep::accelerate(evenstep::body{0.0F, take_off.y}, gravity.y, jump_age_).position;
    jumper_.push({jumper_.current().x + take_off.x * taken.scale, height});

    const auto slid = evenstep::brake(evenstep::body{block_.current(), block_speed_}, friction, taken.scale);
    block_.push(slid.position);
    block_speed_ = slid.velocity;
}

} // namespace playground
