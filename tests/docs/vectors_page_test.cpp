#include "support/test.hpp"

#include <array>

// The code of docs/vectors.md.

namespace vectors_page {

struct colour {
    float red, green, blue;
};

} // namespace vectors_page

using vectors_page::colour;

template <>
struct evenstep::vector_traits<colour> {
    static std::array<float, 3> to_array(const colour& c) { return {c.red, c.green, c.blue}; }
    static colour from_array(const std::array<float, 3>& a) { return {a[0], a[1], a[2]}; }
};

TEST_CASE("vectors page: a plain struct") {
    struct point {
        float x, y;
    };

    evenstep::body<point> stone{{0, 0}, {3, 40}};
    stone = evenstep::accelerate(stone, {0, -10}, 2);
    CHECK(stone.position.x == 6);
    CHECK(stone.position.y == 60);
}

TEST_CASE("vectors page: your own type") {
    const colour faded = evenstep::smooth(colour{1, 0, 0}, {0, 0, 1}, evenstep::rate_from_half_life(1), 2);
    CHECK(faded.red == 0.25F);
    CHECK(faded.blue == 0.75F);
}

TEST_CASE("vectors page: limits") {
    const evenstep::body<colour> running{{0, 0, 0}, {5, 0, 0}};
    CHECK(evenstep::accelerate(running, {0, 10, 0}, 5, 1).velocity.red < 2);
    CHECK(evenstep::per_frame(running, 1, {0, 10, 0}, 5, 1).velocity.red == 5);

    // The exact move is a millionth, but the last digit of 10,000 is a thousandth.
    CHECK(evenstep::smooth(colour{10'000, 0, 0}, {10'000, 1, 0}, 1, 1e-6).green > 1e-3F);
}
