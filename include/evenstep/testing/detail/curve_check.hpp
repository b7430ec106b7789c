#ifndef EVENSTEP_TESTING_DETAIL_CURVE_CHECK_HPP
#define EVENSTEP_TESTING_DETAIL_CURVE_CHECK_HPP

#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "curve.hpp"
#include "exact_number.hpp"
#include "timing_rules.hpp"
#include "trace.hpp"

#include <cstddef>
#include <optional>

namespace evenstep::detail {

/// Holds each sample of one display's curve against another display's.
///
/// In a right game, a value is the same function of real time on every display. So where both displays have a
/// frame, their samples are equal, and elsewhere a sample lies between the other's two nearest samples. A
/// sample that breaks this is a fault, unless one of the functions below finds a reason that a right game
/// has.
class curve_check {
public:
    curve_check(curve own, curve other, value_kind type, double allowed, timing_rules timing) noexcept
        : own_{own}, other_{other}, type_{type}, allowed_{allowed}, timing_{timing} {}

    /// Calls `report(time, own_value, other_value)` for each sample that is a fault.
    template <class Report>
    void find_faults(Report report) {
        std::size_t next = 0; // the other's first sample at or after this one, or its last
        for (std::size_t i = 0; i <= own_.last(); ++i) {
            const duration time = own_.time(i);
            while (next < other_.last() && other_.time(next) < time) {
                ++next;
            }
            if (i == 0 || i > held_.last) {
                start_held_span(i, next);
            }
            const bool watched = time >= other_.time(0);
            const sample_span neighbours{next - (watched && other_.time(next) > time ? 1 : 0), next};
            const exact_number value = own_.value(i);
            if (value.is_nan() ||
                !((watched && passes_through(other_, value, neighbours)) || has_reason(i, neighbours))) {
                report(time, value, watched ? std::optional{nearest_to(value, neighbours)} : std::nullopt);
            }
        }
    }

private:
    /// A sampled speed or jump can be smaller than the true one, so twice as much is allowed.
    static constexpr double margin = 2;

    void start_held_span(std::size_t i, std::size_t next) noexcept {
        held_ = {i, i};
        while (held_.last < own_.last() && own_.repeats(held_.last + 1)) {
            ++held_.last;
        }
        other_looked_ = other_.time(next) <= own_.time(held_.last);
    }

    [[nodiscard]] bool has_reason(std::size_t i, sample_span neighbours) {
        const duration time = own_.time(i);
        if (time < other_.time(0)) {
            return timing_.is_soon_enough(time, own_.game(), other_.game(), other_.moment(0));
        }
        const duration step = timing_.step_at(time, own_.game(), other_.game());
        const duration other_end = other_.time(other_.last());
        if (time >= other_end && !other_.is_cut_off()) {
            return moved_on_after_end(i, time - other_end, step);
        }
        if (neighbours.first < neighbours.last && either_flickers()) {
            return true;
        }
        if (type_ >= value_kind::integer || stands_for(step)) {
            return changed_a_step_apart(i, neighbours, step) || change_was_due(i, step);
        }
        // A value that just repeats may be waiting for a step. It was checked when it was new.
        return own_.repeats(i) || turned_between_frames(i, neighbours, step);
    }

    [[nodiscard]] bool stands_for(duration span) const noexcept {
        return own_.time(held_.last) - own_.time(held_.first) >= span;
    }

    bool either_flickers() {
        if (!flickers_) {
            flickers_ = own_.flickers() || other_.flickers();
        }
        return *flickers_;
    }

    /// The other display stopped watching `since` ago, and a moving value can have gone on for two more
    /// frames.
    [[nodiscard]] bool moved_on_after_end(std::size_t i, duration since, duration step) const {
        const double speed = type_ == value_kind::label ? 0 : other_.final_speed();
        const double moved = margin * speed * to_seconds(lesser(since, 2 * step));
        return (i < own_.last() && since <= 2 * step) ||
               passes_through(other_, own_.value(i), {other_.last(), other_.last()}, moved);
    }

    /// The run ended while the other display still had the value that this one had a step earlier.
    [[nodiscard]] bool change_was_due(std::size_t i, duration step) const {
        const duration other_end = other_.time(other_.last());
        return other_.is_cut_off() && own_.time(i) + step >= other_end &&
               passes_through(own_, other_.value(other_.last()), own_.around(other_end, step));
    }

    /// For a value that changes in jumps, or that stands still.
    [[nodiscard]] bool changed_a_step_apart(std::size_t i, sample_span neighbours, duration step) const {
        const exact_number value = own_.value(i);
        const sample_span window = other_.around(own_.time(i), step);
        if (passes_through(other_, value, window) || (type_ == value_kind::label && !other_looked_)) {
            return true;
        }
        const bool moves =
            type_ == value_kind::integer &&
            (other_.turns(window) || other_.value(window.first) - other_.value(window.last) != 0);
        // An integer that is made from a moving real number can round either way, also where it wraps around.
        if (moves && (passes_through(other_, value, window, 1) || jumps_a_frame_apart(i, neighbours, step))) {
            return true;
        }
        const bool same_instant = neighbours.first == neighbours.last && !own_.repeats(i);
        const bool can_be_missed = !other_looked_ || (moves && !same_instant && !stands_for(step));
        return can_be_missed && passes_through(other_, value, window, excursion(i, window, step));
    }

    /// For a value that moves: it can peak, bounce or wrap around where the other display has no frame.
    [[nodiscard]] bool turned_between_frames(std::size_t i, sample_span neighbours, duration step) const {
        // If the other's sample was waiting for a step, its next new one takes its place.
        std::size_t fresh = neighbours.last;
        while (fresh < other_.last() && other_.repeats(fresh) && other_.time(fresh) < own_.time(i) + step) {
            ++fresh;
        }
        neighbours.last = other_.repeats(fresh) ? neighbours.last : fresh;
        if (neighbours.first == neighbours.last) {
            return jumps_a_frame_apart(i, neighbours, step);
        }
        // A jump in the other's last frame may have been just about to come here.
        const bool at_end = neighbours.last == other_.last() && other_.is_cut_off();
        const double reach = excursion(i, neighbours, step) + (at_end ? other_.jump(neighbours.last) : 0);
        return i == 0 || passes_through(other_, own_.value(i), neighbours, reach);
    }

    /// Rounding can put a jump on either side of a frame. The gap there is then the size of the jump.
    [[nodiscard]] bool jumps_a_frame_apart(std::size_t i, sample_span neighbours, duration step) const {
        const double gap = magnitude(own_.value(i) - nearest_to(own_.value(i), neighbours));
        const bool own_jumps = own_.jumps_by(gap, own_.around(own_.time(i), step));
        const bool other_jumps = other_.jumps_by(gap, other_.around(own_.time(i), step));
        return i == own_.last() && other_.is_cut_off() ? own_jumps || other_jumps : own_jumps && other_jumps;
    }

    /// How far sample `i` can lie outside the other's samples in `span`. If the value turned between them,
    /// that shows as a turn or a jump in its own curve.
    [[nodiscard]] double excursion(std::size_t i, sample_span span, duration step) const {
        const duration from = lesser(other_.time(span.first), own_.time(i));
        const duration to = other_.time(span.last);
        const sample_span nearby = own_.widened(own_.covering(from - step / 2, to + step / 2), 1);
        double bends = 0;
        double largest_jump = 0;
        for (std::size_t k = nearby.first + 1; k <= nearby.last; ++k) {
            bends += own_.bend(k) * greater(to_seconds(to - from), own_.seconds(k));
            largest_jump = greater(largest_jump, own_.jump(k));
        }
        return greater(own_.turns(nearby) ? bends : 0, margin * largest_jump);
    }

    [[nodiscard]] bool passes_through(const curve& line, exact_number value, sample_span span,
                                      double extra = 0) const noexcept {
        return line.reaches(value, span, allowed_ + extra) ||
               (type_ != value_kind::label && line.crosses(value, span));
    }

    [[nodiscard]] exact_number nearest_to(exact_number value, sample_span span) const noexcept {
        const exact_number before = other_.value(span.first);
        const exact_number after = other_.value(span.last);
        return magnitude(after - value) < magnitude(before - value) ? after : before;
    }

    curve own_;
    curve other_;
    value_kind type_;
    double allowed_;
    timing_rules timing_;
    sample_span held_{0, 0};       // the samples around this one that have the same value
    bool other_looked_ = false;    // the other display has a frame within them
    std::optional<bool> flickers_; // empty until it is needed
};

} // namespace evenstep::detail

#endif
