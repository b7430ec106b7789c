// A whole SDL3 program: the arrow keys move a square, and Space makes it jump. It pauses when the window
// loses the focus. With --self-test it presses its own keys, checks what they did, and quits.

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace {

using namespace std::chrono_literals;

struct game {
    SDL_Renderer* renderer = nullptr;
    bool running = true;

    evenstep::smooth_clock frames{};
    evenstep::fixed_stepper stepper{};
    evenstep::limiter cap{{evenstep::frequency{500}, 0s}}; // vsync can be off, or the window hidden

    evenstep::button_latch left{};
    evenstep::button_latch right{};
    evenstep::button_latch jump{};

    SDL_FPoint position{300, 0}; // y is the height
    float climb = 0;             // pixels a second
    int jumps = 0;
    evenstep::interpolated<SDL_FPoint> drawn{position};

    void on_key(SDL_Scancode key, bool down) {
        if (key == SDL_SCANCODE_LEFT) {
            left.set(down);
        } else if (key == SDL_SCANCODE_RIGHT) {
            right.set(down);
        } else if (key == SDL_SCANCODE_SPACE) {
            jump.set(down);
        }
    }

    void on_event(const SDL_Event& event) {
        if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
            on_key(event.key.scancode, event.key.down);
        } else if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST) {
            stepper.pause();
        } else if (event.type == SDL_EVENT_WINDOW_FOCUS_GAINED) {
            stepper.resume();
            jump.clear(); // forgets the presses that were made in the pause
        } else if (event.type == SDL_EVENT_QUIT) {
            running = false;
        }
    }

    void update(const evenstep::step& step) {
        position.x += right.take().down ? 240 * step.dt : 0.0F;
        position.x -= left.take().down ? 240 * step.dt : 0.0F;
        if (jump.take().presses > 0) {
            climb = 400;
            ++jumps;
        }
        const auto flight = evenstep::accelerate(evenstep::body<float>{position.y, climb}, -1200, step.dt);
        position.y = flight.position > 0 ? flight.position : 0.0F;
        climb = flight.position > 0 ? flight.velocity : 0.0F;
        drawn.push(position);
    }

    void draw(float alpha) const {
        const SDL_FPoint corner = drawn.at(alpha);
        const SDL_FRect square{corner.x, 320 - corner.y, 40, 40};
        SDL_SetRenderDrawColor(renderer, 20, 24, 40, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, 250, 200, 80, SDL_ALPHA_OPAQUE);
        SDL_RenderFillRect(renderer, &square);
        SDL_RenderPresent(renderer);
    }

    void frame() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            on_event(event);
        }
        const auto now = evenstep::from_counter(SDL_GetTicksNS(), 1'000'000'000);
        for (const auto step : stepper.advance(frames.lap(now))) {
            update(step);
        }
        draw(stepper.alpha());
        cap.wait();
    }
};

void push_event(SDL_EventType type, SDL_Scancode key = SDL_SCANCODE_UNKNOWN) {
    SDL_Event event{};
    if (key != SDL_SCANCODE_UNKNOWN) {
        event.key.scancode = key;
        event.key.down = type == SDL_EVENT_KEY_DOWN;
    }
    event.type = type;
    SDL_PushEvent(&event);
}

void tap_space() {
    push_event(SDL_EVENT_KEY_DOWN, SDL_SCANCODE_SPACE);
    push_event(SDL_EVENT_KEY_UP, SDL_SCANCODE_SPACE);
}

bool self_test(game& played) {
    const auto run_for = [&](evenstep::duration length) {
        const auto end = SDL_GetTicksNS() + static_cast<std::uint64_t>(length.count());
        const std::int64_t first = played.stepper.index();
        do {
            played.frame();
        } while (SDL_GetTicksNS() < end || (played.stepper.index() == first && !played.stepper.paused()));
        return played.stepper.index() - first;
    };
    push_event(SDL_EVENT_KEY_DOWN, SDL_SCANCODE_RIGHT);
    tap_space();
    run_for(100ms);
    const bool tap_counts_once = played.jumps == 1;

    push_event(SDL_EVENT_WINDOW_FOCUS_LOST);
    tap_space();
    const bool pause_stops_steps = run_for(100ms) == 0;

    push_event(SDL_EVENT_WINDOW_FOCUS_GAINED);
    run_for(100ms);
    const bool tap_in_pause_is_forgotten = played.jumps == 1;
    const float expected_x = 300 + 4 * static_cast<float>(played.stepper.index());
    const bool held_key_acts_in_every_step = std::abs(played.position.x - expected_x) < 0.01F;
    return tap_counts_once && pause_stops_steps && tap_in_pause_is_forgotten && held_key_acts_in_every_step;
}

} // namespace

int main(int argc, char** argv) {
    const bool testing = argc == 2 && std::string_view{argv[1]} == "--self-test";
    if (argc > 1 && !testing) {
        SDL_Log("Usage: sdl3_game [--self-test]");
        return 2;
    }
    SDL_Window* window = nullptr;
    game played;
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("evenstep", 640, 360, 0, &window, &played.renderer)) {
        SDL_Log("SDL: %s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderVSync(played.renderer, 1);

    const bool passed = !testing || self_test(played);
    while (!testing && played.running) {
        played.frame();
    }
    SDL_DestroyRenderer(played.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    if (!passed) {
        SDL_Log("The self-test failed.");
    }
    return passed ? 0 : 1;
}
