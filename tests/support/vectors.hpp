#ifndef EVENSTEP_TESTS_SUPPORT_VECTORS_HPP
#define EVENSTEP_TESTS_SUPPORT_VECTORS_HPP

// Include the library first.

#include <array>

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

/// C structs, as raylib and Box2D 3 have.
struct plain2 {
    float x;
    float y;
};

struct plain3 {
    double x;
    double y;
    double z;
};

/// It has operators but no `dot`, and its default is not zero.
struct no_dot {
    float x = 7;
    float y = 7;

    friend constexpr no_dot operator+(no_dot a, no_dot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr no_dot operator-(no_dot a, no_dot b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr no_dot operator*(no_dot a, float factor) { return {a.x * factor, a.y * factor}; }
};

/// It has no operators, no `x` and no default constructor, so it needs vector_traits.
class place {
public:
    constexpr place(float east, float north) : east_{east}, north_{north} {}
    [[nodiscard]] constexpr float east() const { return east_; }
    [[nodiscard]] constexpr float north() const { return north_; }

private:
    float east_;
    float north_;
};

} // namespace user

template <>
struct evenstep::vector_traits<user::place> {
    static constexpr std::array<float, 2> to_array(const user::place& at) { return {at.east(), at.north()}; }
    static constexpr user::place from_array(const std::array<float, 2>& parts) {
        return {parts[0], parts[1]};
    }
};

#endif
