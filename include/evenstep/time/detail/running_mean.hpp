#ifndef EVENSTEP_TIME_DETAIL_RUNNING_MEAN_HPP
#define EVENSTEP_TIME_DETAIL_RUNNING_MEAN_HPP

namespace evenstep::detail {

/// Moves `mean` the fraction `weight` of the way to `value`.
constexpr void add_to_mean(double& mean, double value, double weight) noexcept {
    // Without this, a mean of zeros would sink into the subnormal numbers, which are slow on many CPUs.
    constexpr double trace = 1e-20;
    mean += (value + trace - mean) * weight;
}

} // namespace evenstep::detail

#endif
