// A client that draws another player from snapshots, which arrive late, unevenly, or not at all.

#include "simulation.hpp"

#include <evenstep/evenstep.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace {

using namespace std::chrono_literals;

struct snapshot {
    evenstep::duration server_time;
    double x;
};

constexpr evenstep::duration snapshot_period = 50ms;
/// How far the picture lies behind a snapshot that has just arrived. It covers the wait for the next one, two
/// lost ones in a row, and the jitter.
constexpr evenstep::duration delay = 3 * snapshot_period + 40ms;

class remote_player {
public:
    void on_snapshot(const snapshot& arrived, evenstep::duration now) {
        wanted_offset_ = evenstep::to_seconds(arrived.server_time - delay - now);
        if (positions_.size() == 0) {
            offset_ = wanted_offset_;
        }
        positions_.push(arrived.server_time, arrived.x);
    }

    /// Call it once in every frame.
    double x_to_draw(evenstep::duration now) {
        // The offset follows slowly, so jitter does not show, and the two clocks cannot drift apart.
        offset_ = evenstep::smooth(offset_, wanted_offset_, 0.5, evenstep::to_seconds(frames_.lap(now)));
        return positions_.at(now + evenstep::from_seconds(offset_));
    }

private:
    evenstep::history<double, 32> positions_;
    evenstep::frame_clock frames_;
    double offset_ = 0; // seconds from this computer's clock to the server time that is drawn
    double wanted_offset_ = 0;
};

void check(const simulation::display& screen) {
    constexpr double speed = 100;
    simulation::channel<snapshot> from_server{30ms, 40ms, 0.02};
    for (evenstep::duration time = 0s; time < 6min; time += snapshot_period) {
        // The server started an hour earlier, and its clock is slow by one part in 2000.
        from_server.send(time + time / 2000, {1h + time, speed * evenstep::to_seconds(time)});
    }

    remote_player other;
    evenstep::frame_clock frames;
    double x = 0;
    double worst_speed_error = 0;
    for (const auto now : screen.timestamps(5min)) {
        from_server.receive(now, [&](auto, const snapshot& arrived) { other.on_snapshot(arrived, now); });
        const double dt = evenstep::to_seconds(frames.lap(now));
        const double x_before = x;
        x = other.x_to_draw(now);
        if (now > 1s) {
            worst_speed_error = std::max(worst_speed_error, std::abs((x - x_before) / (speed * dt) - 1));
        }
    }
    std::printf("%s: the drawn speed is off by at most %.1f%%\n", screen.name().c_str(),
                100 * worst_speed_error);
    simulation::require(worst_speed_error < 0.1, "no frame stands still, and none jumps");
}

} // namespace

int main() {
    for (const auto& screen : simulation::displays()) {
        check(screen);
    }
}
