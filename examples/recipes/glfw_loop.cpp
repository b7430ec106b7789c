// A GLFW loop: the window fades between two colours, and Space turns the fade round. It closes after 2 s.

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>

#include <GLFW/glfw3.h>

#include <chrono>
#include <cmath>
#include <cstdio>

namespace {

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (key == GLFW_KEY_SPACE) {
        static_cast<evenstep::button_latch*>(glfwGetWindowUserPointer(window))->set(action != GLFW_RELEASE);
    }
}

/// Returns whether the fade came as far as it should.
bool run(GLFWwindow* window) {
    evenstep::smooth_clock frames;
    evenstep::fixed_stepper stepper;
    evenstep::limiter cap{{evenstep::frequency{500}, std::chrono::seconds{0}}}; // vsync can be off
    evenstep::button_latch space;
    evenstep::interpolated<float> shade{0};
    float target = 1;
    evenstep::duration turned_at{};

    glfwSetWindowUserPointer(window, &space);
    glfwSetKeyCallback(window, on_key);
    while (glfwWindowShouldClose(window) == GLFW_FALSE && stepper.time() < std::chrono::seconds{2}) {
        glfwPollEvents();
        const auto now = evenstep::from_counter(glfwGetTimerValue(), glfwGetTimerFrequency());
        for (const auto step : stepper.advance(frames.lap(now))) {
            if (space.take().presses % 2 == 1) {
                target = 1 - target;
                turned_at = step.start;
            }
            shade.push(evenstep::smooth(shade.current(), target, 3, step.dt));
        }
        glClearColor(0.1F, shade.at(stepper.alpha()), 0.4F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glfwSwapBuffers(window);
        cap.wait();
    }
    std::printf("shade %.1f\n", static_cast<double>(shade.current()));
    const auto seconds = evenstep::to_seconds<float>(stepper.time() - turned_at);
    return std::abs(shade.current() - target) < std::exp(-3 * seconds) + 1e-4F;
}

} // namespace

int main() {
    glfwSetErrorCallback(
        [](int /*code*/, const char* message) { std::fprintf(stderr, "GLFW: %s\n", message); });
    GLFWwindow* const window =
        glfwInit() == GLFW_TRUE ? glfwCreateWindow(640, 360, "evenstep", nullptr, nullptr) : nullptr;
    bool faded = false;
    if (window != nullptr) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        faded = run(window);
    }
    glfwTerminate();
    return faded ? 0 : 1;
}
