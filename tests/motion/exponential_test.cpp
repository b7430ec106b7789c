#include "support/test.hpp"

#include <algorithm>

namespace {

// Where `long double` is no wider than `double`, the reference has an error of its own.
constexpr double most_ulps = std::numeric_limits<long double>::digits > 53 ? 2 : 3;

double ulps_off(double actual, long double exact) {
    const auto nearest = static_cast<double>(exact);
    const double ulp = std::nextafter(nearest, infinite) - nearest;
    return static_cast<double>(std::abs(static_cast<long double>(actual) - exact) /
                               static_cast<long double>(ulp));
}

} // namespace

TEST_CASE("both fractions of a decay are right to 2 ulp, from tiny arguments to the largest") {
    random_numbers random{1};
    double worst_kept = 0;
    double worst_lost = 0;
    for (int i = 0; i < 60'000; ++i) {
        const double tiny = std::ldexp(1 + random.fraction(), -static_cast<int>(random.between(1, 1000)));
        const double x = i % 3 == 0 ? tiny : random.fraction() * (i % 3 == 1 ? 3 : 708);
        const detail::decay decayed = detail::decay_over(x);
        worst_kept = std::max(worst_kept, ulps_off(decayed.kept, std::exp(static_cast<long double>(-x))));
        worst_lost = std::max(worst_lost, ulps_off(decayed.lost, -std::expm1(static_cast<long double>(-x))));
    }
    CHECK(worst_kept <= most_ulps);
    CHECK(worst_lost <= most_ulps);
}

TEST_CASE("a decay is exact at its ends, and never subnormal") {
    CHECK(detail::decay_over(0).kept == 1);
    CHECK(detail::decay_over(0).lost == 0);
    CHECK(std::isnormal(detail::decay_over(708).kept));
    CHECK(detail::decay_over(708.5).kept == 0);
    CHECK(detail::decay_over(1e200).lost == 1);
}

TEST_CASE("the logarithm is right to a few ulp") {
    random_numbers random{2};
    double worst = 0;
    for (int i = 0; i < 5000; ++i) {
        const double x = std::ldexp(0.5 + random.fraction() / 2, i % 2 == 0 ? 0 : -i / 5);
        worst = std::max(worst, ulps_off(detail::negative_log(x), -std::log(static_cast<long double>(x))));
    }
    CHECK(worst <= 4);
}
