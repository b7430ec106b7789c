#ifndef PLAYGROUND_BIRD_WORLD_HPP
#define PLAYGROUND_BIRD_WORLD_HPP

#include "geometry.hpp"

#include <evenstep/evenstep.hpp>

#include <chrono>
#include <vector>

namespace playground {

struct pipe {
    static constexpr float width = 80;
    static constexpr float gap = 170;

    float x = 0;     ///< Of the left side.
    float gap_y = 0; ///< Of the gap's middle.
};

/// The rules of the flyer, in pixels and 60 Hz frames.
struct bird_world {
    static constexpr box sky{0, 0, 1280, 544};
    static constexpr float bird_x = 320;
    static constexpr float radius = 16;
    static constexpr float floor_y = sky.bottom() - 36;
    static constexpr float gravity = 0.4F;
    static constexpr float flap_speed = 8;
    static constexpr float top_fall_speed = 11;
    static constexpr float scroll_speed = 4;

    void update(const evenstep::step& taken, bool flap);
    /// Whether the game flaps when it plays itself.
    [[nodiscard]] bool own_flap() const;
    [[nodiscard]] bool crashed() const { return !wreck.finished(); }

    evenstep::body<float> bird{sky.centre().y, 0};
    std::vector<pipe> pipes{{sky.width - 360, sky.centre().y}, {sky.width, sky.centre().y - 80}};
    evenstep::interval next_pipe{std::chrono::milliseconds{1500}};
    evenstep::countdown wreck;
    bool waiting = true; ///< Nothing moves until the first flap.
    float scrolled = 0;
    int pipes_made = 0;
    int score = 0;

private:
    void scroll(const evenstep::step& taken);
    [[nodiscard]] bool touches_anything() const;
};

} // namespace playground

#endif
