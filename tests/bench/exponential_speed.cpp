// Times the library's exponential beside the standard one. The library's gives exp(-x) and 1 - exp(-x) at
// once.

#include <evenstep/motion/detail/exponential.hpp>
#include <evenstep/testing/detail/random.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

/// Nanoseconds a call, in the quickest of 200 rounds.
template <class Function>
double time_calls(const std::vector<double>& arguments, Function function) {
    std::chrono::duration<double, std::nano> quickest = std::chrono::hours{1};
    for (int round = 0; round < 200; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (const double x : arguments) {
            [[maybe_unused]] volatile double kept = function(x);
        }
        quickest = std::min<decltype(quickest)>(quickest, std::chrono::steady_clock::now() - start);
    }
    return quickest.count() / static_cast<double>(arguments.size());
}

double both_of_evenstep(double x) {
    const evenstep::detail::decay decayed = evenstep::detail::decay_over(x);
    return decayed.kept * decayed.lost;
}

} // namespace

int main() {
    std::printf("%-12s %10s %10s %22s\n", "x up to", "evenstep", "std::exp", "std::exp, std::expm1");
    for (const double largest : {0.3, 20.0}) {
        evenstep::detail::random_numbers random{1};
        std::vector<double> arguments(50'000);
        std::generate(arguments.begin(), arguments.end(), [&] { return random.fraction() * largest; });
        std::printf("%-12g %7.1f ns %7.1f ns %19.1f ns\n", largest,
                    time_calls(arguments, [](double x) { return both_of_evenstep(x); }),
                    time_calls(arguments, [](double x) { return std::exp(-x); }),
                    time_calls(arguments, [](double x) { return std::exp(-x) * std::expm1(-x); }));
    }
}
