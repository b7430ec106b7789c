#ifndef EVENSTEP_TESTS_SUPPORT_PLAY_HPP
#define EVENSTEP_TESTS_SUPPORT_PLAY_HPP

#include "support/test.hpp"

/// Runs the enclosing test at each of the four rates.
#define EACH_RATE GENERATE(30, 60, 90, 120)

using step_counts = std::vector<int>;

inline display steady(int hertz) {
    return display{frequency{hertz}};
}

/// The frame times of `length` on `screen`, without the first lap's zero.
inline std::vector<duration> laps(const display& screen, duration length) {
    frame_clock frames;
    std::vector<duration> found;
    for (const duration now : screen.timestamps(length)) {
        found.push_back(frames.lap(now));
    }
    found.erase(found.begin());
    return found;
}

/// Runs one frame, and gives the number of its steps.
template <class Stepper>
constexpr int steps_in(Stepper& stepper, duration elapsed) {
    int count = 0;
    for ([[maybe_unused]] const auto taken : stepper.advance(elapsed)) {
        ++count;
    }
    return count;
}

template <class Stepper>
step_counts steps_in_each(Stepper& stepper, const std::vector<duration>& frames) {
    step_counts counts;
    counts.reserve(frames.size());
    for (const duration elapsed : frames) {
        counts.push_back(steps_in(stepper, elapsed));
    }
    return counts;
}

/// Calls `update(step)` for every step of `length` on `screen`.
template <class Stepper, class Update>
void play(Stepper& stepper, const display& screen, duration length, Update update) {
    for (const duration elapsed : laps(screen, length)) {
        for (const auto taken : stepper.advance(elapsed)) {
            update(taken);
        }
    }
}

template <class Stepper>
void play(Stepper& stepper, const display& screen, duration length) {
    play(stepper, screen, length, [](const auto&) {});
}

/// Whether two steppers have the same totals, and go on to give the same steps through a stall.
template <class Stepper>
bool behave_alike(Stepper a, Stepper b) {
    const auto future_of = [](Stepper& stepper) {
        std::vector<std::int64_t> seen{stepper.pending().count(), stepper.dropped().count()};
        play(stepper, steady(500).with_stall(100ms, 2s), 2200ms, [&](const auto& taken) {
            seen.insert(seen.end(), {taken.index, taken.start.count(), taken.delta.count(),
                                     static_cast<std::int64_t>(1000 * taken.scale)});
        });
        return seen;
    };
    return future_of(a) == future_of(b);
}

/// Calls `update(step)` once for each frame of `length` at `hertz`, in double precision.
template <class Update>
void each_frame(int hertz, duration length, Update update) {
    basic_delta_stepper<double> stepper;
    play(stepper, steady(hertz), length, update);
}

/// `total` cut at random into 1 to 40 parts, of sizes from even to wildly uneven.
inline std::vector<double> random_cuts(random_numbers& random, double total) {
    std::vector<double> parts;
    for (std::int64_t cuts = random.between(0, 39); cuts > 0; --cuts) {
        const double share = random.fraction();
        parts.push_back(total * share * share * share * share);
        total -= parts.back();
    }
    parts.push_back(total);
    return parts;
}

#endif
