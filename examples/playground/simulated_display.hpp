#ifndef PLAYGROUND_SIMULATED_DISPLAY_HPP
#define PLAYGROUND_SIMULATED_DISPLAY_HPP

#include "scene.hpp"

#include <evenstep/evenstep.hpp>

#include <chrono>
#include <cstdint>
#include <random>

namespace playground {

/// A display of any rate inside the real one, with the clock that a game on it reads.
class simulated_display {
public:
    /// As a rate: one frame for each of the host's.
    static constexpr int host_rate = 0;

    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the same noise in every run
    explicit simulated_display(int hertz = host_rate) : hertz_{hertz} {}

    /// Calls `run(frame, measured)` for each refresh up to `now`. The first call is a refresh.
    template <class Run>
    void run_until(duration now, const options& chosen, Run run) {
        if (hertz_ == host_rate || refreshes_ == 0 || now - next_refresh() > stall) {
            origin_ = now;
            refreshes_ = 0;
        }
        while (next_refresh() <= now + rounding) {
            const duration reading = next_refresh() + (chosen.jitter ? noise() : duration{0});
            const duration measured = plain_.lap(reading);
            const duration smoothed = smooth_.lap(reading);
            run(chosen.smoothing ? frame{smoothed, smooth_.timestamp(), chosen}
                                 : frame{measured, plain_.timestamp(), chosen},
                measured);
            ++refreshes_;
        }
    }

    void set_rate(int hertz) {
        hertz_ = hertz;
        refreshes_ = 0;
    }

    [[nodiscard]] int rate() const { return hertz_; }

private:
    /// After a longer gap, the refreshes in it are missed and not made up.
    static constexpr duration stall = std::chrono::milliseconds{200};
    static constexpr duration rounding = std::chrono::microseconds{1};

    [[nodiscard]] duration next_refresh() const {
        const auto hertz = static_cast<std::uint64_t>(hertz_ == host_rate ? 1 : hertz_);
        return origin_ + evenstep::from_counter(refreshes_, hertz);
    }

    /// Up to 3 ms, and always late.
    duration noise() { return std::chrono::microseconds{random_() % 3000}; }

    int hertz_;
    duration origin_{};
    std::uint64_t refreshes_ = 0; // since the origin
    std::minstd_rand random_;
    evenstep::frame_clock plain_;
    evenstep::smooth_clock smooth_;
};

} // namespace playground

#endif
