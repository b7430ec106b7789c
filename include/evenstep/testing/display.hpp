#ifndef EVENSTEP_TESTING_DISPLAY_HPP
#define EVENSTEP_TESTING_DISPLAY_HPP

#include "../any_number.hpp"
#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/kit_support.hpp"
#include "detail/random.hpp"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace evenstep::testing {

/// A simulated display, and the clock that a game on it reads. Each `with_` call gives a changed copy, so
/// they chain. The same settings give the same timestamps on every platform. A bad setting runs
/// EVENSTEP_FAIL.
class display {
public:
    /// A steady one.
    explicit display(frequency rate) {
        if (detail::fail_on_error(detail::is_valid_loop_rate(rate) ? config_error::none
                                                                   : config_error::rate)) {
            rate_ = rate;
        }
        name_ = detail::text_of(rate_.hertz(), 5) + " Hz";
    }

    /// Plays these frame times, again and again.
    [[nodiscard]] static display recorded(std::vector<duration> intervals) {
        bool in_range = true;
        bool moves = false;
        for (const duration span : intervals) {
            in_range = in_range && detail::is_test_time(span);
            moves = moves || span > detail::zero_time;
        }
        display made{frequency{60}};
        if (detail::fail_unless(in_range && moves,
                                "intervals must be from 0 to a year, and one above zero.")) {
            made.name_ = "a recording of " + std::to_string(intervals.size()) + " frames";
            made.recorded_ = std::move(intervals);
        }
        return made;
    }

    /// Each reading is off by up to `most`, either way.
    [[nodiscard]] display with_jitter(duration most) const {
        return changed(detail::is_test_time(most), "jitter must be from 0 to a year.",
                       detail::text_of(most) + " of jitter", [&](display& copy) { copy.jitter_ = most; });
    }

    /// The clock counts whole ticks, such as milliseconds.
    [[nodiscard]] display with_resolution(duration tick) const {
        return changed(detail::is_test_time(tick) && tick > detail::zero_time,
                       "resolution must be from 1 nanosecond to a year.",
                       "a clock of " + detail::text_of(tick), [&](display& copy) { copy.tick_ = tick; });
    }

    /// This share of the frames misses a refresh, and so lasts two.
    [[nodiscard]] display with_missed_refreshes(any_number share) const {
        return changed(share.within(0, 1), "the share of missed refreshes must be from 0 to 1.",
                       detail::text_of(share.value() * 100) + "% missed refreshes",
                       [&](display& copy) { copy.missed_ = share.value(); });
    }

    /// The first frame that starts at `when` or later lasts `length`.
    [[nodiscard]] display with_stall(duration when, duration length) const {
        return changed(detail::is_test_time(when) && detail::is_test_time(length),
                       "a stall's time and length must be from 0 to a year.",
                       "a stall of " + detail::text_of(length) + " at " + detail::text_of(when),
                       [&](display& copy) { copy.stalls_[when] = length; });
    }

    /// Frames that start at `when` or later come at `rate`.
    [[nodiscard]] display with_rate_change(duration when, frequency rate) const {
        return changed(detail::is_valid_loop_rate(rate), to_string(config_error::rate),
                       detail::text_of(rate.hertz(), 5) + " Hz from " + detail::text_of(when),
                       [&](display& copy) { copy.rate_changes_.insert_or_assign(when, rate); });
    }

    /// The game starts this share of the way through a frame, so its first frame is that much shorter.
    [[nodiscard]] display with_phase(any_number share) const {
        return changed(share.within(0, 1) && share.value() < 1, "phase must be at least 0 and under 1.",
                       "phase " + detail::text_of(share.value(), 3),
                       [&](display& copy) { copy.phase_ = share.value(); });
    }

    /// For the jitter and the missed refreshes.
    [[nodiscard]] display with_seed(std::uint64_t seed) const {
        return changed(true, "", "seed " + std::to_string(seed), [&](display& copy) { copy.seed_ = seed; });
    }

    /// Such as "60 Hz, 0.5 ms of jitter".
    [[nodiscard]] const std::string& name() const noexcept { return name_; }

    /// What the clock reads in each frame: zero first, and last the frame that reaches `length`. They never
    /// go back.
    [[nodiscard]] std::vector<duration> timestamps(duration length) const {
        std::vector<duration> readings{detail::zero_time};
        if (!detail::fail_unless(detail::is_test_time(length), "length must be from 0 to a year.")) {
            return readings;
        }
        detail::random_numbers random{seed_};
        detail::cadence periods = detail::periods_of(rate_);
        bool replaying = !recorded_.empty();
        std::size_t played = 0;
        const auto refresh = [&] {
            return replaying ? recorded_[played++ % recorded_.size()] : periods.pop();
        };

        auto stall = stalls_.begin();
        auto change = rate_changes_.begin();
        for (duration now{}; now + detail::tolerance < length;) {
            for (; change != rate_changes_.end() && change->first <= now + detail::tolerance; ++change) {
                periods = detail::periods_of(change->second);
                replaying = false;
            }
            if (stall != stalls_.end() && stall->first <= now + detail::tolerance) {
                now += (stall++)->second;
            } else {
                const duration span = refresh();
                now += span - from_seconds(readings.size() == 1 ? to_seconds(span) * phase_ : 0);
                now += random.fraction() < missed_ ? refresh() : detail::zero_time;
            }
            const duration reading = now + duration{random.between(-jitter_.count(), jitter_.count())};
            readings.push_back(detail::greater(reading - reading % tick_, readings.back()));
        }
        return readings;
    }

private:
    template <class Change>
    [[nodiscard]] display changed(bool valid, const char* rule, const std::string& words,
                                  Change change) const {
        display copy = *this;
        if (detail::fail_unless(valid, rule)) {
            copy.name_ += ", " + words;
            change(copy);
        }
        return copy;
    }

    std::string name_;
    frequency rate_{60};
    std::vector<duration> recorded_;
    std::map<duration, duration> stalls_;
    std::map<duration, frequency> rate_changes_;
    duration jitter_{};
    duration tick_{1};
    double missed_ = 0;
    double phase_ = 0;
    std::uint64_t seed_ = 1;
};

/// Each of `displays` at `count` evenly spaced phases. A fault can hide while frames and steps line up.
[[nodiscard]] inline std::vector<display> phase_sweep(const std::vector<display>& displays, int count) {
    if (!detail::fail_unless(count >= 1, "a phase sweep's count must be at least 1.")) {
        return displays;
    }
    std::vector<display> swept;
    for (const display& screen : displays) {
        swept.push_back(screen);
        for (int i = 1; i < count; ++i) {
            swept.push_back(screen.with_phase(static_cast<double>(i) / count));
        }
    }
    return swept;
}

/// 60 Hz first, as the reference; then other steady rates, and the usual kinds of noise. None stalls, because
/// a game is right to drop time in a stall.
[[nodiscard]] inline std::vector<display> common_displays() {
    const display sixty{frequency{60}};
    return {sixty,
            display{frequency{30}},
            display{frequency{90}},
            display{frequency{120}},
            display{frequency{144}},
            display{frequency{60000, 1001}},
            sixty.with_jitter(std::chrono::milliseconds{2}),
            sixty.with_resolution(std::chrono::milliseconds{1}),
            display{frequency{120}}.with_missed_refreshes(0.05)};
}

} // namespace evenstep::testing

#endif
