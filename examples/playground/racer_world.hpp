#ifndef PLAYGROUND_RACER_WORLD_HPP
#define PLAYGROUND_RACER_WORLD_HPP

#include "geometry.hpp"

#include <evenstep/evenstep.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>

namespace playground {

/// In pixels, radians and seconds.
struct car {
    static constexpr float steering_rate = 10;
    static constexpr float turn_speed = 3.2F; ///< At full lock.

    /// `wheel` is from -1 to 1, and the steering follows it smoothly.
    void drive(float wheel, float dt);
    /// The wheel that holds it on its line.
    [[nodiscard]] float own_wheel() const;
    [[nodiscard]] bool racing() const { return !finish_time && !out_time; }

    vec2 position;
    float top_speed = 0;
    float line = 0;     ///< Its favourite offset from the middle of the road.
    float progress = 0; ///< Along the track, from the start line.
    float heading = 0;
    float steering = 0;
    float speed = 0;
    std::optional<double> finish_time{};
    std::optional<double> out_time{}; ///< When it was eliminated.
};

/// The rules of the race. The player has the first car, and starts last.
struct racer_world {
    static constexpr int laps = 3;
    static constexpr evenstep::duration longest_in_last_place = std::chrono::seconds{8};

    racer_world();

    /// With no `wheel`, the player's car drives itself.
    void update(const evenstep::step& taken, std::optional<float> wheel);
    [[nodiscard]] const car& player() const { return cars.front(); }
    /// The cars as they will end the race. It runs a copy on to the end.
    [[nodiscard]] std::array<car, 5> outcome() const;

    std::array<car, 5> cars;
    evenstep::countdown start{std::chrono::seconds{3}};
    evenstep::countdown elimination{longest_in_last_place};
    std::size_t last_place = 0;
    evenstep::duration race_time{};

private:
    void race(const evenstep::step& taken, std::optional<float> wheel);
    void judge_last_place(const evenstep::step& taken);
};

} // namespace playground

#endif
