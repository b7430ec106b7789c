#include "playground/scenes.hpp"

#include "app.hpp"
#include "flags.hpp"
#include "lanes_scene.hpp"

using playground::lanes_scene;

namespace {

/// The app on a host of 60 Hz.
struct hosted_app {
    explicit hosted_app(const char* name) : app{playground::find_scene(name).value()} { run(1); }

    /// Gives the game time that passed.
    duration run(int frames) {
        const duration before = app.figures().time;
        for (int i = 0; i < frames; ++i) {
            now += frequency{60}.period();
            app.update(now);
        }
        return app.figures().time - before;
    }

    void press(char key) {
        app.key(now, key, true);
        app.key(now, key, false);
    }

    playground::app app;
    duration now = 5s;
};

} // namespace

TEST_CASE("the lanes part on frame_stepper, and stay together on the other three") {
    const int round = GENERATE(0, 1, 2, 3);
    lanes_scene game;
    play_scene(game, steady(EACH_RATE), round * lanes_scene::round_length + 2500ms);
    for (const playground::lane& raced : game.lanes()) {
        const double frames = round == 0   ? 2 * raced.hertz()
                              : round == 3 ? 119
                                           : 120; // fixed draws a step late
        CHECK_THAT(wide(raced.pictures().back().runner), about(4 * frames, 0.01));
        CHECK_THAT(wide(raced.pictures().back().block),
                   about(6 * frames - 0.025 * frames * frames / 2, 0.01));
    }
}

TEST_CASE("every scene obeys the keys") {
    hosted_app hosted{GENERATE("lanes", "bricks", "bird", "racer")};
    CHECK(within(hosted.run(30), 500ms, 1us));
    SECTION("pause and single step") {
        hosted.press('p');
        CHECK(hosted.run(30) == 0s);
        hosted.press('n');
        hosted.run(1);
        CHECK(hosted.app.figures().steps == 1);
        hosted.run(1);
        CHECK(hosted.app.figures().steps == 0);
    }
    SECTION("speed, by a tap on its key") {
        hosted.app.pointer(hosted.now, playground::key_area(5).centre(), true);
        CHECK(within(hosted.run(60), 500ms, 1us));
    }
    SECTION("another frame rate") {
        hosted.press('f');
        hosted.press('f');
        hosted.run(1);
        CHECK(hosted.run(1) == 0s);
        CHECK(within(hosted.run(59), 1s, 17ms));
    }
    SECTION("a stall") {
        hosted.press('t'); // the lanes start on frame_stepper, which has no time to drop
        hosted.press('x');
        CHECK(hosted.run(59) == 0s);
        hosted.run(2);
        CHECK(hosted.app.figures().dropped >= 850ms);
    }
    SECTION("a hidden tab, which gets no frames") {
        hosted.app.focus(hosted.now, false);
        hosted.now += 1h;
        hosted.app.focus(hosted.now, true);
        CHECK(within(hosted.run(32), 500ms, 1us));
        CHECK(hosted.app.figures().dropped == 0s);
    }
}

TEST_CASE("the playground's flags are read, and a wrong one is named") {
    using playground::parse_flags;
    const auto parsed = parse_flags({"--scene", "bird", "--seconds", "1.5", "--screenshot", "a.bmp"});
    CHECK(parsed.error.empty());
    CHECK(parsed.scene == playground::find_scene("bird"));
    CHECK(parsed.length == duration{1500ms});
    CHECK(parsed.screenshot == "a.bmp");
    CHECK(parse_flags({"--help"}).help);

    CHECK(parse_flags({"--fast"}).error == "unknown argument '--fast'");
    CHECK(parse_flags({"--scene"}).error == "--scene needs a value");
    CHECK_THAT(parse_flags({"--scene", "chess"}).error, StartsWith("--scene must be lanes"));
    CHECK_THAT(parse_flags({"--screenshot", "a.png"}).error, StartsWith("--screenshot must be"));
    CHECK_THAT(parse_flags({"--seconds", GENERATE("", "0", "-1", "2s", "nan")}).error,
               StartsWith("--seconds must be"));
}
