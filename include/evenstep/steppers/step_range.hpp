#ifndef EVENSTEP_STEPPERS_STEP_RANGE_HPP
#define EVENSTEP_STEPPERS_STEP_RANGE_HPP

#include <array> // for the iterator tags, at a fraction of the compile time of <iterator>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace evenstep::detail {

/// A single pass over the steps that `source.take(step)` gives, `budget` at most. `begin()` and `++` each
/// take one, so a step is counted before the loop's body runs. `Source` is a pointer to a stepper, or a
/// value.
template <class Source, class Step>
class [[nodiscard]] step_range {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Step;
        using difference_type = std::ptrdiff_t;
        using pointer = const Step*;
        using reference = const Step&;

        constexpr iterator() noexcept = default;
        constexpr iterator(Source source, std::int64_t budget) noexcept : source_{source}, budget_{budget} {
            ++*this;
        }

        constexpr reference operator*() const noexcept { return current_; }
        constexpr pointer operator->() const noexcept { return &current_; }

        constexpr iterator& operator++() noexcept {
            ended_ = --budget_ < 0 || !take(source_, current_);
            return *this;
        }
        constexpr iterator operator++(int) noexcept {
            const iterator before = *this;
            ++*this;
            return before;
        }

        friend constexpr bool operator==(const iterator& a, const iterator& b) noexcept {
            return a.ended_ == b.ended_;
        }
        friend constexpr bool operator!=(const iterator& a, const iterator& b) noexcept { return !(a == b); }

    private:
        Source source_{};
        std::int64_t budget_ = 0;
        Step current_{};
        bool ended_ = true;
    };

    constexpr step_range(Source source, std::int64_t budget) noexcept : source_{source}, budget_{budget} {}

    [[nodiscard]] constexpr iterator begin() const noexcept { return iterator{source_, budget_}; }
    [[nodiscard]] constexpr iterator end() const noexcept { return iterator{}; }

private:
    static constexpr bool take(Source& source, Step& taken) noexcept {
        if constexpr (std::is_pointer_v<Source>) {
            return source->take(taken);
        } else {
            return source.take(taken);
        }
    }

    Source source_;
    std::int64_t budget_;
};

} // namespace evenstep::detail

#endif
