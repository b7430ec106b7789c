#include "support/play.hpp"

// The code of docs/testing.md.

namespace testing_page {

struct hero {
    evenstep::body<float> height;
    float x = 0;
};

void update_by_hand(hero& player, bool run_right, bool jump, float dt) {
    player.x += run_right ? 3 : 0;
    player.height.velocity = jump ? 600 : player.height.velocity;
    player.height.velocity -= 1200 * dt;
    player.height.position += player.height.velocity * dt;
}

void update_mended(hero& player, bool run_right, bool jump, float dt) {
    player.x += run_right ? 180 * dt : 0;
    player.height.velocity = jump ? 600 : player.height.velocity;
    player.height = evenstep::accelerate(player.height, -1200, dt);
}

testing::report compare_hero(void (*update)(hero&, bool, bool, float)) {
    const auto game = [&](evenstep::testing::run& run) {
        const auto right = run.key({{0ms, 1000ms}});
        const auto space = run.key({{510ms, 600ms}});
        evenstep::delta_stepper stepper;
        evenstep::button_latch jump;
        hero player;

        for (const auto frame : run.frames()) {
            jump.set(space.down());
            for (const auto step : stepper.advance(frame.elapsed)) {
                update(player, right.down(), jump.take().presses > 0, step.dt);
                if (player.height.position < 0) {
                    player.height = {};
                }
            }
            run.watch("x", player.x);
            run.watch_peak("jump height", player.height.position, 0.5);
            run.watch_event("landed", frame.now > 600ms && player.height.position == 0);
        }
    };
    const evenstep::testing::report report = evenstep::testing::compare(game);
    return testing::report{report};
}

testing::report compare_port(void (*ported_update)(hero&, const evenstep::step&)) {
    const auto original = [](evenstep::testing::run& run) {
        float height = 0;
        float speed = 8;
        for ([[maybe_unused]] const auto frame : run.frames()) {
            speed -= 0.5F; // the untouched update, once in each frame
            height += speed;
            run.watch("height", height);
        }
    };
    const auto port = [&](evenstep::testing::run& run) {
        evenstep::scaled_stepper stepper;
        hero player{{0, 8}};
        for (const auto frame : run.frames()) {
            for (const auto step : stepper.advance(frame.elapsed)) {
                ported_update(player, step);
            }
            run.watch("height", player.height.position);
        }
    };
    return evenstep::testing::compare_with_original(original, port);
}

} // namespace testing_page

TEST_CASE("testing page: from a failing report to a passing one") {
    // x gains 3 in each of 30, 60 or 144 frames. An Euler jump peaks at 150 - 300 dt.
    const testing::report failing = testing_page::compare_hero(testing_page::update_by_hand);
    REQUIRE(failing.values.size() == 2);
    CHECK(failing.values[0].first.actual.value_or(0) == 6);
    CHECK(failing.values[0].worst.display == "144 Hz");
    CHECK(failing.values[1].worst.name == "jump height");
    CHECK_THAT(failing.values[1].worst.actual.value_or(0), about(140, 0.5));
    CHECK(testing_page::compare_hero(testing_page::update_mended).text() ==
          "Every display agrees with 60 Hz.");
}

TEST_CASE("testing page: against the original") {
    using testing_page::compare_port, testing_page::hero;
    CHECK_FALSE(compare_port(
        [](hero& it, const step& taken) { it.height = accelerate(it.height, -0.5, taken.scale); }));
    CHECK(compare_port(
        [](hero& it, const step& taken) { it.height = per_frame(it.height, 1, -0.5, taken.scale); }));
}

TEST_CASE("testing page: displays") {
    using evenstep::frequency;
    using evenstep::testing::display;

    const display sixty{frequency{60}};
    evenstep::testing::compare_config config;
    config.displays = {sixty,
                       sixty.with_jitter(2ms).with_seed(7),
                       sixty.with_resolution(1ms),
                       sixty.with_missed_refreshes(0.05),
                       sixty.with_rate_change(2s, frequency{144}),
                       display::recorded({16ms, 17ms, 9ms, 24ms})};
    config.displays = evenstep::testing::phase_sweep(config.displays, 4);

    for (display& screen : config.displays) {
        screen = screen.with_stall(2s, 1s);
    }
    const auto game = [](testing::run& run) {
        delta_stepper stepper;
        for (const testing::frame frame : run.frames()) {
            steps_in(stepper, frame.elapsed);
        }
        CHECK(stepper.time() == 4050ms);
        run.watch("time", stepper.time());
    };
    CHECK(testing::compare(game, config));
}

TEST_CASE("testing page: record and replay") {
    struct shooter {
        std::uint64_t shots = 0;
        void update(float /*dt*/, bool fire) { shots += fire ? 1 : 0; }
        [[nodiscard]] std::uint64_t hash() const { return shots; }
    };
    shooter world;
    shooter fresh{GENERATE(0U, 1U)};
    const bool starts_alike = fresh.shots == 0;
    const bool fire_held = true;
    const duration elapsed = 100ms;
    fixed_stepper stepper;

    evenstep::testing::recording<bool, std::uint64_t> recording; // the input, and the state or a hash of it
    for (const auto step : stepper.advance(elapsed)) {
        world.update(step.dt, fire_held);
        recording.record(step, fire_held, world.hash());
    }

    const std::optional<std::int64_t> first_wrong_step =
        recording.replay([&](const evenstep::step& step, bool fire) {
            fresh.update(step.dt, fire);
            return fresh.hash();
        });
    CHECK(first_wrong_step.value_or(-1) == (starts_alike ? -1 : 0));
}
