#ifndef PLAYGROUND_CANVAS_HPP
#define PLAYGROUND_CANVAS_HPP

#include "geometry.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace playground {

/// 0xRRGGBB.
enum class colour : std::uint32_t {
    night = 0x11151C,
    panel = 0x1B222D,
    line = 0x323D4F,
    dim = 0x8D9BB0,
    bright = 0xEEF2F7,
    blue = 0x5AB0FF,
    green = 0x58D68D,
    yellow = 0xFFD166,
    orange = 0xFF9F5A,
    red = 0xFF6B7A,
};

/// All that a host must draw.
class canvas {
public:
    /// The height of a letter of size 1, and the most that it is wide.
    static constexpr float letter = 16;

    virtual ~canvas() = default;

    virtual void fill(const box& area, colour paint) = 0;
    virtual void fill_convex(const std::vector<vec2>& corners, colour paint) = 0;

    /// One line of ASCII. `anchor` is the share of its width that lies left of `top`: 0.5 centres it.
    virtual void text(vec2 top, const std::string& words, colour paint, float anchor, float size) = 0;
};

void draw_text(canvas& picture, vec2 top_left, const std::string& words, colour paint = colour::dim);
void draw_centred(canvas& picture, vec2 top, const std::string& words, colour paint, float size = 1);
void draw_disc(canvas& picture, vec2 centre, float radius, colour paint);
void draw_line(canvas& picture, vec2 from, vec2 to, float width, colour paint);

/// A bar that is filled to `share`, from 0 to 1.
void draw_meter(canvas& picture, const box& area, float share, colour paint);

/// `value` with so many decimals.
std::string decimal(double value, int decimals = 0);

} // namespace playground

#endif
