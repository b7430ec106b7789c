#ifndef EVENSTEP_TESTS_DOCS_SURROUNDINGS_HPP
#define EVENSTEP_TESTS_DOCS_SURROUNDINGS_HPP

// What the manual's code takes for granted. It is only compiled, so nothing here is defined.

#include <cstdint>

struct game {
    void update(float dt, bool fire = false);
    void draw(float alpha);
    void drop_shield();
    void spawn(std::int64_t count);
    void fire();
    void jump();
    [[nodiscard]] std::uint64_t hash() const;
};

extern game world;

#ifdef FUNCTION_BODY
#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>
#include <evenstep/testing.hpp>

#include <cstdio>

using namespace std::chrono_literals;

extern evenstep::frame_clock frames;
extern evenstep::fixed_stepper stepper;
extern evenstep::step step;
extern evenstep::countdown fuse;
extern evenstep::duration now, event_time;
extern float x, y, zoom, heading, camera, target, target_before, speed, radius;
extern bool fire_held, running;
#endif

#endif
