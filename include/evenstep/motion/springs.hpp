#ifndef EVENSTEP_MOTION_SPRINGS_HPP
#define EVENSTEP_MOTION_SPRINGS_HPP

#include "../any_number.hpp"
#include "body.hpp"
#include "detail/arithmetic.hpp"
#include "detail/exponential.hpp"
#include "detail/oscillation.hpp"

// Each function gives the same result however the time is cut.
// A negative or NaN `rate`, `damping_ratio` or `dt` counts as zero.
namespace evenstep {

/// A critically damped spring: the quickest way to `target` that does not swing. From rest, 4% of the gap is
/// left after `5 / rate`.
template <class T, class Target = T>
[[nodiscard]] constexpr body<T> spring(const body<T>& state, const Target& target, any_number rate,
                                       any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide rest = detail::widen<T>(target);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::decay decayed = detail::decay_over(x);
    const double pull = x * decayed.kept;
    const body<wide> moved{detail::between(position, rest, decayed.lost - pull, decayed.kept + pull) +
                               detail::times(velocity, dt.at_least_zero() * decayed.kept),
                           detail::times(velocity, decayed.kept - pull) +
                               detail::times<wide>(rest - position, rate.at_least_zero() * pull)};
    const bool settled = detail::lands_exactly<wide> && x > 0 && detail::is_negligible(moved.velocity) &&
                         detail::is_negligible<wide>(moved.position - rest);
    return detail::body_as<T>(settled ? body<wide>{rest, detail::zero_like(velocity)} : moved);
}

/// A spring behind a target that moved evenly from `target_before` to `target` during the step. It settles
/// `2 * damping_ratio * speed / rate` behind, at every frame rate. The other arguments are those of spring().
template <class T, class Before = T, class Target = T>
[[nodiscard]] body<T> spring_follow(const body<T>& state, const Before& target_before, const Target& target,
                                    any_number rate, any_number damping_ratio, any_number dt) {
    using wide = detail::wide_t<T>;
    const auto [position, velocity] = detail::body_as<wide>(state);
    const wide from = detail::finite_target<T>(target_before);
    const wide to = detail::finite_target<T>(target);
    const double x = rate.at_least_zero() * dt.at_least_zero();
    const detail::spring_response response = detail::spring_response_over(x, damping_ratio.at_least_zero());

    // The motion towards a target that stays at `from`, and then what the target's own move adds.
    body<wide> moved{detail::between(position, from, x * response.closed_per_x, response.gap_kept) +
                         detail::times(velocity, dt.at_least_zero() * response.travel),
                     detail::times(velocity, response.velocity_kept) +
                         detail::times<wide>(from - position, rate.at_least_zero() * (x * response.travel))};
    const double followed = 1 - response.travel - 2 * damping_ratio.at_least_zero() * response.closed_per_x;
    moved.position = moved.position + detail::times<wide>(to - from, followed);
    moved.velocity =
        moved.velocity + detail::times<wide>(to - from, rate.at_least_zero() * response.closed_per_x);

    const bool settled =
        x > 0 && detail::is_negligible(moved.velocity) && detail::is_negligible<wide>(moved.position - to);
    return detail::body_as<T>(settled ? body<wide>{to, detail::zero_like(velocity)} : moved);
}

/// A spring that may swing. With a `damping_ratio` of 0 it swings for ever, at `rate` radians in a unit of
/// time. At 0.3 it overshoots by 37%, at 1 it is critically damped, and above 1 it is slower.
template <class T, class Target = T>
[[nodiscard]] body<T> spring(const body<T>& state, const Target& target, any_number rate,
                             any_number damping_ratio, any_number dt) {
    return evenstep::spring_follow(state, target, target, rate, damping_ratio, dt);
}

} // namespace evenstep

#endif
