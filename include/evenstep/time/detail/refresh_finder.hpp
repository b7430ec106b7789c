#ifndef EVENSTEP_TIME_DETAIL_REFRESH_FINDER_HPP
#define EVENSTEP_TIME_DETAIL_REFRESH_FINDER_HPP

#include "../../detail/numbers.hpp"
#include "filter_arithmetic.hpp"
#include "recent_laps.hpp"

namespace evenstep::detail {

/// Finds out whether laps differ by whole refreshes, as when a game misses some or is capped below the
/// display's rate. A jump from one lap to the next suggests a refresh period. Later jumps are evidence for
/// it if they land on its multiples, and against it if they do not. It sees only the measured laps, so no
/// mistake of the filter can mislead it. Times are nanoseconds, and a misfit is a fraction of the period.
class refresh_finder {
public:
    constexpr void add(const recent_laps& laps) noexcept {
        const double jump = absolute(laps.latest - laps.previous);
        const bool in_turn =
            jump > shortest_refresh / 2 && absolute(laps.latest - laps.before_previous) < jump / 2;
        add_to_mean(alternation_, in_turn ? 1.0 : 0.0, alternation_weight);
        const double misfit = period_ > 0 ? fit(laps.latest) : 0.5;
        const bool changes_count = 2 * jump > period_ && misfit < 0.25;
        even_laps_ = changes_count ? 0 : lesser(even_laps_ + 1, even_spell);
        if (jump > smallest_jump) {
            judge_jump(laps, jump, misfit);
        } else {
            evidence_ -= evidence_decay;
        }
        if (found_ && (evidence_ < 0 || misfit_ > misfit_to_leave)) {
            found_ = false;
            evidence_ = lesser(evidence_, enough_evidence);
        }
    }

    /// The refresh period, or zero if the laps have not lately differed by whole refreshes.
    [[nodiscard]] constexpr double period() const noexcept {
        return found_ && even_laps_ < even_spell ? period_ : 0;
    }

    /// Whether a period has some evidence, but is not accepted yet.
    [[nodiscard]] constexpr bool may_explain_jumps() const noexcept {
        return !found_ && evidence_ > some_evidence;
    }

private:
    /// A jump of one refresh can measure less than that, because of noise.
    static constexpr double smallest_jump = 0.75 * shortest_refresh;
    /// Random laps have a mean misfit of 1/4. A period must do clearly better.
    static constexpr double widest_misfit = 1.0 / 6;
    /// Many games read the clock early and late in turn, and are shown evenly. Such laps must fit closely.
    static constexpr double widest_alternating_misfit = 1.0 / 12;
    static constexpr double misfit_to_leave = 1.0 / 5;
    /// A jump that fits exactly adds 1 to the evidence.
    static constexpr double some_evidence = 0.25;
    static constexpr double enough_evidence = 3.5;
    static constexpr double most_evidence = 12;
    static constexpr double most_against = 2;
    static constexpr double late_reading_against = 1.5;
    /// For each lap with no jump, so that a period is given up when the frames have long been even.
    static constexpr double evidence_decay = 1.0 / 128;
    /// After so many even laps, the period rests until the next jump. The rate may have changed unseen.
    static constexpr int even_spell = 16;
    /// The weights of one lap in the running means.
    static constexpr double period_weight = 1.0 / 16;
    static constexpr double misfit_weight = 1.0 / 32;
    static constexpr double alternation_weight = 1.0 / 16;

    /// Gives the distance from `lap` to a multiple of the period, and refines the period if that is small.
    constexpr double fit(double lap) noexcept {
        const double periods = lap / period_;
        const double count = greater(nearest_count(periods), 1.0);
        const double misfit = lesser(absolute(periods - count), 0.5);
        add_to_mean(misfit_, misfit, misfit_weight);
        if (misfit < 0.25) {
            period_ = greater(period_ + (lap / count - period_) * period_weight, shortest_refresh);
        }
        return misfit;
    }

    constexpr void judge_jump(const recent_laps& laps, double jump, double misfit) noexcept {
        if (period_ > 0) {
            const bool alternates = alternation_ >= 0.5;
            const double pair = laps.latest + laps.previous;
            // The more refreshes a frame spans, the more easily some period fits by chance.
            const double allowed =
                lesser(alternates ? widest_alternating_misfit : widest_misfit, period_ / pair);
            // A late reading makes one lap long, and the next short by as much.
            const bool late_reading = jump > 1.5 * period_ &&
                                      (alternates || absolute(pair - 2 * laps.before_previous) < period_ / 2);
            const double gain =
                late_reading ? -late_reading_against : greater(1 - misfit / allowed, -most_against);
            // A jump that is too small to be a refresh can only count against.
            evidence_ = lesser(evidence_ + (2 * jump > period_ ? gain : lesser(gain, 0.0)), most_evidence);
            found_ = found_ || (evidence_ > enough_evidence && misfit_ < allowed);
        }
        if (period_ <= 0 || evidence_ < 0) {
            suggest_period(laps, jump);
        }
    }

    /// Takes the two laps for n and n + 1 refreshes. If the jump is too large for that, the shorter is one.
    constexpr void suggest_period(const recent_laps& laps, double jump) noexcept {
        const double shorter = lesser(laps.latest, laps.previous);
        const double period = shorter < 0.75 * jump
                                  ? shorter
                                  : (laps.latest + laps.previous) / (2 * nearest_count(shorter / jump) + 1);
        period_ = period >= shortest_refresh ? period : 0;
        misfit_ = misfit_to_leave;
        evidence_ = 0;
        found_ = false;
    }

    double period_ = 0; // the one on trial; zero for none
    double misfit_ = 0; // the mean over all laps
    double evidence_ = 0;
    double alternation_ = 0; // the fraction of laps that are long and short in turn
    int even_laps_ = 0;      // since the last jump that fitted
    bool found_ = false;
};

} // namespace evenstep::detail

#endif
