#ifndef EVENSTEP_TESTING_DETAIL_CURVE_HPP
#define EVENSTEP_TESTING_DETAIL_CURVE_HPP

#include "../../detail/numbers.hpp"
#include "../../time/duration.hpp"
#include "exact_number.hpp"
#include "trace.hpp"

#include <algorithm>
#include <cstddef>

namespace evenstep::detail {

/// Samples from `first` to `last`, both included.
struct sample_span {
    std::size_t first;
    std::size_t last;
};

/// A watched value over real time, with measures of how evenly it moves. It has at least one sample.
class curve {
public:
    curve(const trace& game, const series& samples) noexcept : game_{&game}, samples_{&samples} {}

    [[nodiscard]] const trace& game() const noexcept { return *game_; }
    [[nodiscard]] std::size_t last() const noexcept { return samples_->size() - 1; }
    [[nodiscard]] std::size_t moment(std::size_t i) const noexcept { return samples_->first_moment + i; }
    [[nodiscard]] duration time(std::size_t i) const noexcept { return game_->times[moment(i)]; }
    [[nodiscard]] exact_number value(std::size_t i) const noexcept { return (*samples_)[i]; }
    [[nodiscard]] bool repeats(std::size_t i) const noexcept { return i > 0 && value(i) - value(i - 1) == 0; }

    /// Whether the end of the run cut it off, so that a change may have been just about to come.
    [[nodiscard]] bool is_cut_off() const noexcept {
        return game_->finished && !samples_->watched_after_loop && moment(last()) + 1 == game_->times.size();
    }

    /// From the last sample at or before `from` to the first at or after `to`, as far as there are samples.
    [[nodiscard]] sample_span covering(duration from, duration to) const noexcept {
        const duration* const begin = &game_->times[moment(0)];
        const duration* const end = begin + last();
        return {static_cast<std::size_t>(std::upper_bound(begin + 1, end + 1, from) - (begin + 1)),
                static_cast<std::size_t>(std::lower_bound(begin, end, to) - begin)};
    }

    [[nodiscard]] sample_span around(duration instant, duration reach) const noexcept {
        return covering(instant - reach, instant + reach);
    }

    [[nodiscard]] sample_span widened(sample_span span, std::size_t by) const noexcept {
        return {span.first - lesser(span.first, by), lesser(span.last + by, last())};
    }

    /// The length in seconds of the frame that ends with sample `i`, which must be above zero.
    [[nodiscard]] double seconds(std::size_t i) const noexcept { return to_seconds(time(i) - time(i - 1)); }

    /// The change a second in that frame.
    [[nodiscard]] double slope(std::size_t i) const noexcept {
        return (value(i).finite() - value(i - 1).finite()) / seconds(i);
    }

    /// How much the slope changes at sample `i`. It is zero at both ends.
    [[nodiscard]] double bend(std::size_t i) const noexcept {
        return i > 0 && i < last() ? magnitude(slope(i + 1) - slope(i)) : 0;
    }

    /// Whether a sample in `span` is within `allowed` of `wanted`.
    [[nodiscard]] bool reaches(exact_number wanted, sample_span span, double allowed) const noexcept {
        for (std::size_t i = span.first; i <= span.last; ++i) {
            if (magnitude(value(i) - wanted) <= allowed) {
                return true;
            }
        }
        return false;
    }

    /// Whether `span` has samples on both sides of `wanted`.
    [[nodiscard]] bool crosses(exact_number wanted, sample_span span) const noexcept {
        for (std::size_t i = span.first + 1; i <= span.last; ++i) {
            if ((value(i - 1) - wanted < 0) != (value(i) - wanted < 0)) {
                return true;
            }
        }
        return false;
    }

    /// Whether it both rises and falls within `span`.
    [[nodiscard]] bool turns(sample_span span) const noexcept {
        bool rises = false;
        bool falls = false;
        for (std::size_t i = span.first + 1; i <= span.last; ++i) {
            rises = rises || value(i) - value(i - 1) > 0;
            falls = falls || value(i) - value(i - 1) < 0;
        }
        return rises && falls;
    }

    /// Whether it often goes up or down for one frame only, against the frames on both sides. Then it changes
    /// faster than this display can see, and anything can happen between two samples.
    [[nodiscard]] bool flickers() const noexcept {
        std::size_t count = 0;
        for (std::size_t i = 2; i < last(); ++i) {
            const bool turns_before = turns({i - 2, i});
            const bool turns_after = turns({i - 1, i + 1});
            count += turns_before && (turns_after || repeats(i + 1)) ? 1U : 0U;
        }
        return count >= 2 + last() / 200;
    }

    /// The part of the change up to sample `i` that the slopes before and after it do not explain.
    [[nodiscard]] double jump(std::size_t i) const noexcept {
        const double before = i > 1 ? slope(i - 1) : 0;
        const double after = i < last() ? slope(i + 1) : before;
        return magnitude(slope(i) - clamped(slope(i), lesser(before, after), greater(before, after))) *
               seconds(i);
    }

    /// Whether a jump within `span` is from half to twice `size`.
    [[nodiscard]] bool jumps_by(double size, sample_span span) const noexcept {
        for (std::size_t i = span.first + 1; i <= span.last; ++i) {
            if (jump(i) >= size / 2 && jump(i) <= size * 2) {
                return true;
            }
        }
        return false;
    }

    /// How fast it moved at the end. It takes the second highest slope, so that one jump is not motion.
    [[nodiscard]] double final_speed() const noexcept {
        double highest = 0;
        double second = 0;
        for (std::size_t i = widened({last(), last()}, 8).first + 1; i <= last(); ++i) {
            second = greater(second, lesser(highest, magnitude(slope(i))));
            highest = greater(highest, magnitude(slope(i)));
        }
        return second;
    }

private:
    const trace* game_;
    const series* samples_;
};

} // namespace evenstep::detail

#endif
