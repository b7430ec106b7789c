#ifndef EVENSTEP_DETAIL_STEP_ITERATOR_HPP
#define EVENSTEP_DETAIL_STEP_ITERATOR_HPP

#include <array> // for the iterator tags, at a fraction of the compile time of <iterator>
#include <cstddef>

namespace evenstep::detail {

/// An input iterator over the steps of a `Source`, which has `has_step()` and `take_step()`.
template <class Source, class Step>
class step_iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Step;
    using difference_type = std::ptrdiff_t;
    using pointer = const Step*;
    using reference = const Step&;

    /// The end.
    constexpr step_iterator() = default;

    /// Takes the first step.
    constexpr explicit step_iterator(const Source& source) noexcept : source_{source} { ++*this; }

    constexpr reference operator*() const noexcept { return current_; }
    constexpr pointer operator->() const noexcept { return &current_; }

    constexpr step_iterator& operator++() noexcept {
        ended_ = !source_.has_step();
        if (!ended_) {
            current_ = source_.take_step();
        }
        return *this;
    }
    constexpr step_iterator operator++(int) noexcept {
        const step_iterator before = *this;
        ++*this;
        return before;
    }

    friend constexpr bool operator==(const step_iterator& a, const step_iterator& b) noexcept {
        return a.ended_ == b.ended_;
    }
    friend constexpr bool operator!=(const step_iterator& a, const step_iterator& b) noexcept {
        return !(a == b);
    }

private:
    Source source_{};
    Step current_{};
    bool ended_ = true;
};

} // namespace evenstep::detail

#endif
