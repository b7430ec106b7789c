#ifndef PLAYGROUND_FRAME_HISTORY_HPP
#define PLAYGROUND_FRAME_HISTORY_HPP

#include <evenstep/evenstep.hpp>

#include <chrono>
#include <cstddef>
#include <deque>

namespace playground {

using evenstep::duration;

struct frame_record {
    duration measured{};  ///< The time since the frame before, as the clock read it.
    duration simulated{}; ///< The game time in the frame's steps.
    int steps = 0;
};

/// The last frames of a loop, oldest first.
class frame_history {
public:
    static constexpr std::size_t length = 120;

    void add_frame(duration measured) {
        records_.push_back({measured});
        if (records_.size() > length) {
            records_.pop_front();
        }
    }

    /// Adds the step to the newest frame.
    void add_step(const evenstep::step& taken) {
        if (!records_.empty()) {
            records_.back().simulated += taken.delta;
            ++records_.back().steps;
        }
    }

    [[nodiscard]] const std::deque<frame_record>& records() const { return records_; }

    /// The newest frame, and those before it that fit in a second with it. So the figures follow a change as
    /// quickly at any rate, and a stall leaves them with the next frame.
    [[nodiscard]] evenstep::frame_stats<length> last_second() const {
        evenstep::frame_stats<length> stats;
        duration age{};
        for (auto frame = records_.rbegin(); frame != records_.rend(); ++frame) {
            age += frame->measured;
            if (age > std::chrono::seconds{1} && stats.size() > 0) {
                break;
            }
            stats.add(frame->measured);
        }
        return stats;
    }

private:
    std::deque<frame_record> records_;
};

} // namespace playground

#endif
