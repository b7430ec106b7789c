#include "canvas.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace playground {

void draw_text(canvas& picture, vec2 top_left, const std::string& words, colour paint) {
    picture.text(top_left, words, paint, 0);
}

void draw_centred(canvas& picture, vec2 top, const std::string& words, colour paint) {
    picture.text(top, words, paint, 0.5F);
}

void draw_right_aligned(canvas& picture, vec2 top_right, const std::string& words, colour paint) {
    picture.text(top_right, words, paint, 1);
}

void draw_banner(canvas& picture, vec2 centre, const std::string& words) {
    const float line = picture.line_height();
    picture.fill(box::around(centre, 14 * line, 3 * line), colour::line);
    draw_centred(picture, centre - vec2{0, line / 2}, words, colour::bright);
}

void draw_disc(canvas& picture, vec2 centre, float radius, colour paint) {
    const int count = radius < 40 ? 20 : 96;
    std::vector<vec2> corners;
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(count);
        corners.push_back(centre + vec2{std::cos(angle), std::sin(angle)} * radius);
    }
    picture.fill_convex(corners, paint);
}

void draw_line(canvas& picture, vec2 from, vec2 to, float width, colour paint) {
    const vec2 along = to - from;
    const float length = std::sqrt(dot(along, along));
    if (length > 0) {
        const vec2 side = vec2{-along.y, along.x} * (width / 2 / length);
        picture.fill_convex({from + side, to + side, to - side, from - side}, paint);
    }
}

void draw_meter(canvas& picture, const box& area, float fraction, colour paint) {
    picture.fill(area, colour::line);
    picture.fill({area.x, area.y, area.width * fraction, area.height}, paint);
}

std::string decimal(double value, int decimals) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
    return digits.data();
}

} // namespace playground
