// Prints docs/pacing.svg: one noisy 60 Hz trace through each clock.

#include <evenstep/evenstep.hpp>
#include <evenstep/testing.hpp>

#include <chrono>
#include <cstddef>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

using namespace std::chrono_literals;

constexpr std::size_t first_frame = 150;
constexpr double left = 60;
constexpr double frame_width = 4;

void label(double x, double y, const std::string& words, const char* anchor = "start") {
    std::cout << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << words
              << "</text>\n";
}

void grid_line(double y, const std::string& words) {
    std::cout << "<path d='M" << left << ' ' << y << "H900' stroke='#ddd'/>\n";
    label(left - 8, y + 4, words, "end");
}

/// A panel 200 high: the frame times above, and the steps of each frame below.
template <class Clock>
void panel(const std::vector<evenstep::duration>& timestamps, double top, const char* name,
           const char* paint) {
    const auto time_y = [top](double ms) { return top + 150 - 3.6 * ms; };
    const auto steps_y = [top](int count) { return top + 184 - 14 * count; };
    Clock frames;
    evenstep::fixed_stepper stepper;
    std::ostringstream times;
    std::ostringstream counts;
    for (std::size_t i = 0; i < timestamps.size(); ++i) {
        const evenstep::duration elapsed = frames.lap(timestamps[i]);
        int steps = 0;
        for ([[maybe_unused]] const auto step : stepper.advance(elapsed)) {
            ++steps;
        }
        if (i >= first_frame) {
            const double x = left + frame_width * static_cast<double>(i - first_frame);
            times << x << ',' << time_y(evenstep::to_seconds(elapsed) * 1000) << ' ';
            counts << x << ',' << steps_y(steps) << ' ' << x + frame_width << ',' << steps_y(steps) << ' ';
        }
    }
    label(left, top + 16, std::string{name} + ": frame time, and steps in each frame");
    grid_line(time_y(100.0 / 3), "33.3 ms");
    grid_line(time_y(50.0 / 3), "16.7 ms");
    for (const int count : {0, 1, 2}) {
        grid_line(steps_y(count), std::to_string(count));
    }
    for (const std::string& points : {times.str(), counts.str()}) {
        std::cout << "<polyline fill='none' stroke-width='1.5' stroke='" << paint << "' points='" << points
                  << "'/>\n";
    }
}

} // namespace

int main() {
    const auto screen = evenstep::testing::display{evenstep::frequency{60}}.with_jitter(1500us).with_stall(
        4500ms, 33'333'333ns);
    const auto timestamps = screen.timestamps(6s);
    std::cout.precision(4);
    std::cout << "<svg xmlns='http://www.w3.org/2000/svg' width='920' height='410' font-family='sans-serif' "
                 "font-size='12'>\n<rect width='920' height='410' fill='white'/>\n";
    panel<evenstep::frame_clock>(timestamps, 0, "frame_clock", "#d9534f");
    panel<evenstep::smooth_clock>(timestamps, 205, "smooth_clock", "#1f7ac4");
    std::cout << "</svg>\n";
}
