#ifndef EVENSTEP_TESTING_DETAIL_SCRIPT_HPP
#define EVENSTEP_TESTING_DETAIL_SCRIPT_HPP

#include "../../time/duration.hpp"
#include "../../time/frequency.hpp"
#include "../display.hpp"
#include "frame_plan.hpp"

#include <map>
#include <optional>
#include <vector>

namespace evenstep::detail {

/// The frames of one game on one display, and the instants at which its keys change.
class script {
public:
    /// With an `original_rate`, keys change and the run ends only where a frame of that rate starts.
    script(const testing::display& screen, duration length, std::optional<frequency> original_rate)
        : original_rate_{original_rate} {
        length = original_rate ? greater(usable_instant(length), original_rate->period()) : length;
        played_ = screen.play(length, true);
        // The end of the run takes the place of the last reading, which a noisy clock can give a little
        // early.
        if (played_.readings.size() > 1) {
            played_.readings.pop_back();
        }
        instants_ = {{zero_time, instant_kind::plain}, {length, instant_kind::plain}};
        for (const auto& [start, end] : played_.stalls) {
            mark(start, instant_kind::stall);
            mark(end, instant_kind::plain);
        }
    }

    /// No run of `length` on `screen` has more frames of its own than this.
    [[nodiscard]] static double most_frames(const testing::display& screen, duration length) {
        return to_seconds(length) * screen.highest_rate();
    }

    [[nodiscard]] duration length() const { return instants_.rbegin()->first; }

    /// Moves a press to where every display can have it, and ends a frame at both of its instants.
    void add_press(duration& from, duration& to) {
        const duration span = lesser(to, length()) - from;
        from = usable_instant(from);
        to = usable_instant(lesser(to, length()));
        if (to <= from) { // it lay within one stall, or within one frame of the original
            to = usable_instant(
                from + (original_rate_ ? greater(span, original_rate_->period() + tolerance) : span));
        }
        mark(from, instant_kind::key);
        mark(to, instant_kind::key);
    }

    [[nodiscard]] std::vector<duration> timestamps() const { return cut_frames(played_.readings, instants_); }

    /// For the original, whose keys change at its own frames anyway.
    [[nodiscard]] std::vector<duration> uncut_timestamps() const {
        std::vector<duration> stamps = played_.readings;
        stamps.push_back(length());
        return stamps;
    }

private:
    [[nodiscard]] duration usable_instant(duration instant) const {
        if (original_rate_) {
            const cadence periods = periods_of(*original_rate_);
            instant = periods.span(periods.count_within(instant + tolerance));
        }
        for (const auto& [start, end] : played_.stalls) {
            instant = instant > start && instant < end ? end : instant;
        }
        return instant;
    }

    void mark(duration instant, instant_kind kind) {
        if (instant < length()) {
            instant_kind& marked = instants_[instant];
            marked = greater(marked, kind);
        }
    }

    testing::display::playback played_;
    std::map<duration, instant_kind> instants_;
    std::optional<frequency> original_rate_;
};

} // namespace evenstep::detail

#endif
