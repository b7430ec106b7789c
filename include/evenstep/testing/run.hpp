#ifndef EVENSTEP_TESTING_RUN_HPP
#define EVENSTEP_TESTING_RUN_HPP

#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "display.hpp"

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace evenstep::testing {

struct frame {
    duration now{};     ///< What the clock reads.
    duration elapsed{}; ///< Since the frame before, as frame_clock gives it: zero in the first.

    /// Whether `instant` came since the frame before. It is true in one frame, so it can script input.
    [[nodiscard]] constexpr bool contains(duration instant) const noexcept {
        return instant > now - elapsed && instant <= now;
    }
};

} // namespace evenstep::testing

namespace evenstep::detail {

struct watched_value {
    std::string name;
    double value = 0;
    bool exact = false; // an integer, which has no rounding error to allow for
};

/// One game on one display: its frames, and what it watched at each checkpoint.
class trace {
public:
    /// Values can be compared only at instants where every display has a frame. So the nearest frame moves
    /// onto each checkpoint, and the last onto `length`. A checkpoint inside a stall is left out.
    trace(const testing::display& screen, duration length, frequency checks) {
        std::vector<duration> stamps = screen.timestamps(length);
        while (stamps.size() > 2 && stamps[stamps.size() - 2] >= length) {
            stamps.pop_back();
        }
        stamps.resize(greater<std::size_t>(stamps.size(), 2));
        stamps.back() = length;

        cadence gaps = detail::periods_of(checks);
        std::size_t after = 1;
        for (duration instant = gaps.pop(); instant < length; instant += gaps.pop()) {
            while (stamps[after] < instant) {
                ++after;
            }
            const std::size_t nearest =
                instant - stamps[after - 1] < stamps[after] - instant ? after - 1 : after;
            const bool in_stall =
                stamps[after] - stamps[after - 1] > stall && magnitude(stamps[nearest] - instant) > tolerance;
            const bool fixed = nearest == 0 || nearest + 1 == stamps.size() || checked_.count(nearest) > 0;
            if (!in_stall && !fixed) {
                stamps[nearest] = instant;
                checked_[nearest] = instant;
            }
        }
        for (const duration now : stamps) {
            frames_.push_back({now, frames_.empty() ? zero_time : now - frames_.back().now});
        }
    }

    [[nodiscard]] const std::vector<testing::frame>& frames() const noexcept { return frames_; }

    void watch(watched_value seen) {
        for (watched_value& known : latest_) {
            if (known.name == seen.name) {
                known = std::move(seen);
                return;
            }
        }
        latest_.push_back(std::move(seen));
    }

    void end_frame(std::size_t place) {
        if (const auto found = checked_.find(place); found != checked_.end()) {
            checkpoints_[found->second] = latest_;
        }
    }

    void end_game() { checkpoints_[frames_.back().now] = latest_; }

    [[nodiscard]] const std::map<duration, std::vector<watched_value>>& checkpoints() const noexcept {
        return checkpoints_;
    }

private:
    static constexpr duration stall = std::chrono::milliseconds{100};

    std::vector<testing::frame> frames_;
    std::map<std::size_t, duration> checked_; // by the frame's place
    std::vector<watched_value> latest_;
    std::map<duration, std::vector<watched_value>> checkpoints_;
};

/// Tells the trace when the body of the loop has run.
struct frame_cursor {
    trace* source;
    std::size_t place;

    [[nodiscard]] frame_cursor begin() const noexcept { return *this; }
    [[nodiscard]] frame_cursor end() const noexcept { return {source, source->frames().size()}; }
    testing::frame operator*() const { return source->frames()[place]; }
    void operator++() { source->end_frame(place++); }
    bool operator!=(const frame_cursor& other) const noexcept { return place != other.place; }
};

} // namespace evenstep::detail

namespace evenstep::testing {

/// What compare() hands to the game on each display.
class run {
public:
    explicit run(detail::trace& trace) noexcept : trace_{&trace} {}

    /// For a range-based `for`. The first frame is at zero, and the last at the length of the comparison.
    [[nodiscard]] detail::frame_cursor frames() noexcept { return {trace_, 0}; }

    /// Notes a value that must be the same on every display. Call it in each frame or step, or once after the
    /// loop. An integer, `bool` or enum must be equal, whatever the tolerance.
    template <class T>
    void watch(std::string name, T value) {
        static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>,
                      "watch each member of a vector by itself");
        trace_->watch({std::move(name), static_cast<double>(value), !std::is_floating_point_v<T>});
    }

private:
    detail::trace* trace_;
};

} // namespace evenstep::testing

#endif
