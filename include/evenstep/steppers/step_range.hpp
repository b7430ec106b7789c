#ifndef EVENSTEP_STEPPERS_STEP_RANGE_HPP
#define EVENSTEP_STEPPERS_STEP_RANGE_HPP

#include "../detail/step_iterator.hpp"

#include <cstdint>

namespace evenstep {

/// The steps of one frame, as a stepper's advance() returns them. Loop over them once:
///
///     for (const auto step : stepper.advance(elapsed)) {
///         world.update(step.dt);
///     }
///
/// `begin()` and `++` each take a step from the stepper, so a step is counted before the loop's body runs.
/// The range points to the stepper, and must not outlive it.
template <class Stepper>
class [[nodiscard]] step_range {
    using step_type = typename Stepper::step_type;

    struct cursor {
        Stepper* owner = nullptr;
        std::int64_t cap = 0;
        std::int64_t taken = 0;

        [[nodiscard]] constexpr bool has_step() const noexcept {
            return owner->step_is_due() && (taken < cap || taken < owner->raised_cap());
        }

        constexpr step_type take_step() noexcept {
            ++taken;
            return owner->take_step();
        }
    };

public:
    using iterator = detail::step_iterator<cursor, step_type>;

    /// Whether no step is due. It takes no step. Do not ask `begin() == end()`, because that takes one.
    [[nodiscard]] constexpr bool empty() const noexcept { return !start_.has_step(); }

    [[nodiscard]] constexpr iterator begin() const noexcept { return iterator{start_}; }
    [[nodiscard]] constexpr iterator end() const noexcept { return iterator{}; }

private:
    friend Stepper;

    constexpr step_range(Stepper& owner, std::int64_t cap) noexcept : start_{&owner, cap} {}

    cursor start_;
};

} // namespace evenstep

#endif
