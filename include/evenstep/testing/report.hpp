#ifndef EVENSTEP_TESTING_REPORT_HPP
#define EVENSTEP_TESTING_REPORT_HPP

#include "../time/duration.hpp"
#include "detail/kit_support.hpp"

#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace evenstep::testing {

/// The first value that differed on one display.
struct difference {
    std::string name;               ///< As given to watch().
    std::string display;            ///< The display's name.
    duration time{};                ///< The checkpoint, in real time.
    std::optional<double> expected; ///< On the reference display; empty if it was not watched by then.
    std::optional<double> actual;
};

/// What compare() found. It is true if the game was the same everywhere, and it prints as text().
struct report {
    std::string reference;               ///< The name of the display that the others were held to.
    std::vector<difference> differences; ///< One for each display that differed, earliest first.
    std::string error;                   ///< Why nothing could be compared; else empty.

    [[nodiscard]] bool passed() const noexcept { return differences.empty() && error.empty(); }
    explicit operator bool() const noexcept { return passed(); }

    /// A sentence a line.
    [[nodiscard]] std::string text() const {
        if (passed()) {
            return "Every display agrees with " + reference + ".";
        }
        std::string lines = error;
        for (const difference& found : differences) {
            lines += (lines.empty() ? "" : "\n") + sentence(found);
        }
        return lines;
    }

    friend std::ostream& operator<<(std::ostream& out, const report& found) { return out << found.text(); }

private:
    [[nodiscard]] std::string sentence(const difference& found) const {
        int digits = 6;
        const auto shown = [&digits](std::optional<double> value) {
            return value ? detail::text_of(*value, digits) : "not watched";
        };
        while (digits < 17 && shown(found.actual) == shown(found.expected)) {
            ++digits;
        }
        const std::string gap = found.actual && found.expected
                                    ? ", off by " + detail::text_of(*found.actual - *found.expected, 3)
                                    : "";
        return "\"" + found.name + "\" first differs at " + detail::text_of(found.time) + ": " +
               shown(found.actual) + " on [" + found.display + "] but " + shown(found.expected) + " on [" +
               reference + "]" + gap + ".";
    }
};

} // namespace evenstep::testing

#endif
