#ifndef EVENSTEP_TIME_DETAIL_REFRESH_METER_HPP
#define EVENSTEP_TIME_DETAIL_REFRESH_METER_HPP

#include "../../detail/numbers.hpp"

#include <cstdint>

namespace evenstep::detail {

/// Checks smoothed laps against the refresh period that the host reports, and measures the true period.
/// It believes the host until the laps disagree. All times are nanoseconds.
class refresh_meter {
public:
    /// A host may report a rate that is 1% off. The rest is room for the error of measuring.
    static constexpr double widest_rate_error = 0.015;

    constexpr explicit refresh_meter(double reported_period) noexcept
        : reported_{reported_period}, period_{reported_period} {}

    /// Gives the number of refreshes that is nearest to `lap`.
    constexpr std::int64_t add(double lap) noexcept {
        const std::int64_t count = nearest_integer(lap / period_);
        const double error = count > 0 ? lap / static_cast<double>(count) - period_ : period_;
        const double misfit = lesser(magnitude(lap / period_ - static_cast<double>(count)), outlier);
        misfit_ += ((count > 0 ? misfit : outlier) - misfit_) * misfit_weight;
        if (count > 0 && misfit < outlier) {
            memory_ = lesser(memory_ + 1, longest_memory);
            period_ += error / memory_;
        }
        if (misfit_ > misfit_to_leave || magnitude(period_ - reported_) > widest_rate_error * reported_) {
            period_ = reported_;
            memory_ = first_memory;
            misfit_ = greater(misfit_, misfit_to_leave);
            fits_ = false;
        } else if (misfit_ < misfit_to_return) {
            fits_ = true;
        }
        return count;
    }

    /// Whether the laps are whole refreshes at about the reported rate.
    [[nodiscard]] constexpr bool fits() const noexcept { return fits_; }

    [[nodiscard]] constexpr double period() const noexcept { return period_; }

private:
    /// In periods. A lap that is further than this from a whole number counts as only this far.
    static constexpr double outlier = 1.0 / 8;
    static constexpr double misfit_weight = 1.0 / 16;
    /// Eight outliers in a row end the fit, so one hitch does not.
    static constexpr double misfit_to_leave = 0.05;
    static constexpr double misfit_to_return = 0.0125;
    /// In laps. The reported period counts as so many measured ones.
    static constexpr double first_memory = 64;
    static constexpr double longest_memory = 256;

    double reported_;
    double period_;
    double memory_ = first_memory;
    double misfit_ = 0; // a running mean, in periods
    bool fits_ = true;
};

} // namespace evenstep::detail

#endif
