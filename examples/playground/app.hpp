#ifndef PLAYGROUND_APP_HPP
#define PLAYGROUND_APP_HPP

#include "canvas.hpp"
#include "overlay.hpp"
#include "scene.hpp"
#include "simulated_display.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace playground {

/// The place of a scene among the tabs.
std::optional<std::size_t> find_scene(std::string_view name);

/// The playground without its host. All timestamps are from one clock.
class app {
public:
    explicit app(std::size_t first_scene = 0);

    /// `key` is a lower-case letter, a digit or a space.
    void key(duration timestamp, char key, bool down);
    /// A mouse button or a finger.
    void pointer(duration timestamp, vec2 place, bool down);
    /// The game pauses while it has no focus.
    void focus(duration timestamp, bool focused);

    /// Call it for each of the host's frames.
    void update(duration now);
    void draw(canvas& picture) const;

    [[nodiscard]] loop_figures figures() const { return scene_->figures(); }

private:
    void open_scene(std::size_t place);
    void command(duration timestamp, char key);
    void release_all(duration timestamp);
    [[nodiscard]] std::vector<control> controls() const;

    std::size_t scene_place_ = 0;
    std::unique_ptr<scene> scene_;
    options chosen_;
    simulated_display display_;
    frame_history history_;
    std::size_t rate_place_ = 0;
    std::size_t speed_place_ = 0;
    std::optional<duration> stall_end_;
    bool single_step_ = false;
    bool focused_ = true;
    bool pause_unseen_ = false; // a hidden tab gets no frames, so the scene may not have seen its pause yet
    std::vector<button> held_;
};

} // namespace playground

#endif
