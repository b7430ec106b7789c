// A rhythm game's clock. The sound device tells the song's position only in blocks, and its clock drifts.
// This clock moves evenly in every frame, and stays with the song.

#include "simulation.hpp"

#include <evenstep/evenstep.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace {

using namespace std::chrono_literals;

constexpr double block_seconds = 1024.0 / 48'000;

/// The song's time in this frame, in seconds. Call it only while the song plays.
double next_song_time(double song_time, double reported_position, double dt) {
    const double position = reported_position + block_seconds / 2; // a report is half a block old on average
    if (std::abs(position - (song_time + dt)) > 0.1) {
        return position; // the song was moved, or the sound device stalled
    }
    return evenstep::smooth(song_time + dt, position, 1, dt);
}

void check(const simulation::display& screen) {
    evenstep::frame_clock frames;
    double song_time = 0;
    double worst_gap = 0;
    double worst_error = 0; // of a frame's move, as a fraction of the frame
    for (const auto now : screen.with_stall(1min, 500ms).timestamps(5min)) {
        // The device is fast by 100 parts in a million. After two minutes, the player skips 30 s.
        const double true_position = evenstep::to_seconds(now) * 1.0001 + (now > 2min ? 30 : 0);
        const double reported_position = std::floor(true_position / block_seconds) * block_seconds;
        const double dt = evenstep::to_seconds(frames.lap(now));
        const double before = song_time;
        song_time = next_song_time(song_time, reported_position, dt);

        const bool just_skipped = now > 2min && now < 2min + 3s;
        const bool just_stalled = now > 1min && now < 1min + 3s;
        if (now > 3s && !just_skipped) {
            worst_error = std::max(worst_error, std::abs((song_time - before) / dt - 1));
            worst_gap = std::max(worst_gap, just_stalled ? 0 : std::abs(song_time - true_position));
        }
    }
    std::printf("%s: a frame's move is off by at most %.2f%%, and the time by %.2f ms\n",
                screen.name().c_str(), 100 * worst_error, 1000 * worst_gap);
    simulation::require(worst_error < 0.02, "every frame moves by its own length, to within 2%");
    simulation::require(worst_gap < 0.002, "the clock stays within 2 ms of the song");
}

} // namespace

int main() {
    for (const auto& screen : simulation::displays()) {
        check(screen);
    }
}
