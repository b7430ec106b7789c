#ifndef PLAYGROUND_APP_HPP
#define PLAYGROUND_APP_HPP

#include "canvas.hpp"
#include "input.hpp"
#include "options.hpp"
#include "scene.hpp"

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playground {

inline constexpr std::size_t scene_count = 4;

/// The index of a scene among the tabs.
std::optional<std::size_t> find_scene(std::string_view name);

/// A button that the host shows. Pressing it does the same as pressing its key.
struct control {
    char key;
    std::string label;
    std::optional<bool> on{}; ///< Empty if it is not a switch.
    bool enabled = true;
};

/// The playground without its host. All timestamps are from one clock.
class app {
public:
    /// A click that comes this soon after the focus is the click that brought the focus.
    static constexpr duration focus_click_time = std::chrono::milliseconds{200};

    explicit app(std::size_t first_scene = 0);

    /// A `repeat` is not a press, but it shows that a key is still held after the focus has come back.
    void key_down(duration timestamp, char key, bool repeat = false);
    void key_up(duration timestamp, char key);

    /// For a finger or the mouse on the stage. `across` goes from 0 at its left edge to 1 at its right edge.
    void pointer_down(duration timestamp, pointer_id id, float across);
    void pointer_move(duration timestamp, pointer_id id, float across);
    void pointer_up(duration timestamp, pointer_id id);

    /// Presses the control that has this key.
    void command(duration timestamp, char key);

    /// The game stops while it has no focus or is hidden.
    void focus(duration timestamp, bool focused);

    /// Call it for each of the host's frames.
    void update(duration now);
    void draw_stage(canvas& picture, const box& area) const;

    /// The tabs of the scenes come first.
    [[nodiscard]] std::vector<control> controls() const;
    [[nodiscard]] const scene& current() const { return *scene_; }

private:
    void open_scene(duration timestamp, std::size_t index);
    void send_input(duration timestamp, bool steering_pressed = false, bool action_pressed = false);
    [[nodiscard]] std::string rate_label() const;

    std::size_t scene_index_ = 0;
    std::unique_ptr<scene> scene_;
    options chosen_;
    held_input held_;
    duration focus_click_end_{};
};

} // namespace playground

#endif
