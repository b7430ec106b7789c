#ifndef PLAYGROUND_BRICKS_WORLD_HPP
#define PLAYGROUND_BRICKS_WORLD_HPP

#include "geometry.hpp"

#include <evenstep/evenstep.hpp>

#include <bitset>
#include <chrono>
#include <cstddef>
#include <vector>

namespace playground {

/// The rules of the brick breaker, in pixels and seconds.
struct bricks_world {
    static constexpr box field{0, 0, 720, 536};
    static constexpr std::size_t columns = 12;
    static constexpr std::size_t rows = 5;
    static constexpr float ball_radius = 7;
    static constexpr float serve_speed = 420;
    /// More than a brick's height in each step.
    static constexpr float top_speed = 1500;
    static constexpr float paddle_y = field.bottom() - 30;
    static constexpr evenstep::duration wide_time = std::chrono::seconds{10};

    static box brick(std::size_t index);
    [[nodiscard]] box paddle(float x) const;

    /// `steering` is from -1 to 1.
    void update(const evenstep::step& taken, float steering);
    /// How the game steers when it plays itself.
    [[nodiscard]] float own_steering() const;

    std::bitset<columns* rows> standing = std::bitset<columns * rows>{}.set();
    evenstep::interpolated<float> paddle_x{field.centre().x};
    evenstep::interpolated<vec2> ball{{field.centre().x, paddle_y - ball_radius}};
    vec2 direction{0.6F, -0.8F};
    float speed = serve_speed;
    std::vector<evenstep::interpolated<vec2>> power_ups;
    evenstep::countdown serve{std::chrono::milliseconds{500}};
    evenstep::countdown wide;
    int score = 0;
    int misses = 0;
    int returns = 0; ///< How often the paddle has sent the ball back up.

private:
    void move_ball(float dt);
    void bounce_off_walls(vec2& place);
    void bounce_off_bricks(vec2& place);
    void bounce_off_paddle(vec2& place);
    void move_power_ups(float dt);
    void start_serve();
};

} // namespace playground

#endif
