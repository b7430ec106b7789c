#ifndef EVENSTEP_PLAY_EVENT_QUEUE_HPP
#define EVENSTEP_PLAY_EVENT_QUEUE_HPP

#include "../detail/numbers.hpp"
#include "../steppers/step.hpp"
#include "../time/duration.hpp"

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace evenstep {

/// Hands each timestamped event to the step in which it happened, so that the same presses make the same game
/// on every display. Every event is applied exactly once. In each frame:
///
///     queue.push(event_time, event, apply);               // for each new event
///     const auto steps = stepper.advance(frames.lap(now));
///     queue.schedule(stepper, frames.timestamp());
///     for (const auto step : steps) {
///         queue.deliver(step, apply);
///         world.update(step);
///     }
template <class Event, std::size_t Capacity = 256>
class event_queue {
    static_assert(Capacity > 0, "an event_queue needs room for an event");

public:
    /// `timestamp` is on the scale of those that the clock gets. If the queue is full, this gives false and
    /// calls `apply(event)` with the oldest event now, ahead of its step. So no release is ever lost.
    template <class Apply>
    constexpr bool push(duration timestamp, const Event& event, Apply&& apply) {
        std::size_t place = size_;
        while (place > scheduled_ && overtakes(timestamp, at(place - 1).timestamp)) {
            --place;
        }
        if (size_ < Capacity) {
            insert(place, {event, timestamp, 0});
            return true;
        }
        ++overflows_;
        if (place == 0) {
            apply(event);
        } else {
            const Event oldest = pop();
            insert(place - 1, {event, timestamp, 0});
            apply(oldest);
        }
        return false;
    }

    /// Finds the step of each event up to `now`, the clock's timestamp(). Call it after every advance(), also
    /// in a pause, and before the steps. An event in a pause goes to the step that the pause interrupted, and
    /// one in dropped time to the frame's first step.
    template <class Stepper>
    constexpr void schedule(const Stepper& stepper, duration now) noexcept {
        // set_index() or a change of rate may have renumbered the steps.
        const std::int64_t newest = stepper.step_at(detail::zero_time);
        for (std::size_t i = 0; i < scheduled_; ++i) {
            at(i).step_index = detail::lesser(at(i).step_index, newest);
        }
        for (; scheduled_ < size_ && !overtakes(now, at(scheduled_).timestamp); ++scheduled_) {
            entry& next = at(scheduled_);
            next.step_index = stepper.step_at(detail::span_between(next.timestamp, now));
            late_ += next.step_index < stepper.index() ? 1 : 0;
        }
    }

    /// Calls `apply(event)` for the events of this step, oldest first.
    template <class Real, class Apply>
    constexpr void deliver(const basic_step<Real>& current, Apply&& apply) {
        while (scheduled_ > 0 && at(0).step_index <= current.index) {
            const Event event = pop();
            apply(event);
        }
    }

    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

    /// How many events came after their step had run. Each went to the next step.
    [[nodiscard]] constexpr std::int64_t late() const noexcept { return late_; }

    /// How many events were applied early because the queue was full.
    [[nodiscard]] constexpr std::int64_t overflows() const noexcept { return overflows_; }

private:
    struct entry {
        Event event{};
        duration timestamp{};
        std::int64_t step_index = 0;
    };

    /// Whether `a` comes before `b`. Devices and clocks disagree by milliseconds. Over a second means that a
    /// clock has jumped, and then the order of arrival holds, so that a bad timestamp blocks nothing.
    static constexpr bool overtakes(duration a, duration b) noexcept {
        return a < b && detail::span_between(a, b) <= std::chrono::seconds{1};
    }

    constexpr entry& at(std::size_t place) noexcept { return entries_[(first_ + place) % Capacity]; }

    constexpr void insert(std::size_t place, const entry& added) {
        for (std::size_t i = size_++; i > place; --i) {
            at(i) = at(i - 1);
        }
        at(place) = added;
    }

    constexpr Event pop() {
        const Event oldest = at(0).event;
        first_ = (first_ + 1) % Capacity;
        --size_;
        scheduled_ -= scheduled_ > 0 ? 1 : 0;
        return oldest;
    }

    std::array<entry, Capacity> entries_{}; // a ring, oldest first
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    std::size_t scheduled_ = 0; // so many of the oldest have their step_index
    std::int64_t late_ = 0;
    std::int64_t overflows_ = 0;
};

} // namespace evenstep

#endif
