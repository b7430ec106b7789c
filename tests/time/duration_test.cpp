#include "support/test.hpp"

TEST_CASE("floating-point times round to the nearest nanosecond") {
    STATIC_REQUIRE(from_seconds(1.5) == 1500ms);
    CHECK(from_seconds(1.0 / 60) == 16'666'667ns);
    CHECK(from_seconds(-1.0 / 30) == -33'333'333ns);
    CHECK(from_seconds(0.25F) == 250ms);
    CHECK(from_seconds(3) == 3s);
    CHECK(from_milliseconds(16.6666666) == 16'666'667ns);
    CHECK(from_seconds(4e9 + 0.5) == 4'000'000'000s + 500ms);
    CHECK(to_seconds(1500ms) == 1.5);
    CHECK(to_seconds<float>(250ms) == 0.25F);
}

TEST_CASE("floating-point times saturate, and NaN gives zero") {
    CHECK(from_seconds(not_a_number) == 0ns);
    CHECK(from_milliseconds(-not_a_number) == 0ns);
    for (const double huge : {9'223'372'036.9, 9'223'372'037.0, 1e19, 1e300, infinite}) {
        CHECK(from_seconds(huge) == duration::max());
        CHECK(from_seconds(-huge) == -duration::max());
    }
    CHECK(from_seconds(9'223'372'036.0) == 9'223'372'036s);
}

TEST_CASE("a counter is converted with no overflow on the way") {
    CHECK(from_counter(19'000'000'000, 1'000'000'000) == 19s);
    CHECK(from_counter(1, 3) == 333'333'333ns);
    CHECK(from_counter(10'000'000ULL * 86'400 * 365 + 1, 10'000'000) == 24h * 365 + 100ns);
    CHECK(within(from_counter(UINT64_MAX / 2, UINT64_MAX), 500ms, 1ns));
    CHECK(from_counter(UINT64_MAX, 1) == duration::max());
    CHECK(from_counter(UINT64_MAX, 1'000'000'000) == duration::max());
    CHECK(from_counter(5, 0) == 0ns);
}

TEST_CASE("a frequency is an exact ratio") {
    constexpr frequency broadcast{60000, 1001};
    STATIC_REQUIRE(frequency{120, 2} == frequency{60});
    STATIC_REQUIRE(broadcast != frequency{60});
    CHECK(broadcast.period() == 16'683'333ns);
    CHECK(frequency{60}.period() == 16'666'667ns);
    CHECK_THAT(broadcast.hertz(), about(59.94005994, 1e-8));
}

TEST_CASE("a frequency that is not valid is harmless") {
    for (const frequency bad : {frequency{0}, frequency{-60}, frequency{60, 0}, frequency{INT64_MAX}}) {
        CHECK_FALSE(bad.valid());
        CHECK(bad.hertz() == 0);
        CHECK(bad.period() == 0ns);
        CHECK(bad != frequency{60});
    }
    CHECK(frequency{INT32_MAX, INT32_MAX}.period() == 1s);
}

TEST_CASE("half a nanosecond rounds away from zero") {
    // 1/1024 s is 976,562.5 ns, and exact in binary.
    CHECK(from_seconds(1.0 / 1024) == 976'563ns);
    CHECK(from_seconds(-1.0 / 1024) == -976'563ns);
}
