#ifndef EVENSTEP_TESTING_RUN_HPP
#define EVENSTEP_TESTING_RUN_HPP

#include "../any_number.hpp"
#include "../time/duration.hpp"
#include "detail/session.hpp"
#include "detail/watched_parts.hpp"
#include "frame.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace evenstep::testing {

/// A key is held from one real time to another.
struct press {
    duration from{};
    duration to{};
};

/// A key that run::key() has scripted. Each call tells about the frame that is running.
class scripted_key {
public:
    /// Whether the key is held during this frame. It never changes within a frame.
    [[nodiscard]] bool down() const {
        // A frame with no length, as a coarse clock gives, keeps the state of the frame before.
        const duration start =
            played_->current().now - detail::greater(played_->current().elapsed, duration{1});
        return any([start](press held) { return held.from <= start && start < held.to; });
    }

    /// Whether the key went down as this frame began.
    [[nodiscard]] bool pressed() const {
        return any([this](press held) { return frame_starts_at(held.from); });
    }

    /// Whether the key went up as this frame began.
    [[nodiscard]] bool released() const {
        return any([this](press held) { return frame_starts_at(held.to); });
    }

private:
    friend class run;

    scripted_key(const detail::session& played, std::vector<press> presses)
        : played_{&played}, presses_{std::move(presses)} {}

    template <class Test>
    [[nodiscard]] bool any(Test test) const {
        return std::any_of(presses_.begin(), presses_.end(), test);
    }

    [[nodiscard]] bool frame_starts_at(duration instant) const noexcept {
        const frame current = played_->current();
        return current.now > instant && current.now - current.elapsed == instant;
    }

    const detail::session* played_;
    std::vector<press> presses_;
};

/// The frames that run::frames() returns, for a range-based `for`.
class frame_range {
public:
    [[nodiscard]] frame_range begin() const {
        played_->start();
        return *this;
    }
    [[nodiscard]] frame_range end() const noexcept { return *this; }

    frame operator*() const noexcept { return played_->current(); }
    void operator++() noexcept { played_->next_frame(); }
    bool operator!=(const frame_range& /*end*/) const noexcept { return played_->has_frame(); }

private:
    friend class run;

    explicit frame_range(detail::session& played) noexcept : played_{&played} {}

    detail::session* played_;
};

/// What a comparison gives to the game on each display: its frames, its input, and a place for its values.
///
///     const auto right = run.key({{500ms, 1500ms}});
///     for (const auto frame : run.frames()) {
///         for (const auto step : stepper.advance(frame.elapsed)) {
///             x += right.down() ? 100 * step.dt : 0;
///         }
///         run.watch("x", x);
///     }
class run {
public:
    /// The first frame is at zero, and the last is at the length of the comparison.
    [[nodiscard]] frame_range frames() noexcept { return frame_range{*played_}; }

    /// Scripts a key. Call it before the loop. Every display then ends a frame where the key goes down or up,
    /// so the game gets the input at the same time on all of them.
    [[nodiscard]] scripted_key key(std::vector<press> presses) {
        for (press& held : presses) {
            played_->add_press(held.from, held.to);
        }
        return {*played_, std::move(presses)};
    }

    /// Records a value that must be the same on every display: a number, a `bool`, an enum, a duration, or a
    /// vector of those. Call it in each frame, in each step, or once after the loop.
    template <class T>
    void watch(std::string name, T value) {
        record(std::move(name), value, detail::watch_kind::every_frame, std::nullopt);
    }

    /// The same, for a value that may be off by `tolerance` in its own unit. That applies to each axis of a
    /// vector.
    template <class T>
    void watch(std::string name, T value, any_number tolerance) {
        static_assert(!detail::compiles<T, detail::watched_time>,
                      "the tolerance of a duration is a duration");
        record(std::move(name), value, detail::watch_kind::every_frame, tolerance);
    }

    template <class Rep, class Period>
    void watch(std::string name, std::chrono::duration<Rep, Period> value, duration tolerance) {
        record(std::move(name), value, detail::watch_kind::every_frame, tolerance.count());
    }

    /// Compares only the highest value of the whole run, such as the height of a jump. A frame seldom falls
    /// exactly on the peak, so it needs a `tolerance`.
    template <class T>
    void watch_peak(std::string name, T value, any_number tolerance) {
        static_assert(std::is_arithmetic_v<T>, "a peak is a number");
        record(std::move(name), value, detail::watch_kind::peak, tolerance);
    }

    /// Compares the time at which `happened` is first true. Displays may differ by a frame and a step.
    void watch_event(std::string name, bool happened) {
        record(std::move(name), happened, detail::watch_kind::event, std::nullopt);
    }

    /// The same, where displays may differ by `tolerance`.
    void watch_event(std::string name, bool happened, duration tolerance) {
        record(std::move(name), happened, detail::watch_kind::event, tolerance.count());
    }

private:
    friend struct detail::player;

    explicit run(detail::session& played) noexcept : played_{&played} {}

    template <class T>
    void record(std::string name, const T& value, detail::watch_kind kind,
                std::optional<any_number> tolerance) {
        if (tolerance && !tolerance->within(0, any_number::limit)) {
            return played_->watched().refuse("The tolerance of \"" + name + "\" must be zero or more.");
        }
        detail::watch_call call{
            kind, {}, tolerance ? std::optional{tolerance->value()} : std::nullopt, std::move(name)};
        detail::each_part(call.owner, value,
                          [&](const std::string& part, detail::exact_number number, detail::value_kind type) {
                              call.type = kind == detail::watch_kind::event ? detail::value_kind::time : type;
                              played_->record(part, number, call);
                          });
    }

    detail::session* played_;
};

} // namespace evenstep::testing

#endif
