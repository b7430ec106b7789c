#ifndef EVENSTEP_TESTING_DETAIL_FINDINGS_HPP
#define EVENSTEP_TESTING_DETAIL_FINDINGS_HPP

#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "../report.hpp"
#include "exact_number.hpp"
#include "kit_support.hpp"
#include "trace.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace evenstep::detail {

/// One instant at which a value differed. A side is empty if it had no value by then.
struct fault {
    duration time{};
    std::optional<exact_number> expected;
    std::optional<exact_number> actual;

    /// A missing value or NaN is worse than any gap.
    [[nodiscard]] double size() const noexcept {
        const bool comparable = expected && actual && !expected->is_nan() && !actual->is_nan();
        return comparable ? any_number{magnitude(*actual - *expected)}.value() : 2 * any_number::limit;
    }
};

/// The first and the worst fault of one value.
struct fault_summary {
    std::optional<fault> first;
    std::optional<fault> worst;

    void add(const fault& found) {
        first = !first || found.time < first->time ? found : *first;
        worst = !worst || found.size() > worst->size() ? found : *worst;
    }
};

/// Gathers the faults of every display, and words them as a report.
class findings {
public:
    /// `faults` must not be empty. Add all the values of one display before the next display.
    void add(const std::string& name, const watch_call& call, const std::string& display,
             std::size_t display_index, const fault_summary& faults) {
        const sighting first{*faults.first, display};
        const sighting worst{*faults.worst, display};
        const auto [index, is_new] = index_of_.try_emplace(name, values_.size());
        if (is_new) {
            values_.push_back({name, call, first, worst});
        }
        finding& value = values_[index->second];
        value.first = first.found.time < value.first.found.time ? first : value.first;
        value.worst = worst.found.size() > value.worst.found.size() ? worst : value.worst;

        if (displays_.empty() || display_index != last_display_) {
            displays_.push_back(difference_of(value, first));
        } else if (first.found.time < displays_.back().time) {
            displays_.back() = difference_of(value, first);
        }
        last_display_ = display_index;
    }

    void write_to(testing::report& result) const {
        result.differences = displays_;
        std::stable_sort(result.differences.begin(), result.differences.end(),
                         [](const auto& a, const auto& b) { return a.time < b.time; });
        for (const finding& value : values_) {
            result.values.push_back({difference_of(value, value.first), difference_of(value, value.worst),
                                     sentence(value, result.reference)});
        }
        std::stable_sort(result.values.begin(), result.values.end(),
                         [](const auto& a, const auto& b) { return a.first.time < b.first.time; });
    }

private:
    struct sighting {
        fault found;
        std::string display;
    };

    struct finding {
        std::string name;
        watch_call call;
        sighting first;
        sighting worst;
    };

    static testing::difference difference_of(const finding& value, const sighting& seen) {
        const auto rounded = [&value](std::optional<exact_number> number) -> std::optional<double> {
            const double unit = value.call.type == value_kind::time ? 1e9 : 1;
            return number ? std::optional{(number->high + number->low) / unit} : std::nullopt;
        };
        return {value.name, seen.display, seen.found.time, rounded(seen.found.expected),
                rounded(seen.found.actual)};
    }

    static std::string words_for(const watch_call& call, std::optional<exact_number> number, int digits) {
        if (!number) {
            return call.kind == watch_kind::event ? "never" : "not watched";
        }
        const double high = number->high;
        if (call.type == value_kind::time) {
            return text_of_seconds(high / 1e9, digits);
        }
        if (call.type == value_kind::real || magnitude(high) < 0x1p53 || magnitude(high) >= 0x1p64) {
            return text_of(high, call.type == value_kind::real ? digits : 17);
        }
        const auto size =
            static_cast<std::uint64_t>(magnitude(high)) + static_cast<std::uint64_t>(magnitude(number->low));
        return (high < 0 ? "-" : "") + std::to_string(size);
    }

    /// Such as "at 500 ms: 140 on [30 Hz] but 145 on [60 Hz], off by -5."
    static std::string words_for(const watch_call& call, const sighting& seen, const std::string& reference) {
        const fault& found = seen.found;
        int digits = 6;
        while (digits < 17 &&
               words_for(call, found.actual, digits) == words_for(call, found.expected, digits)) {
            ++digits;
        }
        const std::string gap =
            found.actual && found.expected
                ? ", off by " + words_for(call, exact_number{*found.actual - *found.expected}, 3)
                : "";
        return "at " + text_of(found.time) + ": " + words_for(call, found.actual, digits) + " on [" +
               seen.display + "] but " + words_for(call, found.expected, digits) + " on [" + reference + "]" +
               gap + ".";
    }

    static std::string sentence(const finding& value, const std::string& reference) {
        const std::string first = words_for(value.call, value.first, reference);
        const std::string worst = words_for(value.call, value.worst, reference);
        return "\"" + value.name + "\" first differs " + first +
               (worst == first ? "" : "\n    It is worst " + worst);
    }

    std::vector<finding> values_;
    std::unordered_map<std::string, std::size_t> index_of_;
    std::vector<testing::difference> displays_; // the first fault of each display that has one
    std::size_t last_display_ = 0;
};

} // namespace evenstep::detail

#endif
