// The playground in a browser. shell.html sends the frames and the input, and canvas.js draws.

#include "app.hpp"

#include <cstddef>
#include <cstdint>

extern "C" {
void canvas_fill(float x, float y, float width, float height, std::uint32_t paint);
void canvas_fill_convex(const playground::vec2* corners, std::size_t count, std::uint32_t paint);
void canvas_text(float x, float y, const char* words, std::uint32_t paint, float anchor, float height);
}

namespace {

using playground::colour;

class web_canvas : public playground::canvas {
public:
    void fill(const playground::box& area, colour paint) override {
        canvas_fill(area.x, area.y, area.width, area.height, static_cast<std::uint32_t>(paint));
    }

    void fill_convex(const std::vector<playground::vec2>& corners, colour paint) override {
        canvas_fill_convex(corners.data(), corners.size(), static_cast<std::uint32_t>(paint));
    }

    void text(playground::vec2 top, const std::string& words, colour paint, float anchor,
              float size) override {
        canvas_text(top.x, top.y, words.c_str(), static_cast<std::uint32_t>(paint), anchor, size * letter);
    }
};

playground::app& the_app() {
    static playground::app running;
    return running;
}

} // namespace

// Timestamps are the page's, in milliseconds.
extern "C" {

void playground_frame(double now) {
    web_canvas picture;
    the_app().update(evenstep::from_milliseconds(now));
    the_app().draw(picture);
}

void playground_key(double timestamp, char key, bool down) {
    the_app().key(evenstep::from_milliseconds(timestamp), key, down);
}

void playground_pointer(double timestamp, float x, float y, bool down) {
    the_app().pointer(evenstep::from_milliseconds(timestamp), {x, y}, down);
}

void playground_focus(double timestamp, bool focused) {
    the_app().focus(evenstep::from_milliseconds(timestamp), focused);
}

double playground_game_seconds() {
    return evenstep::to_seconds(the_app().figures().time);
}
}
