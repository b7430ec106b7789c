#ifndef EVENSTEP_PLAY_EVENT_QUEUE_HPP
#define EVENSTEP_PLAY_EVENT_QUEUE_HPP

#include "../detail/numbers.hpp"
#include "../steppers/fixed_stepper.hpp"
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
///
/// An `Event` must be copyable, and must have a default constructor.
template <class Event, std::size_t Capacity = 256>
class event_queue {
    static_assert(Capacity > 0, "an event_queue needs room for an event");

public:
    /// `timestamp` must come from the same source as the clock's. If the queue is full, this returns false
    /// and calls `apply(event)` with the oldest event now, ahead of its step. So no key's release is ever
    /// lost.
    template <class Apply>
    constexpr bool push(duration timestamp, const Event& event, Apply&& apply) {
        std::size_t position = size_;
        while (position > scheduled_ && overtakes(timestamp, at(position - 1).timestamp)) {
            --position;
            stamps_went_back_ = stamps_went_back_ || (timestamp < now_ && now_ < at(position).timestamp);
        }
        const entry added{event, timestamp, arrivals_++, 0};
        if (size_ < Capacity) {
            insert(position, added);
            return true;
        }
        ++overflows_;
        if (position == 0) {
            apply(event);
        } else {
            const Event oldest = pop();
            insert(position - 1, added);
            apply(oldest);
        }
        return false;
    }

    template <class Clock, class Duration, class Apply>
    constexpr bool push(std::chrono::time_point<Clock, Duration> timestamp, const Event& event,
                        Apply&& apply) {
        return push(detail::to_duration(timestamp.time_since_epoch()), event, apply);
    }

    /// Finds the step of each event up to `now`, which is the clock's timestamp(). Call it after every
    /// advance() and before the steps, also in a pause. Call it again after `set_speed(x, step)`.
    template <class Stepper>
    constexpr void schedule(const Stepper& source, duration now) noexcept {
        // A frame_clock stands still while it waits out a short step back.
        const bool clock_stands = now == now_;
        if (now < now_ || (stamps_went_back_ && (clock_stands || clock_stood_))) {
            ignore_waiting_timestamps(now);
        }
        now_ = now;
        clock_stood_ = clock_stands;
        stamps_went_back_ = false;

        // set_index() or a change of rate may have renumbered the steps.
        const std::int64_t newest = source.step_at(detail::zero_time);
        const std::int64_t rescaled = first_rescaled_step(&source);
        for (std::size_t i = 0; i < scheduled_; ++i) {
            entry& waiting = at(i);
            if (waiting.step_index >= rescaled) {
                waiting.step_index = detail::greater(source.step_at(age_of(waiting)), rescaled);
            }
            waiting.step_index = detail::lesser(waiting.step_index, newest);
        }
        for (; scheduled_ < size_ && !overtakes(now, at(scheduled_).timestamp); ++scheduled_) {
            entry& next = at(scheduled_);
            next.step_index = source.step_at(age_of(next));
            late_ += next.step_index < source.index() || ran_in_earlier_frame(&source, age_of(next)) ? 1 : 0;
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

    /// Empties the queue: calls `apply(event)` for every event now, oldest first. After a pause, flush the
    /// queue and then clear() the latches. The taps of the pause are then forgotten, and a held key stays
    /// held.
    template <class Apply>
    constexpr void flush(Apply&& apply) {
        while (size_ > 0) {
            const Event event = pop();
            apply(event);
        }
    }

    /// How many events wait.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

    /// How many events came after a fixed_stepper had run their step. Each went to the next step.
    [[nodiscard]] constexpr std::int64_t late() const noexcept { return late_; }

    /// How many events were applied early because the queue was full.
    [[nodiscard]] constexpr std::int64_t overflows() const noexcept { return overflows_; }

private:
    struct entry {
        Event event{};
        duration timestamp{};
        std::int64_t arrival = 0;
        std::int64_t step_index = 0;
    };

    /// Whether `a` comes before `b`. Devices and clocks disagree by milliseconds. Over a second means that a
    /// clock has jumped, and then the order of arrival holds, so that a bad timestamp blocks nothing.
    static constexpr bool overtakes(duration a, duration b) noexcept {
        return a < b && detail::span_between(a, b) <= std::chrono::seconds{1};
    }

    // Only a fixed_stepper rescales a frame, or gives the instants of a frame to different steps.
    template <class Real>
    static constexpr std::int64_t first_rescaled_step(const basic_fixed_stepper<Real>* source) noexcept {
        return source->frame_.first_rescaled;
    }
    static constexpr std::int64_t first_rescaled_step(const void* /*source*/) noexcept { return INT64_MAX; }

    template <class Real>
    static constexpr bool ran_in_earlier_frame(const basic_fixed_stepper<Real>* source,
                                               duration age) noexcept {
        return source->ran_in_earlier_frame(age);
    }
    static constexpr bool ran_in_earlier_frame(const void* /*source*/, duration /*age*/) noexcept {
        return false;
    }

    /// After the clock has stepped back, timestamps from before and after cannot be compared. So the events
    /// that have no step yet go back to their order of arrival, and count as happening `now`.
    constexpr void ignore_waiting_timestamps(duration now) {
        for (std::size_t i = scheduled_; i < size_; ++i) {
            entry moved = at(i);
            moved.timestamp = now;
            std::size_t position = i;
            for (; position > scheduled_ && at(position - 1).arrival > moved.arrival; --position) {
                at(position) = at(position - 1);
            }
            at(position) = moved;
        }
    }

    [[nodiscard]] constexpr duration age_of(const entry& waiting) const noexcept {
        return detail::span_between(waiting.timestamp, now_);
    }

    constexpr entry& at(std::size_t position) noexcept { return entries_[(first_ + position) % Capacity]; }

    constexpr void insert(std::size_t position, const entry& added) {
        for (std::size_t i = size_++; i > position; --i) {
            at(i) = at(i - 1);
        }
        at(position) = added;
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
    std::size_t scheduled_ = 0; // how many of the oldest have their step_index
    duration now_{INT64_MIN};   // of the last schedule()
    std::int64_t arrivals_ = 0;
    std::int64_t late_ = 0;
    std::int64_t overflows_ = 0;
    bool clock_stood_ = false;      // between the last two calls of schedule()
    bool stamps_went_back_ = false; // an event from before now_ came after one from after it
};

} // namespace evenstep

#endif
