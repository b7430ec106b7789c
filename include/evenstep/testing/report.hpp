#ifndef EVENSTEP_TESTING_REPORT_HPP
#define EVENSTEP_TESTING_REPORT_HPP

#include "../time/duration.hpp"

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace evenstep::testing {

/// A value that differed on one display, at one instant. A watched time is given in seconds.
struct difference {
    std::string name;               ///< As it was given to the watch call.
    std::string display;            ///< The display's name.
    duration time{};                ///< The real time of the frame.
    std::optional<double> expected; ///< On the reference. It is empty if the value was not watched by then.
    std::optional<double> actual;   ///< On `display`, and empty in the same way.
};

/// A value that differed on any display.
struct differing_value {
    difference first;
    difference worst;
    std::string text; ///< Both in words, with integers in full.
};

/// What a comparison found. It is true if the game was the same on every display, and it prints as text().
struct report {
    std::string reference; ///< The name of the display that the others were compared with.
    std::vector<difference>
        differences;   ///< The first difference of each display that has one, earliest first.
    std::string error; ///< Why nothing could be compared. It is empty otherwise.
    std::vector<differing_value> values{}; ///< Every value that differed, earliest first.
    bool anything_changed = true;          ///< If no watched value changed, a pass proves little.

    [[nodiscard]] bool passed() const noexcept { return differences.empty() && error.empty(); }
    explicit operator bool() const noexcept { return passed(); }

    /// It describes the first eight values that differed, names the next twenty, and counts the rest.
    [[nodiscard]] std::string text() const {
        constexpr std::size_t described = 8;
        constexpr std::size_t named = described + 20;
        if (passed()) {
            return "Every display agrees with " + reference +
                   (anything_changed
                        ? "."
                        : ", but no watched value changed. Check that the game takes its time from "
                          "run.frames(), and not from a real clock.");
        }
        std::string lines = error;
        if (values.empty() && !differences.empty()) { // a report that a program has put together itself
            lines += "\"" + differences.front().name + "\" differs on [" + differences.front().display + "].";
        }
        for (std::size_t i = 0; i < values.size() && i < named; ++i) {
            if (i < described) {
                lines += (lines.empty() ? "" : "\n") + values[i].text;
            } else {
                lines += (i == described ? "\nThese differ too: \"" : ", \"") + values[i].first.name + "\"";
            }
        }
        if (values.size() > named) {
            lines += ", and " + std::to_string(values.size() - named) + " more that report.values lists";
        }
        return values.size() > described ? lines + "." : lines;
    }

    friend std::ostream& operator<<(std::ostream& out, const report& found) { return out << found.text(); }
};

} // namespace evenstep::testing

#endif
