#ifndef EVENSTEP_MOTION_SUBDIVIDE_HPP
#define EVENSTEP_MOTION_SUBDIVIDE_HPP

#include "../config_error.hpp"
#include "../detail/cadence.hpp"
#include "../detail/numbers.hpp"
#include "../steppers/step.hpp"
#include "../steppers/step_range.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"

#include <cstdint>

namespace evenstep {
namespace detail {

template <class Real>
class subdivision {
public:
    constexpr subdivision() noexcept = default;

    /// `count` must be from 1 to the nanoseconds in `span`.
    constexpr subdivision(duration span, std::int64_t count, frequency reference) noexcept
        : deltas_{span, count} {
        const double dt = to_seconds(span) / static_cast<double>(count);
        next_.dt = static_cast<Real>(dt);
        next_.scale = static_cast<Real>(dt * reference.hertz());
    }

    constexpr bool take(basic_step<Real>& taken) noexcept {
        taken = next_;
        taken.delta = deltas_.pop();
        next_.start += taken.delta;
        ++next_.index;
        return true;
    }

private:
    cadence deltas_{duration{1}};
    basic_step<Real> next_;
};

} // namespace detail

/// The fewest equal steps of at most `max_step` that add up to `span`; none if it is not above zero.
/// `start` and `index` count from 0. A bad `max_step` or `reference` runs EVENSTEP_FAIL.
template <class Real = float>
[[nodiscard]] constexpr detail::step_range<detail::subdivision<Real>, basic_step<Real>>
subdivide(duration span, duration max_step, frequency reference = frequency{60}) {
    const bool valid =
        detail::fail_on_error(max_step > detail::zero_time ? config_error::none : config_error::max_step) &&
        detail::fail_on_error(detail::is_valid_loop_rate(reference) ? config_error::none
                                                                    : config_error::reference);
    if (!valid || span <= detail::zero_time) {
        return {{}, 0};
    }
    const duration covered = span - detail::tolerance_for(max_step) - duration{1};
    const std::int64_t count = 1 + detail::greater(covered, detail::zero_time) / max_step;
    return {{span, count, reference}, count};
}

} // namespace evenstep

#endif
