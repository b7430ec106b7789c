#ifndef EVENSTEP_TESTING_DETAIL_JUDGE_HPP
#define EVENSTEP_TESTING_DETAIL_JUDGE_HPP

#include "../../any_number.hpp"
#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "../report.hpp"
#include "curve.hpp"
#include "curve_check.hpp"
#include "exact_number.hpp"
#include "findings.hpp"
#include "timing_rules.hpp"
#include "trace.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>

namespace evenstep::detail {

/// Holds the games on the other displays against the reference, value by value.
class judge {
public:
    /// `reference` must outlive it.
    judge(const trace& reference, double relative_tolerance, duration game_step)
        : reference_{&reference}, relative_tolerance_{relative_tolerance}, timing_{game_step} {
        for (const series& value : reference.values) {
            double& largest = largest_size_[value.call.owner];
            for (const double sample : value.highs) {
                const double size = magnitude(any_number{sample}.value());
                largest = size < any_number::limit ? greater(largest, size) : largest;
            }
        }
    }

    void examine(const trace& game) {
        ++games_;
        const auto note = [&](const std::string& name, const watch_call& call, const fault_summary& faults) {
            if (faults.first) {
                findings_.add(name, call, game.display, games_, faults);
            }
        };
        for (const series& expected : reference_->values) {
            note(expected.name, expected.call, faults_of(&expected, game.find(expected.name), game));
        }
        for (const series& actual : game.values) {
            if (reference_->find(actual.name) == nullptr) {
                note(actual.name, actual.call, faults_of(nullptr, &actual, game));
            }
        }
        note("end of the game", {watch_kind::event, value_kind::time},
             faults_in_timing(reference_->moment, game.moment, game, std::nullopt));
    }

    void write_to(testing::report& result) const {
        findings_.write_to(result);
        // A value that is watched only once cannot be seen to change, so it counts unless it is zero.
        result.anything_changed =
            std::any_of(reference_->values.begin(), reference_->values.end(), [](const series& value) {
                const bool once = value.call.kind != watch_kind::peak && value.size() == 1;
                return value.changed || (once && value.highs[0] != 0);
            });
    }

private:
    using maybe_moment = std::optional<std::size_t>;

    /// One of the two may be null, if only one game watched the value.
    [[nodiscard]] fault_summary faults_of(const series* expected, const series* actual,
                                          const trace& game) const {
        const watch_call& call = (expected != nullptr ? expected : actual)->call;
        const bool both =
            expected != nullptr && actual != nullptr && expected->call.kind == actual->call.kind;
        const std::optional<double> stated =
            both ? greater(call.tolerance, actual->call.tolerance) : call.tolerance;
        if (call.kind == watch_kind::event) {
            const auto moment_of = [](const series* event) {
                return event != nullptr && event->size() > 0 ? maybe_moment{event->first_moment}
                                                             : std::nullopt;
            };
            return faults_in_timing(moment_of(expected), moment_of(actual), game, stated);
        }
        fault_summary faults;
        if (!both) {
            faults.add(expected != nullptr
                           ? fault{reference_->times[expected->first_moment], (*expected)[0], {}}
                           : fault{game.times[actual->first_moment], {}, (*actual)[0]});
            return faults;
        }
        // If one game has an integer where the other has a real number, it both jumps and has rounding
        // errors.
        const bool rounds = lesser(call.type, actual->call.type) < value_kind::integer;
        const double allowed =
            stated.value_or(rounds ? relative_tolerance_ * largest_size_.at(call.owner) : 0);
        const curve wanted{*reference_, *expected};
        const curve seen{game, *actual};
        if (call.kind == watch_kind::peak) {
            const fault peak{seen.time(0), wanted.value(0), seen.value(0)};
            if (peak.size() > allowed) {
                faults.add(peak);
            }
            return faults;
        }
        // An integer of that size is a hash, and lying between two others means nothing.
        const bool is_hash = !rounds && largest_size_.at(call.owner) >= 0x1p53;
        const value_kind type = is_hash ? value_kind::label : greater(call.type, actual->call.type);
        curve_check{seen, wanted, type, allowed, timing_}.find_faults(
            [&](duration time, auto own, auto other) {
                faults.add({time, other, own});
            });
        curve_check{wanted, seen, type, allowed, timing_}.find_faults(
            [&](duration time, auto own, auto other) {
                faults.add({time, own, other});
            });
        return faults;
    }

    /// A moment is empty if the event never happened. `stated` is a tolerance in nanoseconds.
    [[nodiscard]] fault_summary faults_in_timing(maybe_moment expected, maybe_moment actual,
                                                 const trace& game, std::optional<double> stated) const {
        // In a game that ran to the end, an event that did not happen may have been due in the next frame.
        const auto follows_closely = [&](const trace& early, maybe_moment first, const trace& late,
                                         maybe_moment second) {
            if (!first || (!second && !late.finished)) {
                return !first;
            }
            const duration time = early.times[*first];
            const duration late_time = second ? late.times[*second] : late.times.back();
            return stated ? static_cast<double>((late_time - time - tolerance).count()) <= *stated
                          : timing_.is_soon_enough(time, early, late, second.value_or(late.times.size()));
        };
        fault_summary faults;
        if (!follows_closely(*reference_, expected, game, actual) ||
            !follows_closely(game, actual, *reference_, expected)) {
            fault found{longest_time, {}, {}};
            if (expected) {
                found.time = reference_->times[*expected];
                found.expected = make_exact(found.time.count());
            }
            if (actual) {
                found.time = lesser(found.time, game.times[*actual]);
                found.actual = make_exact(game.times[*actual].count());
            }
            faults.add(found);
        }
        return faults;
    }

    const trace* reference_;
    double relative_tolerance_;
    timing_rules timing_;
    std::unordered_map<std::string, double> largest_size_; // on the reference, by the owner's name
    findings findings_;
    std::size_t games_ = 0;
};

} // namespace evenstep::detail

#endif
