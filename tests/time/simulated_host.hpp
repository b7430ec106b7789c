#ifndef EVENSTEP_TESTS_TIME_SIMULATED_HOST_HPP
#define EVENSTEP_TESTS_TIME_SIMULATED_HOST_HPP

#include "support/play.hpp"

namespace clock_tests {

/// The true length of a frame, its length as the host's clock read it, and the lap that it got. In ms.
struct frame_record {
    double shown = 0;
    double read = 0;
    double lap = 0;
};

/// Shows frames of known lengths, and feeds faulty readings of them to a clock. All times are milliseconds.
template <class Clock>
struct simulated_host {
    explicit simulated_host(Clock clock = Clock{}, std::uint64_t seed = 1) : frames{clock}, random{seed} {
        frames.lap(0s);
    }

    /// Shows a frame, whose end is read `lateness` too late.
    duration show(double length, double lateness = 0) {
        now += length;
        const double exact = now + lateness + noise * (random.fraction() + random.fraction() - 1);
        const double reading = tick > 0 ? std::floor(exact / tick) * tick : exact;
        const duration lap = frames.lap(from_milliseconds(reading));
        records.push_back({length, reading - last_reading, to_seconds(lap) * 1000});
        last_reading = reading;
        return lap;
    }

    /// Calls `show_frame(number)` until `seconds` have passed.
    template <class ShowFrame>
    void repeat_for(double seconds, ShowFrame show_frame) {
        const double end = now + seconds * 1000;
        for (int frame = 0; now < end; ++frame) {
            show_frame(frame);
        }
    }

    void show_evenly(double seconds, double hertz) {
        repeat_for(seconds, [&](int) { show(1000 / hertz); });
    }

    /// The mean error of the laps that are in `records`.
    [[nodiscard]] double judder() const { return mean_error(&frame_record::lap); }
    [[nodiscard]] double unfiltered_judder() const { return mean_error(&frame_record::read); }

    [[nodiscard]] double mean_error(double frame_record::*length) const {
        double total = 0;
        for (const frame_record& frame : records) {
            total += std::abs(frame.*length - frame.shown);
        }
        return total / static_cast<double>(records.size());
    }

    /// Two seconds to settle, and then `seconds` to be judged. Gives the judder over that of the readings.
    /// 0.05 ms cannot be seen, and is added to both.
    template <class ShowFrame>
    double judder_ratio(double seconds, ShowFrame show_frame) {
        const double settled = now + 2000;
        repeat_for(2 + seconds, [&](int frame) {
            if (now < settled) {
                records.clear();
            }
            show_frame(frame);
        });
        return (judder() + 0.05) / (unfiltered_judder() + 0.05);
    }

    Clock frames;
    random_numbers random;
    double noise = 0; // the most that a reading is off, either way; the standard deviation is 0.41 of it
    double tick = 0;
    double now = 0;
    double last_reading = 0;
    std::vector<frame_record> records;
};

/// The refreshes of frame number `frame`, in a game that is capped at `fps`.
inline double capped_refreshes(int frame, double fps, double hertz) {
    return std::ceil((frame + 1) * hertz / fps) - std::ceil(frame * hertz / fps);
}

inline vsync_clock told(int hertz, double max_skew = 0, frequency step_rate = frequency{60}) {
    return vsync_clock{vsync_config{frequency{hertz}, step_rate, max_skew}};
}

} // namespace clock_tests

#endif
