#ifndef EVENSTEP_TIME_DETAIL_REFRESH_METER_HPP
#define EVENSTEP_TIME_DETAIL_REFRESH_METER_HPP

#include "../../detail/numbers.hpp"
#include "filter_arithmetic.hpp"

namespace evenstep::detail {

/// Measures the true refresh period from smoothed laps, and tells whether they are whole refreshes at about
/// the rate that the host reports. It believes the host until the laps disagree. Times are nanoseconds.
class refresh_meter {
public:
    /// The host may be 1% off. The rest is room for the error of measuring.
    static constexpr double widest_rate_error = 1.0 / 64;

    constexpr explicit refresh_meter(double reported_period) noexcept
        : reported_{reported_period}, period_{reported_period} {}

    constexpr void add(double lap) noexcept {
        const double count = nearest_count(lap / period_);
        const double distance = count > 0 ? absolute(lap / period_ - count) : 1;
        const double misfit = lesser(distance, outlier);
        add_to_mean(misfit_, misfit, misfit_weight);
        far_laps_ = distance < far_off ? 0 : lesser(far_laps_ + 1, far_laps_to_leave);
        if (misfit < outlier) {
            memory_ = lesser(memory_ + 1, longest_memory);
            add_to_mean(period_, lap / count, 1 / memory_);
        }
        const bool other_rate = absolute(period_ - reported_) > widest_rate_error * reported_;
        if (other_rate || misfit_ > misfit_to_leave || far_laps_ == far_laps_to_leave) {
            period_ = reported_;
            memory_ = first_memory;
            misfit_ = greater(misfit_, misfit_to_leave);
            fits_ = false;
        } else if (misfit_ < misfit_to_return) {
            fits_ = true;
        }
    }

    [[nodiscard]] constexpr bool fits() const noexcept { return fits_; }
    [[nodiscard]] constexpr double period() const noexcept { return period_; }

private:
    /// A misfit is in periods. A lap that is further than this from a whole number counts as only this far.
    static constexpr double outlier = 1.0 / 8;
    static constexpr double misfit_weight = 1.0 / 16;
    /// So many laps in a row that are far off end the fit at once. A hitch makes one, and a late reading on a
    /// clean clock makes two.
    static constexpr double far_off = 3.0 / 16;
    static constexpr int far_laps_to_leave = 4;
    static constexpr double misfit_to_leave = 1.0 / 20;
    static constexpr double misfit_to_return = 1.0 / 80;
    /// In laps. The reported period counts as `first_memory` measured ones.
    static constexpr double first_memory = 32;
    static constexpr double longest_memory = 256;

    double reported_;
    double period_;
    double memory_ = first_memory;
    double misfit_ = 0; // a running mean
    int far_laps_ = 0;
    bool fits_ = true;
};

} // namespace evenstep::detail

#endif
