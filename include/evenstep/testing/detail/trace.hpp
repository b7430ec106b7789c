#ifndef EVENSTEP_TESTING_DETAIL_TRACE_HPP
#define EVENSTEP_TESTING_DETAIL_TRACE_HPP

#include "../../time/duration.hpp"
#include "exact_number.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace evenstep::detail {

enum class value_kind {
    real,
    time,    ///< in nanoseconds
    integer, ///< changes in jumps, and may skip values
    label,   ///< a `bool` or an enum, whose values have no order
};

/// The call that watched a value.
enum class watch_kind { every_frame, peak, event };

/// What a call says about a value, apart from the number.
struct watch_call {
    watch_kind kind = watch_kind::every_frame;
    value_kind type = value_kind::real;
    std::optional<double> tolerance{};
    std::string owner{}; ///< The name of the vector that the value is part of, or else its own name.
};

/// What a game showed of one value. A moment is an index into trace::times.
struct series {
    std::string name;
    watch_call call;
    /// A sample for each moment from `first_moment` on. A peak has one, and an event has none until it
    /// happens.
    std::size_t first_moment = 0;
    std::vector<double> highs{};
    std::vector<double> lows{}; // shorter than `highs` where the rest would be zero
    bool watched_after_loop = false;
    bool changed = false;

    [[nodiscard]] std::size_t size() const noexcept { return highs.size(); }

    [[nodiscard]] exact_number operator[](std::size_t i) const noexcept {
        return {highs[i], i < lows.size() ? lows[i] : 0};
    }

    /// Makes `value` the last sample. In moments with no call, the value before it is kept.
    void set(std::size_t moment, exact_number value) {
        if (highs.empty() || moment < first_moment) {
            start_at(moment);
        }
        const std::size_t count = moment - first_moment;
        if (count > 0) {
            resize(count, (*this)[size() - 1]);
        } else {
            start_at(moment);
        }
        resize(count + 1, value);
    }

    void start_at(std::size_t moment) {
        first_moment = moment;
        highs.clear();
        lows.clear();
    }

private:
    void resize(std::size_t count, exact_number added) {
        if (added.low != 0) {
            lows.resize(highs.size());
        }
        lows.resize(added.low != 0 ? count : lesser(count, lows.size()), added.low);
        highs.resize(count, added.high);
    }
};

/// All that one game watched on one display.
struct trace {
    std::string display;
    std::vector<duration> times{
        zero_time};               ///< When the frames ended. Frames with no time between them count once.
    std::vector<series> values{}; ///< In the order of their first call.
    std::unordered_map<std::string, std::size_t> index_of{};
    std::size_t moment = 0; ///< The frame that is running, or in which the game ended.
    bool finished = false;  ///< The game ran through all of its frames.
    std::string error{};

    [[nodiscard]] const series* find(const std::string& name) const {
        const auto found = index_of.find(name);
        return found == index_of.end() ? nullptr : &values[found->second];
    }

    void refuse(const std::string& reason) {
        if (error.empty()) {
            error = reason;
        }
    }

    void record(std::string name, exact_number value, const watch_call& call) {
        const auto [entry, is_new] = index_of.try_emplace(std::move(name), values.size());
        if (is_new) {
            values.push_back({entry->first, call});
            // This is all that it can need, and growing by itself would take up to twice as much.
            values.back().highs.reserve(call.kind == watch_kind::every_frame ? times.size() - moment : 1);
        }
        series& known = values[entry->second];
        if (known.call.kind != call.kind) {
            return refuse("\"" + known.name + "\" is watched in two different ways: give each its own name.");
        }
        const bool is_first = known.size() == 0;
        const double change = is_first ? 0 : value - known[known.size() - 1];
        known.changed = known.changed || change != 0;
        known.watched_after_loop = finished;
        if (call.kind == watch_kind::every_frame) {
            known.set(moment, value);
        } else if (call.kind == watch_kind::peak ? is_first || change > 0 || value.is_nan()
                                                 : is_first && value.high != 0) {
            known.start_at(moment);
            known.set(moment, value);
        }
    }
};

} // namespace evenstep::detail

#endif
