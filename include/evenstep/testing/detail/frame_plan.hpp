#ifndef EVENSTEP_TESTING_DETAIL_FRAME_PLAN_HPP
#define EVENSTEP_TESTING_DETAIL_FRAME_PLAN_HPP

#include "../../time/duration.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

// Ends a frame at each instant that must be the same on every display: a key's press or release, the two ends
// of a stall, and the end of the run. Every other frame stays as the display made it.
namespace evenstep::detail {

/// What the frame that starts at an instant is there for. If two instants fall together, the last kind wins.
enum class instant_kind { plain, key, stall };

// The shortest and the longest step of a default scaled_stepper, with the tolerance. No other default stepper
// is as easily disturbed by a cut: it gives no step for a shorter frame, and drops time from a longer one.
inline constexpr duration shortest_safe_frame{4'166'667};
inline constexpr duration longest_safe_frame = duration{33'333'333} + tolerance;

inline bool is_too_short(duration span) noexcept {
    return span + tolerance < shortest_safe_frame;
}

/// The frame that sees a key change gets a step, unless the display's own frames are too short for one.
inline void lengthen_first_frame(std::vector<duration>& ends) {
    if (ends.size() < 3 || !is_too_short(ends[1] - ends[0]) || is_too_short(ends[2] - ends[1])) {
        return;
    }
    ends[1] = ends[0] + shortest_safe_frame;
    if (is_too_short(ends[2] - ends[1])) {
        ends.erase(ends.begin() + 1);
    }
}

/// Leaves no time waiting for a step at the last instant, unless the instants are too close for that.
/// `stepped` is the time up to which steps have run before.
inline void lengthen_last_frame(std::vector<duration>& ends, duration stepped) {
    for (const duration end : ends) {
        stepped = is_too_short(end - stepped) ? stepped : end;
    }
    const duration last = ends.back();
    if (stepped == last) {
        return;
    }
    while (ends.size() > 1 && is_too_short(last - ends.back())) {
        ends.pop_back();
    }
    if (!is_too_short(last - shortest_safe_frame - ends.back())) {
        ends.push_back(last - shortest_safe_frame);
    }
    ends.push_back(last);
}

/// Whether the time of a frame with no step would push the next frame over the longest step.
inline bool overfills(duration start, duration middle, duration end) noexcept {
    return is_too_short(middle - start) && end - start > longest_safe_frame &&
           end - middle <= longest_safe_frame;
}

/// The timestamps of a run. `readings` are the display's, and start at zero. `instants` start at zero too,
/// and the last of them is the end of the run.
inline std::vector<duration> cut_frames(const std::vector<duration>& readings,
                                        const std::map<duration, instant_kind>& instants) {
    std::vector<duration> stamps{zero_time};
    duration stepped{};
    auto reading = readings.begin() + 1;
    for (auto from = instants.begin(), to = std::next(from); to != instants.end(); from = to++) {
        const auto beyond = std::lower_bound(reading, readings.end(), to->first);
        std::vector<duration> ends{from->first};
        ends.insert(ends.end(), reading, beyond);
        ends.push_back(to->first);
        reading = beyond != readings.end() && *beyond == to->first ? beyond + 1 : beyond;

        if (from->second == instant_kind::key) {
            lengthen_first_frame(ends);
        }
        lengthen_last_frame(ends, stepped);

        // A short frame can start at this instant, or can lie between the last instant and this one.
        const bool after_short_frame = overfills(stepped, ends[0], ends[1]);
        if (from->second != instant_kind::stall &&
            (after_short_frame || (ends.size() > 2 && overfills(ends[0], ends[1], ends[2])))) {
            const auto full = ends.begin() + (after_short_frame ? 1 : 2);
            ends.insert(full, *full - longest_safe_frame / 2);
        }
        stamps.insert(stamps.end(), ends.begin() + 1, ends.end());
        stepped = is_too_short(to->first - stepped) ? stepped : to->first;
    }
    return stamps;
}

} // namespace evenstep::detail

#endif
