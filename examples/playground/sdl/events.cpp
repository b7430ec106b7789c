#include "events.hpp"

#include "layout.hpp"

#include <vector>

namespace playground {
namespace {

constexpr pointer_id mouse = 0; // SDL gives this number to no finger

/// A scancode is a position on the keyboard, whatever the layout.
char key_at(SDL_Scancode position) {
    if (position >= SDL_SCANCODE_A && position <= SDL_SCANCODE_Z) {
        return static_cast<char>('A' + (position - SDL_SCANCODE_A));
    }
    if (position >= SDL_SCANCODE_1 && position <= SDL_SCANCODE_9) {
        return static_cast<char>('1' + (position - SDL_SCANCODE_1));
    }
    switch (position) {
    case SDL_SCANCODE_LEFT:
        return left_arrow;
    case SDL_SCANCODE_RIGHT:
        return right_arrow;
    case SDL_SCANCODE_UP:
        return up_arrow;
    case SDL_SCANCODE_SPACE:
        return ' ';
    default:
        return '\0';
    }
}

float across_stage(float x) {
    return (x - stage_area.x) / stage_area.width;
}

void press_at(app& target, duration timestamp, pointer_id id, vec2 point) {
    if (stage_area.contains(point)) {
        target.pointer_down(timestamp, id, across_stage(point.x));
    }
    const std::vector<control> controls = target.controls();
    for (std::size_t index = 0; index < controls.size(); ++index) {
        if (control_area(index).contains(point)) {
            target.command(timestamp, controls[index].key);
        }
    }
}

void send_mouse_button(app& target, duration timestamp, const SDL_MouseButtonEvent& click) {
    if (click.button != SDL_BUTTON_LEFT || click.which == finger_as_mouse) {
        return;
    }
    if (click.down) {
        press_at(target, timestamp, mouse, {click.x, click.y});
    } else {
        target.pointer_up(timestamp, mouse);
    }
}

} // namespace

void send_event(app& target, const SDL_Event& event) {
    const duration timestamp = from_ticks(event.common.timestamp);
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
        if ((event.key.mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)) == 0) {
            target.key_down(timestamp, key_at(event.key.scancode), event.key.repeat);
        }
        break;
    case SDL_EVENT_KEY_UP:
        target.key_up(timestamp, key_at(event.key.scancode));
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        send_mouse_button(target, timestamp, event.button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        target.pointer_move(timestamp, mouse, across_stage(event.motion.x));
        break;
    case SDL_EVENT_FINGER_DOWN:
        press_at(target, timestamp, event.tfinger.fingerID, {event.tfinger.x, event.tfinger.y});
        break;
    case SDL_EVENT_FINGER_MOTION:
        target.pointer_move(timestamp, event.tfinger.fingerID, across_stage(event.tfinger.x));
        break;
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        target.pointer_up(timestamp, event.tfinger.fingerID);
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        target.focus(timestamp, event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
        break;
    default:
        break;
    }
}

} // namespace playground
