#ifndef EVENSTEP_TESTING_COMPARE_HPP
#define EVENSTEP_TESTING_COMPARE_HPP

#include "../any_number.hpp"
#include "../detail/numbers.hpp"
#include "../time/duration.hpp"
#include "../time/frequency.hpp"
#include "detail/judge.hpp"
#include "detail/kit_support.hpp"
#include "detail/script.hpp"
#include "detail/session.hpp"
#include "display.hpp"
#include "report.hpp"
#include "run.hpp"

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace evenstep::testing {

struct compare_config {
    /// For compare(), the first is the reference.
    std::vector<display> displays = common_displays();
    /// The real time to play on each display.
    duration length = std::chrono::seconds{5};
    /// How far a value may be off if its watch call gives no tolerance. It is a fraction of the largest size
    /// that the value has on the reference. The default allows for `float` rounding over some seconds. Zero
    /// asks for equal values. It does not apply to an integer, a `bool` or an enum.
    double tolerance = 1e-4;
    /// It has no effect, because every frame is compared. It stays so that programs which set it still
    /// compile.
    frequency checks{6};
    /// The rate of the game's fixed steps, which sets how long "a frame and a step" is. For
    /// compare_with_original(), it is also the original's frame rate.
    frequency step_rate{60};
};

} // namespace evenstep::testing

namespace evenstep::detail {

/// Plays the games of one comparison.
struct player {
    static constexpr double frame_limit = 5e6;
    static constexpr double sample_limit = 4e7;

    const testing::compare_config& config;
    std::optional<frequency> original_rate;

    /// Plays `reference_game` on `first`, and then `game` on the config's displays from number `others` on.
    template <class Reference, class Game>
    [[nodiscard]] testing::report compare(Reference& reference_game, const testing::display& first,
                                          Game& game, std::size_t others) const {
        testing::report result{original_rate ? "the original at " + first.name() : first.name(), {}, {}};
        double most_frames = script::most_frames(first, config.length);
        for (const testing::display& screen : config.displays) {
            most_frames = greater(most_frames, script::most_frames(screen, config.length));
        }
        if (most_frames > frame_limit) {
            result.error =
                "The run is too large: a display may have at most 5 million frames, and one would have " +
                text_of(most_frames / 1e6) + " million. Make length shorter.";
            return result;
        }
        const auto most_values = static_cast<std::size_t>(sample_limit / greater(most_frames, 1.0));

        const trace reference = play(reference_game, first, most_values, original_rate.has_value());
        result.error = reference.error.empty() && reference.values.empty()
                           ? "The game watched nothing: call run.watch(name, value)."
                           : reference.error;
        judge verdict{reference, config.tolerance, config.step_rate.period()};
        for (std::size_t i = others; i < config.displays.size() && result.error.empty(); ++i) {
            const trace played = play(game, config.displays[i], most_values, false);
            result.error = played.error;
            verdict.examine(played);
        }
        if (result.error.empty()) {
            verdict.write_to(result);
        }
        return result;
    }

private:
    template <class Game>
    trace play(Game& game, const testing::display& screen, std::size_t most_values, bool is_original) const {
        session played{script{screen, config.length, original_rate}, screen.name(), most_values, is_original};
        testing::run current{played};
        game(current);
        return std::move(played).end();
    }
};

/// A sentence about the first bad setting. It is empty if there is none.
inline std::string error_in(const testing::compare_config& config, std::size_t fewest_displays) {
    if (config.displays.size() < fewest_displays) {
        return fewest_displays > 1 ? "displays must hold at least two." : "displays must hold at least one.";
    }
    if (config.length <= zero_time || !is_test_time(config.length)) {
        return "length must be from 1 nanosecond to a year.";
    }
    if (!any_number{config.tolerance}.within(0, 1)) {
        return "tolerance must be from 0 to 1.";
    }
    if (!is_valid_loop_rate(config.checks)) {
        return "checks must be from 1/60 to 100000 a second.";
    }
    return is_valid_loop_rate(config.step_rate) ? "" : to_string(config_error::step_rate);
}

} // namespace evenstep::detail

namespace evenstep::testing {

/// Finds out whether a game depends on the frame rate. It calls `game(run&)` once for each display. The game
/// must start afresh each time, loop over `run.frames()`, and watch its values:
///
///     const report result = compare([](run& played) { ... });
///     if (!result) {
///         std::puts(result.text().c_str());
///     }
template <class Game>
[[nodiscard]] report compare(Game&& game, const compare_config& config = {}) {
    if (std::string error = detail::error_in(config, 2); !error.empty()) {
        return {"", {}, std::move(error)};
    }
    return detail::player{config, std::nullopt}.compare(game, config.displays.front(), game, 1);
}

/// Finds out whether a port still plays as the game that it came from. `original(run&)` runs its untouched
/// update once in each frame, at `config.step_rate`. Then `port(run&)` runs on every display, and must give
/// the same values. Keys and the end of the run are moved back to the start of a frame of the original.
template <class Original, class Port>
[[nodiscard]] report compare_with_original(Original&& original, Port&& port,
                                           const compare_config& config = {}) {
    if (std::string error = detail::error_in(config, 1); !error.empty()) {
        return {"", {}, std::move(error)};
    }
    return detail::player{config, config.step_rate}.compare(original, display{config.step_rate}, port, 0);
}

} // namespace evenstep::testing

#endif
