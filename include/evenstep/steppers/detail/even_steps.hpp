#ifndef EVENSTEP_STEPPERS_DETAIL_EVEN_STEPS_HPP
#define EVENSTEP_STEPPERS_DETAIL_EVEN_STEPS_HPP

#include "../../detail/cadence.hpp"
#include "../../time/frequency.hpp"

#include <cstdint>
#include <type_traits>

namespace evenstep::detail {

/// The size of steps of exactly `1 / rate`. `dt` and `scale` never vary, and a step's `delta` depends on its
/// index alone, so two machines at the same index get the same step.
template <class Real>
struct even_steps {
    constexpr even_steps(frequency rate, frequency reference, std::int64_t next_index) noexcept
        : deltas{periods_of(rate).starting_at(next_index)}, dt{ratio(rate.seconds(), rate.count())},
          scale{ratio(rate.seconds() * reference.count(), rate.count() * reference.seconds())} {}

    cadence deltas;
    Real dt;
    Real scale;

private:
    static constexpr Real ratio(std::int64_t above, std::int64_t below) noexcept {
        using wide = std::common_type_t<Real, double>;
        return static_cast<Real>(static_cast<wide>(above) / static_cast<wide>(below));
    }
};

} // namespace evenstep::detail

#endif
