// A raylib loop: a ball crosses the window, and Space turns it round. It closes after 2 s.

#include <evenstep/evenstep.hpp>

#include <raylib.h>

#include <chrono>
#include <cmath>
#include <cstdio>

int main() {
    SetConfigFlags(FLAG_VSYNC_HINT);
    InitWindow(640, 360, "evenstep");
    SetTargetFPS(500); // a cap, because vsync can be off

    evenstep::smooth_clock frames;
    evenstep::fixed_stepper stepper;
    evenstep::button_latch space;
    evenstep::interpolated<Vector2> ball{Vector2{80, 180}};
    float velocity = 240;

    while (!WindowShouldClose() && stepper.time() < std::chrono::seconds{2}) {
        for (int key = GetKeyPressed(); key != KEY_NULL; key = GetKeyPressed()) {
            if (key == KEY_SPACE) {
                space.set(true); // IsKeyDown() alone misses a tap that ends in the same frame
            }
        }
        space.set(IsKeyDown(KEY_SPACE));
        for (const auto step : stepper.advance(frames.lap(evenstep::from_seconds(GetTime())))) {
            velocity = space.take().presses % 2 == 1 ? -velocity : velocity;
            ball.push({ball.current().x + velocity * step.dt, 180});
        }
        BeginDrawing();
        ClearBackground(BLACK);
        DrawCircleV(ball.at(stepper.alpha()), 20, GOLD);
        EndDrawing();
    }
    CloseWindow();

    const double mean_speed =
        static_cast<double>(ball.current().x - 80) / evenstep::to_seconds(stepper.time());
    std::printf("mean speed %.1f\n", mean_speed);
    return std::abs(mean_speed - 240) < 0.05 ? 0 : 1; // if nobody pressed Space
}
