#ifndef EVENSTEP_TIME_DETAIL_GRID_TRUST_HPP
#define EVENSTEP_TIME_DETAIL_GRID_TRUST_HPP

#include "../../detail/numbers.hpp"
#include "filter_arithmetic.hpp"
#include "recent_laps.hpp"

namespace evenstep::detail {

/// Judges whether the frames lie on a grid at all. Noise makes neighbouring laps differ, so that roughness is
/// a limit on the noise. A grid that disagrees with the clock by more is removing real changes, as on a
/// variable-refresh display. All times are nanoseconds.
class grid_trust {
public:
    /// `change` is the part of the difference between the last two laps that is no whole refresh.
    constexpr void add(double change, double disagreement, double tick) noexcept {
        add_to_mean(roughness_, absolute(change), roughness_weight);
        // Each frame gives a vote from 0 to 1, so that the wildest frames are outvoted as soon as any others.
        const double noise = greater(roughness_, tick) + clock_rounding;
        add_to_mean(doubt_, disagreement / (disagreement + noise), vote_weight);
    }

    /// From 1, to follow the grid, down to 0, to follow the clock.
    [[nodiscard]] constexpr double weight() const noexcept {
        return doubt_ <= first_doubt ? 1 : greater((full_doubt - doubt_) / (full_doubt - first_doubt), 0.0);
    }

private:
    static constexpr double roughness_weight = 1.0 / 16;
    static constexpr double vote_weight = 1.0 / 32;
    /// Pure noise gives a doubt of about 0.45, and a rate that wanders at random gives about 0.77.
    static constexpr double first_doubt = 0.58;
    static constexpr double full_doubt = 0.7;

    double roughness_ = 0;
    double doubt_ = 0;
};

} // namespace evenstep::detail

#endif
