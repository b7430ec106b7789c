// The time and the peak memory of one comparison on the default displays. Usage: kit_cost SECONDS VALUES

#include <evenstep/evenstep.hpp>
#include <evenstep/testing.hpp>

#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <vector>

int main(int argc, char** argv) {
    const double seconds = argc == 3 ? std::strtod(argv[1], nullptr) : 0;
    const long count = argc == 3 ? std::strtol(argv[2], nullptr, 10) : 0;
    if (seconds <= 0 || count <= 0) {
        std::fputs("usage: kit_cost SECONDS VALUES\n", stderr);
        return 2;
    }
    std::vector<std::string> names;
    for (long i = 0; i < count; ++i) {
        names.push_back("value " + std::to_string(i));
    }
    const auto game = [&names](evenstep::testing::run& run) {
        evenstep::delta_stepper stepper;
        for (const auto frame : run.frames()) {
            for (const auto step : stepper.advance(frame.elapsed)) {
                for (const std::string& name : names) {
                    run.watch(name, 240 * evenstep::to_seconds(step.start + step.delta));
                }
            }
        }
    };
    const auto report = evenstep::testing::compare(
        game, {evenstep::testing::common_displays(), evenstep::from_seconds(seconds)});

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%.3f s of CPU, %ld kB. %s\n", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
                usage.ru_maxrss, report.text().c_str());
    return report ? 0 : 1;
}
