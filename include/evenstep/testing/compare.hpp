#ifndef EVENSTEP_TESTING_COMPARE_HPP
#define EVENSTEP_TESTING_COMPARE_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/kit_support.hpp"
#include "display.hpp"
#include "report.hpp"
#include "run.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace evenstep::testing {

struct compare_config {
    /// The first is the reference.
    std::vector<display> displays = common_displays();
    /// Real time to play on each.
    duration length = std::chrono::seconds{5};
    /// How far a value may be off, as a share of the largest size that it has on the reference display. The
    /// default allows for `float` rounding over seconds. Zero asks for equal values.
    double tolerance = 1e-4;
    /// How often values are compared. 6 divides 30, 60, 90, 120 and 144, so their frames stay where they are.
    frequency checks{6};
};

} // namespace evenstep::testing

namespace evenstep::detail {

/// Empty if there is nothing wrong.
inline std::string fault_in(const testing::compare_config& config) {
    if (config.displays.size() < 2) {
        return "displays must hold at least two.";
    }
    if (config.length <= zero_time || !is_test_time(config.length)) {
        return "length must be from 1 nanosecond to a year.";
    }
    if (!any_number{config.tolerance}.within(0, 1)) {
        return "tolerance must be from 0 to 1.";
    }
    return is_valid_loop_rate(config.checks) ? "" : "checks must be from 1/60 to 100000 a second.";
}

inline std::optional<double> value_named(const std::vector<watched_value>& values, const std::string& name) {
    for (const watched_value& seen : values) {
        if (seen.name == name) {
            return seen.value;
        }
    }
    return std::nullopt;
}

/// NaN agrees with nothing, not even itself.
inline bool agree(double a, double b, double allowed) noexcept {
    const auto is_number = [](double x) {
        return any_number{x}.within(-any_number::limit, any_number::limit);
    };
    return is_number(a) && is_number(b) && ((a <= b && a >= b) || magnitude(a - b) <= allowed);
}

/// How far each value may be off.
inline std::map<std::string, double> allowances(const trace& reference, double share) {
    std::map<std::string, double> allowed;
    for (const auto& [time, values] : reference.checkpoints()) {
        for (const watched_value& seen : values) {
            const double size = magnitude(any_number{seen.value}.value());
            const bool counts = !seen.exact && size < any_number::limit;
            allowed[seen.name] = greater(allowed[seen.name], counts ? size * share : 0);
        }
    }
    return allowed;
}

inline std::optional<testing::difference> first_difference(const trace& reference, const trace& other,
                                                           const std::string& display_name, double share) {
    std::map<std::string, double> allowed = allowances(reference, share);
    for (const auto& [time, expected] : reference.checkpoints()) {
        const auto found = other.checkpoints().find(time);
        if (found == other.checkpoints().end()) {
            continue;
        }
        for (const watched_value& wanted : expected) {
            const std::optional<double> actual = value_named(found->second, wanted.name);
            if (!actual || !agree(wanted.value, *actual, allowed[wanted.name])) {
                return testing::difference{wanted.name, display_name, time, wanted.value, actual};
            }
        }
        for (const watched_value& extra : found->second) {
            if (!value_named(expected, extra.name)) {
                return testing::difference{extra.name, display_name, time, std::nullopt, extra.value};
            }
        }
    }
    return std::nullopt;
}

} // namespace evenstep::detail

namespace evenstep::testing {

/// Calls `game(run&)` once for each display. The game starts afresh, loops over `run.frames()` and calls
/// `run.watch(name, value)`. The values are compared at the same real times.
template <class Game>
[[nodiscard]] report compare(Game&& game, const compare_config& config = {}) {
    report found{"", {}, detail::fault_in(config)};
    if (!found.passed()) {
        return found;
    }
    const auto play = [&](const display& screen) {
        detail::trace played{screen, config.length, config.checks};
        run current{played};
        game(current);
        played.end_game();
        return played;
    };

    found.reference = config.displays.front().name();
    const detail::trace reference = play(config.displays.front());
    if (reference.checkpoints().rbegin()->second.empty()) {
        found.error = "The game watched nothing: call run.watch(name, value).";
        return found;
    }
    for (std::size_t i = 1; i < config.displays.size(); ++i) {
        const display& screen = config.displays[i];
        if (const auto first =
                detail::first_difference(reference, play(screen), screen.name(), config.tolerance)) {
            const auto later = [&](const difference& known) { return known.time > first->time; };
            found.differences.insert(std::find_if(found.differences.begin(), found.differences.end(), later),
                                     *first);
        }
    }
    return found;
}

} // namespace evenstep::testing

#endif
