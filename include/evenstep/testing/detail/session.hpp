#ifndef EVENSTEP_TESTING_DETAIL_SESSION_HPP
#define EVENSTEP_TESTING_DETAIL_SESSION_HPP

#include "../../time/duration.hpp"
#include "../frame.hpp"
#include "script.hpp"
#include "trace.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace evenstep::detail {

struct player;

/// One game while it is played: it hands out the frames, and fills the trace.
class session {
public:
    /// An original runs its update once in each frame, so it does not get the first frame, which has no
    /// length.
    session(script frames_to_play, std::string display, std::size_t most_values, bool is_original)
        : script_{std::move(frames_to_play)}, trace_{std::move(display)}, most_values_{most_values},
          is_original_{is_original} {}

    [[nodiscard]] trace& watched() noexcept { return trace_; }

    /// Moves the press to the instants at which the game will see it.
    void add_press(duration& from, duration& to) {
        if (!stamps_.empty()) {
            trace_.refuse("Call run.key() before the loop over run.frames().");
        } else if (from < zero_time || from >= script_.length() || to <= from) {
            trace_.refuse(
                "A press must start from 0 up to the length of the run, and must end after it starts.");
        } else {
            script_.add_press(from, to);
        }
    }

    void record(std::string name, exact_number value, const watch_call& call) {
        if (!trace_.error.empty()) {
            return;
        }
        const std::size_t known = trace_.values.size();
        trace_.record(std::move(name), value, call);
        const bool in_each_frame = call.kind == watch_kind::every_frame && !trace_.finished;
        if (in_each_frame && trace_.values.size() > known && ++values_ > most_values_) {
            trace_.refuse(
                "The run is too large: frames times watched values may be at most 40 million on each "
                "display. Watch fewer values, or make length shorter.");
        }
    }

    void start() {
        if (stamps_.empty()) {
            stamps_ = is_original_ ? script_.uncut_timestamps() : script_.timestamps();
            trace_.times = stamps_;
            trace_.times.erase(std::unique(trace_.times.begin(), trace_.times.end()), trace_.times.end());
        }
        index_ = 0;
        trace_.moment = 0;
        trace_.finished = false;
        if (is_original_) {
            next_frame();
        }
    }

    [[nodiscard]] bool has_frame() const noexcept { return !trace_.finished && trace_.error.empty(); }

    /// Before the loop it is the first frame, and after the loop it is the last.
    [[nodiscard]] testing::frame current() const noexcept {
        return index_ == 0 ? testing::frame{}
                           : testing::frame{stamps_[index_], stamps_[index_] - stamps_[index_ - 1]};
    }

    void next_frame() noexcept {
        if (index_ + 1 == stamps_.size()) {
            trace_.finished = true;
        } else {
            ++index_;
            trace_.moment += stamps_[index_] > stamps_[index_ - 1] ? 1U : 0U;
        }
    }

    /// What a game with no loop has watched counts as the result of the whole run.
    [[nodiscard]] trace end() && {
        if (stamps_.empty()) {
            trace_.times = {script_.length()};
        }
        return std::move(trace_);
    }

private:
    script script_;
    trace trace_;
    std::vector<duration> stamps_; // empty until the loop starts
    std::size_t index_ = 0;
    std::size_t values_ = 0; // those that take room in each frame
    std::size_t most_values_;
    bool is_original_;
};

} // namespace evenstep::detail

#endif
