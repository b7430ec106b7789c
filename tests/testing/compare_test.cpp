#include "support/play.hpp"

#include <sstream>

namespace {

/// Compares a game whose whole state is one body, and which `update(state, step)` moves.
template <class Stepper = delta_stepper, class Update>
testing::report compare_body(body<float> start, Update update, const testing::compare_config& config = {}) {
    return testing::compare(
        [&](testing::run& run) {
            Stepper stepper;
            body<float> state = start;
            for (const testing::frame frame : run.frames()) {
                for (const step taken : stepper.advance(frame.elapsed)) {
                    update(state, taken);
                }
                run.watch("position", state.position);
            }
        },
        config);
}

/// Counts taps of 5 ms on a fixed stepper.
testing::report compare_taps(bool latched, const testing::compare_config& config = {}) {
    return testing::compare(
        [&](testing::run& run) {
            fixed_stepper stepper;
            button_latch button;
            int jumps = 0;
            for (const testing::frame frame : run.frames()) {
                const bool tapped = frame.contains(212ms);
                button.set(tapped);
                for ([[maybe_unused]] const step taken : stepper.advance(frame.elapsed)) {
                    jumps += latched ? button.take().presses : static_cast<int>(tapped);
                }
            }
            run.watch("jumps", jumps);
        },
        config);
}

} // namespace

TEST_CASE("the kit catches friction times dt squared") {
    CHECK_FALSE(compare_body({20, 8}, [](body<float>& block, const step& taken) {
        block.position += block.velocity * taken.scale;
        block.velocity = std::fmax(0.0F, block.velocity - 0.05F * taken.scale * taken.scale);
    }));
    CHECK(compare_body(
        {20, 8}, [](body<float>& block, const step& taken) { block = brake(block, 0.05, taken.scale); }));
}

TEST_CASE("the kit catches a fixed lerp, although it ends at the same place") {
    CHECK_FALSE(compare_body(
        {}, [](body<float>& camera, const step&) { camera.position += (100 - camera.position) * 0.2F; }));
    CHECK(compare_body({}, [](body<float>& camera, const step& taken) {
        camera.position = smooth(camera.position, 100, rate_from_fraction(0.2), taken.dt);
    }));
}

TEST_CASE("the kit catches a timer counted in frames") {
    const auto power_up = [](bool in_frames) {
        return testing::compare([=](testing::run& run) {
            int frames_left = 120;
            countdown timer{2s};
            for (const testing::frame frame : run.frames()) {
                timer.advance(frame.elapsed);
                frames_left -= frame.elapsed > 0s ? 1 : 0;
                run.watch("powered", in_frames ? frames_left > 0 : !timer.finished());
            }
        });
    };
    CHECK(power_up(false));
    const testing::report found = power_up(true);
    REQUIRE_FALSE(found.differences.empty());
    CHECK(found.differences[0].display == "144 Hz");
    CHECK(found.differences[0].time == from_seconds(120.0 / 144));
}

TEST_CASE("the kit catches an Euler jump, and says which value, when, where and by how much") {
    const auto euler = [](body<float>& jumper, const step& taken) {
        jumper.velocity -= 1200 * taken.dt;
        jumper.position += jumper.velocity * taken.dt;
    };
    std::ostringstream printed;
    printed << compare_body({0, 600}, euler, {{steady(60), steady(30)}, 1s, 1e-4, frequency{2}});
    CHECK(printed.str() ==
          "\"position\" first differs at 500 ms: 140 on [30 Hz] but 145 on [60 Hz], off by -5.");

    CHECK(compare_body({0, 600}, [](body<float>& jumper, const step& taken) {
              jumper = accelerate(jumper, -1200, taken.dt);
          }).text() == "Every display agrees with 60 Hz.");
    CHECK(compare_body<fixed_stepper>({0, 600}, euler, {testing::common_displays(), 5s, 0}));
}

TEST_CASE("the kit catches input that is read once a frame") {
    CHECK_FALSE(compare_taps(false));
    CHECK(compare_taps(true));
}

TEST_CASE("a phase sweep finds a fault that one phase hides") {
    const std::vector<display> lined_up{steady(60), steady(90)};
    const auto fault_shows = [](const std::vector<display>& displays) {
        return !compare_taps(false, {displays, 1s, 0, frequency{1}});
    };
    // At 90 Hz every third frame has no step. The tap falls in one at phase 0.75, but not at phase 0.
    CHECK_FALSE(fault_shows(lined_up));
    CHECK(fault_shows(testing::phase_sweep(lined_up, 4)));
}

TEST_CASE("frames run from zero to the length, and an instant is in exactly one") {
    const auto game = [](testing::run& run) {
        duration total{};
        int seen = 0;
        for (const testing::frame frame : run.frames()) {
            total += frame.elapsed;
            seen += frame.contains(500ms) ? 1 : 0;
            CHECK(frame.now == total);
        }
        CHECK(total == 1001ms);
        run.watch("seen", seen == 1);
        CHECK(seen == 1);
    };
    CHECK(testing::compare(game,
                           {{steady(1), steady(7).with_jitter(200ms), steady(30).with_phase(0.9)}, 1001ms}));
}

TEST_CASE("a stall stays whole, and the time that it drops shows") {
    const auto walk = [](body<float>& walker, const step& taken) { walker.position += taken.dt; };
    const testing::report found = compare_body({}, walk, {{steady(60), steady(60).with_stall(1s, 2s)}});
    REQUIRE(found.differences.size() == 1);
    CHECK(found.differences[0].time == 3s);
    CHECK_THAT(found.differences[0].actual.value_or(0), about(1.05, 1e-5));
}

TEST_CASE("NaN, a small integer difference and a value that is missing are all reported") {
    CHECK_FALSE(testing::compare([](testing::run& run) { run.watch("speed", not_a_number); }));

    int played = 0;
    const testing::compare_config pair{{steady(60), steady(30)}, 1s};
    CHECK(testing::compare([&](testing::run& run) { run.watch("score", 100'000'000 + played++); }, pair)
              .text() ==
          "\"score\" first differs at 1 s: 100000001 on [30 Hz] but 100000000 on [60 Hz], off by 1.");

    const int first_to_die = GENERATE(0, 1);
    played = 0;
    const testing::report found = testing::compare(
        [&](testing::run& run) {
            run.watch("score", 1);
            if (played++ == first_to_die) {
                run.watch("death", 2.5);
            }
        },
        pair);
    CHECK(found.text().find("not watched") != std::string::npos);
}

TEST_CASE("a comparison that cannot compare anything fails") {
    const auto game = [](testing::run& run) { run.watch("score", 1); };
    const std::vector<display> two{steady(60), steady(30)};
    CHECK_THAT(testing::compare([](testing::run&) {}).text(), StartsWith("The game watched nothing"));
    CHECK_THAT(testing::compare(game, {{steady(60)}}).text(), StartsWith("displays must"));
    CHECK_THAT(testing::compare(game, {two, 0s}).text(), StartsWith("length must"));
    CHECK_THAT(testing::compare(game, {two, 1s, -1}).text(), StartsWith("tolerance must"));
    CHECK_THAT(testing::compare(game, {two, 1s, 0, frequency{0}}).text(), StartsWith("checks must"));
}
