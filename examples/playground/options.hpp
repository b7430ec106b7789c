#ifndef PLAYGROUND_OPTIONS_HPP
#define PLAYGROUND_OPTIONS_HPP

namespace playground {

/// As a frame rate: one frame for each frame of the real screen.
inline constexpr int screen_rate = 0;

/// What the viewer has chosen.
struct options {
    int hertz = screen_rate;
    double speed = 1;
    bool paused = false;
    bool focused = true;
    bool jitter = false;
    bool interpolation = true;
    bool smoothing = true;

    [[nodiscard]] bool running() const { return focused && !paused; }
};

} // namespace playground

#endif
