#ifndef EVENSTEP_TESTING_DETAIL_TIMING_RULES_HPP
#define EVENSTEP_TESTING_DETAIL_TIMING_RULES_HPP

#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "trace.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace evenstep::detail {

/// How far apart in time two displays may see the same change: a frame and a step.
struct timing_rules {
    duration game_step;

    /// The step at `time`. On a variable stepper it is as long as the frame, up to the default clamp.
    [[nodiscard]] duration step_at(duration time, const trace& a, const trace& b) const {
        const duration longer_frame = greater(frame_at(time, a), frame_at(time, b));
        return greater(game_step, lesser<duration>(longer_frame, std::chrono::milliseconds{50})) + tolerance;
    }

    /// Whether `late` saw at `moment` what `early` can have seen at `time`. The change came at some time
    /// within late's frame, so only the time before that frame counts against it.
    [[nodiscard]] bool is_soon_enough(duration time, const trace& early, const trace& late,
                                      std::size_t moment) const {
        return moment == 0 || late.times[moment - 1] - time <= step_at(time, early, late);
    }

private:
    /// The longer of the frames on both sides of `time`, or the frame that holds it.
    static duration frame_at(duration time, const trace& game) {
        const auto frame_ending = [&game](auto end) {
            return end == game.times.begin() || end == game.times.end() ? zero_time : end[0] - end[-1];
        };
        const auto [at_or_after, after] = std::equal_range(game.times.begin(), game.times.end(), time);
        return greater(frame_ending(at_or_after), frame_ending(after));
    }
};

} // namespace evenstep::detail

#endif
