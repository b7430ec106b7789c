#ifndef PLAYGROUND_EVENTS_HPP
#define PLAYGROUND_EVENTS_HPP

#include "app.hpp"

#include <SDL3/SDL_events.h>

namespace playground {

/// SDL also reports the first finger as this mouse. Its own name, SDL_TOUCH_MOUSEID, is a C cast.
inline constexpr auto finger_as_mouse = static_cast<SDL_MouseID>(-1);

inline duration from_ticks(Uint64 nanoseconds) {
    return duration{static_cast<duration::rep>(nanoseconds)};
}

/// Tells the app of a key, the mouse, a finger or the focus. Positions must be in render coordinates.
void send_event(app& target, const SDL_Event& event);

} // namespace playground

#endif
