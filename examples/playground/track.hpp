#ifndef PLAYGROUND_TRACK_HPP
#define PLAYGROUND_TRACK_HPP

#include "geometry.hpp"

#include <algorithm>
#include <cmath>

/// Two straights and two half circles, driven clockwise from the middle of the upper straight. Pixels.
namespace playground::track {

inline constexpr box grounds{0, 0, 1280, 560};
inline constexpr vec2 centre = grounds.centre();
inline constexpr float half_straight = 350;
inline constexpr float radius = 205;
inline constexpr float half_width = 54;
/// No car can enter the island in the middle, so no short cut is quicker than the road.
inline constexpr float island_radius = 116;
inline constexpr float lap = 4 * half_straight + 2 * pi * radius;

/// From the nearest point of the line between the two bends' centres.
inline vec2 outwards(vec2 place) {
    const vec2 offset = place - centre;
    return offset - vec2{std::clamp(offset.x, -half_straight, half_straight), 0};
}

/// How far `place` lies outside the middle of the road; below zero inside.
inline float offset_of(vec2 place) {
    return std::sqrt(dot(outwards(place), outwards(place))) - radius;
}

/// The nearest point to `place` that a car can reach.
inline vec2 within_bounds(vec2 place) {
    const float from_middle = offset_of(place) + radius;
    if (from_middle < island_radius) {
        return place + outwards(place) * (island_radius / from_middle - 1);
    }
    return {std::clamp(place.x, grounds.x, grounds.right()),
            std::clamp(place.y, grounds.y, grounds.bottom())};
}

/// How far round the lap `place` is, from 0 to `lap`.
inline float distance_of(vec2 place) {
    const bool second_half = place.x < centre.x;
    const vec2 mirrored = second_half ? centre * 2 - place : place;
    const float x = mirrored.x - centre.x;
    const vec2 out = outwards(mirrored);
    float distance = out.y < 0 ? x : lap / 2 - x;
    if (x > half_straight) {
        distance = half_straight + radius * std::atan2(out.x, -out.y);
    }
    return distance + (second_half ? lap / 2 : 0);
}

} // namespace playground::track

#endif
