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
    grass = 0x1C3A2C,
    line = 0x323D4F,
    slate = 0x5B6A80,
    dim = 0x9DABC0,
    bright = 0xEEF2F7,
    blue = 0x5AB0FF,
    green = 0x6BE6A0,
    yellow = 0xFFD166,
    orange = 0xFF9F5A,
    red = 0xFF6B7A,
};

/// All that a host must draw.
class canvas {
public:
    virtual ~canvas() = default;

    virtual void fill(const box& area, colour paint) = 0;
    virtual void fill_convex(const std::vector<vec2>& corners, colour paint) = 0;

    /// One line of ASCII. `anchor` is the fraction of its width that lies left of `top`: 0.5 centres it.
    virtual void text(vec2 top, const std::string& words, colour paint, float anchor) = 0;

    /// The host chooses the size of the text, so that it can be read on any screen.
    [[nodiscard]] virtual float line_height() const = 0;
};

void draw_text(canvas& picture, vec2 top_left, const std::string& words, colour paint = colour::dim);
void draw_centred(canvas& picture, vec2 top, const std::string& words, colour paint);
void draw_right_aligned(canvas& picture, vec2 top_right, const std::string& words, colour paint);
void draw_banner(canvas& picture, vec2 centre, const std::string& words);
void draw_disc(canvas& picture, vec2 centre, float radius, colour paint);
void draw_line(canvas& picture, vec2 from, vec2 to, float width, colour paint);

/// A bar that is filled to `fraction`, from 0 to 1.
void draw_meter(canvas& picture, const box& area, float fraction, colour paint);

/// `value` with so many decimals.
std::string decimal(double value, int decimals = 0);

} // namespace playground

#endif
