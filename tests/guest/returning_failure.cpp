// An EVENSTEP_FAIL that returns leaves an object with its default settings.

namespace {
int failures = 0;
} // namespace

#define EVENSTEP_FAIL(message) ++failures
#include <evenstep/evenstep.hpp>

int main() {
    const evenstep::fixed_stepper stepper{{evenstep::frequency{0}}};
    const auto parts = evenstep::subdivide(std::chrono::seconds{1}, evenstep::duration{0});
    return failures == 2 && stepper.config().rate == evenstep::frequency{60} && parts.begin() == parts.end()
               ? 0
               : 1;
}
