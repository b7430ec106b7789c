#ifndef PLAYGROUND_VIEW_HPP
#define PLAYGROUND_VIEW_HPP

#include "canvas.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace playground {

/// A canvas in a game's own coordinates. It shows the part `shown` of the game as large as fits in `area` of
/// the host's canvas. Text keeps its size.
class view : public canvas {
public:
    view(canvas& host, const box& area, const box& shown)
        : host_{host}, shown_{shown}, scale_{std::min(area.width / shown.width, area.height / shown.height)},
          origin_{area.centre() - shown.centre() * scale_} {}

    /// What lies outside the part that is shown is cut off.
    void fill(const box& area, colour paint) override {
        const vec2 from = on_host({std::max(area.x, shown_.x), std::max(area.y, shown_.y)});
        const vec2 to =
            on_host({std::min(area.right(), shown_.right()), std::min(area.bottom(), shown_.bottom())});
        if (from.x < to.x && from.y < to.y) {
            host_.fill({from.x, from.y, to.x - from.x, to.y - from.y}, paint);
        }
    }

    void fill_convex(const std::vector<vec2>& corners, colour paint) override {
        std::vector<vec2> moved = corners;
        for (vec2& corner : moved) {
            corner = on_host(corner);
        }
        host_.fill_convex(moved, paint);
    }

    void text(vec2 top, const std::string& words, colour paint, float anchor) override {
        host_.text(on_host(top), words, paint, anchor);
    }

    [[nodiscard]] float line_height() const override { return host_.line_height() / scale_; }

private:
    [[nodiscard]] vec2 on_host(vec2 point) const { return origin_ + point * scale_; }

    canvas& host_;
    box shown_;
    float scale_;
    vec2 origin_;
};

} // namespace playground

#endif
