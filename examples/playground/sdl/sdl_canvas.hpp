#ifndef PLAYGROUND_SDL_CANVAS_HPP
#define PLAYGROUND_SDL_CANVAS_HPP

#include "canvas.hpp"
#include "layout.hpp"

#include <SDL3/SDL_render.h>

#include <cstdint>
#include <string>
#include <vector>

namespace playground {

class sdl_canvas : public canvas {
public:
    explicit sdl_canvas(SDL_Renderer* renderer) : renderer_{renderer} {}

    void clear() {
        use(colour::night);
        SDL_RenderClear(renderer_);
    }

    void fill(const box& area, colour paint) override {
        const SDL_FRect rectangle{area.x, area.y, area.width, area.height};
        use(paint);
        SDL_RenderFillRect(renderer_, &rectangle);
    }

    void fill_convex(const std::vector<vec2>& corners, colour paint) override {
        std::vector<SDL_Vertex> fan;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            for (const vec2 corner : {corners.front(), corners[i - 1], corners[i]}) {
                fan.push_back({{corner.x, corner.y}, channels(paint), {}});
            }
        }
        SDL_RenderGeometry(renderer_, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
    }

    void text(vec2 top, const std::string& words, colour paint, float anchor) override {
        const float scale = letter_size / SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE;
        const float left = top.x - anchor * letter_size * static_cast<float>(words.size());
        use(paint);
        SDL_SetRenderScale(renderer_, scale, scale);
        SDL_RenderDebugText(renderer_, left / scale, (top.y + 3) / scale, words.c_str());
        SDL_SetRenderScale(renderer_, 1, 1);
    }

    [[nodiscard]] float line_height() const override { return letter_size + 6; }

private:
    static SDL_FColor channels(colour paint) {
        const auto channel = [paint](unsigned shift) {
            return static_cast<float>(static_cast<std::uint32_t>(paint) >> shift & 0xFFU) / 255;
        };
        return {channel(16), channel(8), channel(0), 1};
    }

    void use(colour paint) {
        const SDL_FColor parts = channels(paint);
        SDL_SetRenderDrawColorFloat(renderer_, parts.r, parts.g, parts.b, parts.a);
    }

    SDL_Renderer* renderer_;
};

} // namespace playground

#endif
