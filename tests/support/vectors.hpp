#ifndef EVENSTEP_TESTS_SUPPORT_VECTORS_HPP
#define EVENSTEP_TESTS_SUPPORT_VECTORS_HPP

// Vector types as users write them, with no more than the library asks for.
namespace user {

struct vec2 {
    double x;
    double y;
};

constexpr vec2 operator+(vec2 a, vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr vec2 operator-(vec2 a, vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr vec2 operator*(vec2 a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr double dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}
constexpr bool operator==(vec2 a, vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/// It has no `x`, no `dot` and no default constructor.
template <class Real>
class grey {
public:
    constexpr explicit grey(Real level) : level_{level} {}
    [[nodiscard]] constexpr Real level() const { return level_; }
    constexpr grey operator+(const grey& other) const { return grey{level_ + other.level_}; }
    constexpr grey operator-(const grey& other) const { return grey{level_ - other.level_}; }
    constexpr grey operator*(Real factor) const { return grey{level_ * factor}; }

private:
    Real level_;
};

} // namespace user

#endif
