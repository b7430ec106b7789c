#include "support/test.hpp"
#include "support/vectors.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace history_tests {

/// Its default value is not zero.
struct scale {
    double factor = 1;
};

constexpr double middle_of_a_constant_history() {
    history<double, 2> values;
    values.push(1s, 10);
    values.push(3s, 20);
    return values.at(2s);
}

/// What at() must give, from a sorted map.
inline double expected_at(const std::map<duration, double>& kept, duration time) {
    const auto later = kept.upper_bound(time);
    if (later == kept.begin()) {
        return later->second;
    }
    const auto earlier = std::prev(later);
    if (later == kept.end()) {
        return earlier->second;
    }
    const double alpha = to_seconds(time - earlier->first) / to_seconds(later->first - earlier->first);
    return earlier->second + alpha * (later->second - earlier->second);
}

static_assert(std::is_trivially_copyable_v<history<user::vec2, 4>>);

} // namespace history_tests

TEST_CASE("a history blends between the values on either side, however far apart they are") {
    history<user::vec2, 4> path;
    path.push(1s, {0, 1e9});
    path.push(2s, {30, 0.1});
    path.push(5s, {0, 0.1});
    CHECK_THAT(path.at(1100ms).x, about(3));
    CHECK_THAT(path.at(4s).x, about(10));
    CHECK(path.at(4s).y == 0.1);
    CHECK(path.at(2s) == user::vec2{30, 0.1});
#ifdef EVENSTEP_DETAIL_HAS_BIT_CAST
    STATIC_REQUIRE(history_tests::middle_of_a_constant_history() == 15);
#endif
}

TEST_CASE("outside its range a history holds the nearer end") {
    history<double, 4> values;
    values.push(1s, 10);
    CHECK(values.at(0s) == 10);
    CHECK(values.at(2s) == 10);
    values.push(2s, 20);
    CHECK(values.at(duration::min()) == 10);
    CHECK(values.at(duration::max()) == 20);
}

TEST_CASE("an empty history gives its fallback, which it never blends") {
    CHECK(history<float, 2>{}.at(1s) == 0);

    history<double, 2> values{7};
    CHECK(values.size() == 0);
    CHECK(values.at(1s) == 7);
    values.push(10s, 1);
    CHECK(values.at(5s) == 1);

    values.push(11s, 2);
    values.clear();
    CHECK(values.at(10s) == 7);
    CHECK(values.push(0s, 3));
    CHECK(values.at(10s) == 3);
}

TEST_CASE("values that arrive in any order give the same history") {
    std::array<int, 5> seconds{1, 2, 3, 4, 5};
    do {
        history<double, 4> squares;
        for (const int second : seconds) {
            squares.push(second * 1s, second * second);
        }
        const std::array<double, 4> found{squares.at(1s), squares.at(2500ms), squares.at(3500ms),
                                          squares.at(4500ms)};
        REQUIRE(found == std::array<double, 4>{4, 6.5, 12.5, 20.5});
    } while (std::next_permutation(seconds.begin(), seconds.end()));
}

TEST_CASE("a second value for a time replaces the first, and takes no room") {
    history<double, 2> values;
    values.push(1s, 10);
    values.push(2s, 20);
    CHECK(values.push(2s, 30));
    CHECK(values.push(1s, 0));
    CHECK(values.size() == 2);
    CHECK(values.at(1500ms) == 15);
}

TEST_CASE("a full history forgets its oldest value, and refuses one that is older still") {
    history<double, 2> values;
    values.push(2s, 20);
    values.push(4s, 40);
    CHECK_FALSE(values.push(1s, 10));
    CHECK(values.at(1s) == 20);
    CHECK(values.push(3s, 0));
    CHECK(values.at(1s) == 0);
    CHECK(values.at(3500ms) == 20);
}

TEST_CASE("a history agrees with a sorted map when values come late and twice") {
    random_numbers random{14};
    history<double, 7> values;
    std::map<duration, double> kept;
    for (int tick = -500; tick < 500; ++tick) {
        const duration time = (tick - random.between(0, 12)) * 50ms;
        const double value = kept[time] = random.fraction();
        if (kept.size() > 7) {
            kept.erase(kept.begin());
        }
        REQUIRE(values.push(time, value) == (kept.count(time) == 1));
        REQUIRE(values.size() == kept.size());
        const duration asked = tick * 50ms - random.between(-50, 700) * 1ms;
        REQUIRE_THAT(values.at(asked), about(history_tests::expected_at(kept, asked)));
    }
}

TEST_CASE("a history keeps nanoseconds after years, and survives the ends of time") {
    history<double, 4> values;
    values.push(ten_years, 0);
    values.push(ten_years + 4ns, 8);
    CHECK(values.at(ten_years + 1ns) == 2);

    values.clear();
    values.push(duration::min(), 0);
    values.push(duration::max(), 8);
    CHECK_THAT(values.at(0s), about(4, 4));
}

TEST_CASE("a history takes time points") {
    const std::chrono::steady_clock::time_point start{1h};
    history<float, 2> values;
    values.push(start, 0);
    values.push(start + 1s, 8);
    CHECK(values.at(start + 250ms) == 2);
}

TEST_CASE("a history takes the blends of interpolated") {
    history<float, 2, angle_blend> degrees{0, angle_blend{360}};
    degrees.push(0s, 358);
    degrees.push(1s, 2);
    CHECK(degrees.at(500ms) == 0);
    CHECK(degrees.at(0s) == 358);

    const auto nearer = [](const std::string& from, const std::string& to, float alpha) {
        return alpha < 0.5F ? from : to;
    };
    history<std::string, 2, decltype(nearer)> sprite{"idle", nearer};
    sprite.push(0s, "walk");
    sprite.push(1s, "jump");
    CHECK(sprite.at(400ms) == "walk");
    CHECK(sprite.at(600ms) == "jump");

    using history_tests::scale;
    const auto generic = [](const auto& from, const auto& to, auto alpha) {
        return scale{from.factor * std::pow(to.factor / from.factor, wide(alpha))};
    };
    history<scale, 2, decltype(generic)> zoom{{}, generic};
    zoom.push(0s, {2});
    zoom.push(1s, {8});
    CHECK_THAT(zoom.at(500ms).factor, about(4));
}
