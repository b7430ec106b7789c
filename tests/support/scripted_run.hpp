#ifndef EVENSTEP_TESTS_SUPPORT_SCRIPTED_RUN_HPP
#define EVENSTEP_TESTS_SUPPORT_SCRIPTED_RUN_HPP

// Ten scripted minutes on each stepper, through every part of the library but the limiter and the test kit.
// Include the library first, with its test kit for the random numbers.

#include <chrono>
#include <cstdint>
#include <type_traits>

namespace scripted {

using evenstep::duration;
using std::chrono::microseconds;
using std::chrono::milliseconds;

/// What run() gives on every platform. A change to it changes users' replays: see docs/determinism.md.
inline constexpr std::uint64_t pinned_hash = 0x48D2F144E1EF7E02U;

/// FNV-1a, over 64 bits at a time.
struct hasher {
    void add_bits(std::uint64_t bits) { hash = (hash ^ bits ^ (bits >> 32U)) * 0x100000001B3U; }
    void add(std::int64_t whole) { add_bits(static_cast<std::uint64_t>(whole)); }
    void add(duration time) { add(std::int64_t{time.count()}); }
    void add(bool flag) { add_bits(flag ? 1 : 0); }
    void add(double real) { add_bits(evenstep::detail::bit_copy<std::uint64_t>(real)); }
    void add(float real) { add(static_cast<double>(real)); }

    template <class... Values>
    void add_all(Values... values) {
        (add(values), ...);
    }

    std::uint64_t hash = 0xCBF29CE484222325U;
};

struct point {
    float x = 0;
    float y = 0;

    friend point operator+(point a, point b) { return {a.x + b.x, a.y + b.y}; }
    friend point operator-(point a, point b) { return {a.x - b.x, a.y - b.y}; }
    friend point operator*(point a, float factor) { return {a.x * factor, a.y * factor}; }
    friend float dot(point a, point b) { return a.x * b.x + a.y * b.y; }
};

struct world {
    void update(const evenstep::step& taken, hasher& out) {
        const evenstep::button_state fire = button.take();
        const point target_before = target;
        target = target * 0.99F + mouse.take();

        gun.advance(taken.delta);
        if (fire.down && gun.trigger()) {
            fuse.restart(milliseconds{700});
        }
        out.add_all(fuse.advance(taken.delta), spawner.advance(taken.delta));
        out.add_all(gun.progress(), fuse.progress());

        ship = fire.down ? evenstep::accelerate(ship, target - ship.position, 40, taken.dt)
                         : evenstep::brake(ship, 25, taken.dt);
        ship = evenstep::drag(ship, evenstep::rate_from_multiplier(0.98), taken.dt);
        camera = evenstep::follow(camera, target_before, target, evenstep::rate_from_fraction(0.2), taken.dt);
        drone = evenstep::move_towards(drone, ship.position, 0.3, taken.scale);
        heading = evenstep::smooth_angle(heading, target.x, evenstep::rate_from_half_life(0.1), taken.dt);
        zoom = evenstep::smooth(zoom, fire.presses, 3, taken.dt);
        for (const auto part : evenstep::subdivide<double>(taken.delta, milliseconds{7})) {
            needle = evenstep::spring(evenstep::accelerate(needle, -9.8, part.dt), target.y, 11, part.dt);
        }
        drawn.push(ship.position);
        out.add_all(taken.dt, taken.scale, taken.start, taken.index, ship.position.x, ship.velocity.y,
                    camera.x, drone.y, heading, zoom, needle.position,
                    std::int64_t{evenstep::substeps(ship.velocity.x, 0.5)});
    }

    evenstep::button_latch button;
    evenstep::motion_latch<point> mouse;
    evenstep::countdown fuse;
    evenstep::interval spawner{evenstep::frequency{7, 3}};
    evenstep::cooldown gun{milliseconds{130}};
    evenstep::body<point> ship;
    evenstep::body<double> needle;
    evenstep::interpolated<point> drawn;
    point target;
    point camera;
    point drone;
    float heading = 0;
    double zoom = 1;
};

/// Now and then pauses, resumes or changes the speed.
template <class Stepper>
void meddle(Stepper& stepper, evenstep::detail::random_numbers& random) {
    const std::int64_t chance = random.between(0, 999);
    if (chance == 0) {
        stepper.pause();
    } else if (chance < 30) {
        stepper.resume();
    }
    if constexpr (!std::is_same_v<Stepper, evenstep::frame_stepper>) {
        if (chance == 30) {
            stepper.set_speed(random.fraction() * 2);
        }
    }
}

template <class Stepper, class Clock>
void play(hasher& out) {
    evenstep::detail::random_numbers random{2026};
    Stepper stepper;
    Clock frames;
    evenstep::frame_stats<32> stats;
    evenstep::frame_gate gate;
    evenstep::event_queue<bool, 8> presses;
    world game;
    const auto apply = [&game](bool down) { game.button.set(down); };

    duration period = milliseconds{16};
    for (duration refresh{}; refresh < std::chrono::minutes{10}; refresh += period) {
        period = random.between(0, 499) == 0 ? microseconds{random.between(3000, 40'000)} : period;
        refresh += random.between(0, 999) == 0 ? milliseconds{random.between(0, 900)} : milliseconds{0};
        const duration now = refresh + microseconds{random.between(0, 1500)};
        const duration pressed = now - microseconds{random.between(0, 2999)};
        if (random.between(0, 19) == 0) {
            presses.push(pressed, random.fraction() < 0.5, apply);
        }
        game.mouse.add(
            {static_cast<float>(random.fraction() - 0.5), static_cast<float>(random.fraction() - 0.5)});
        meddle(stepper, random);

        const duration elapsed = frames.lap(now);
        const auto steps = stepper.advance(elapsed);
        presses.schedule(stepper, frames.timestamp());
        for (const auto taken : steps) {
            presses.deliver(taken, apply);
            game.update(taken, out);
        }
        stats.add(elapsed);
        out.add_all(elapsed, stepper.dropped(), game.drawn.at(stepper.alpha()).x, stats.fps(), gate.due(now));
    }
}

inline std::uint64_t run() {
    hasher out;
    play<evenstep::fixed_stepper, evenstep::frame_clock>(out);
    play<evenstep::fixed_stepper, evenstep::smooth_clock>(out);
    play<evenstep::scaled_stepper, evenstep::smooth_clock>(out);
    play<evenstep::delta_stepper, evenstep::frame_clock>(out);
    play<evenstep::frame_stepper, evenstep::frame_clock>(out);
    return out.hash;
}

} // namespace scripted

#endif
