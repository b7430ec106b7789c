#include "app.hpp"

#include "bird_scene.hpp"
#include "bricks_scene.hpp"
#include "lanes_scene.hpp"
#include "racer_scene.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <string>

namespace playground {
namespace {

template <class Scene>
std::unique_ptr<scene> make_scene() {
    return std::make_unique<Scene>();
}

struct scene_entry {
    const char* name;
    std::unique_ptr<scene> (*make)();
};

constexpr std::array<scene_entry, 4> scenes{{{"lanes", make_scene<lanes_scene>},
                                             {"bricks", make_scene<bricks_scene>},
                                             {"bird", make_scene<bird_scene>},
                                             {"racer", make_scene<racer_scene>}}};

constexpr std::array rates{simulated_display::host_rate, 15, 30, 60, 90, 120, 144};
constexpr std::array speeds{1.0, 0.5, 0.1, 2.0};
constexpr duration stall_length = std::chrono::seconds{1};

std::optional<button> button_of(char key) {
    switch (key) {
    case 'a':
        return button::left;
    case 'd':
        return button::right;
    case ' ':
        return button::action;
    default:
        return std::nullopt;
    }
}

} // namespace

std::optional<std::size_t> find_scene(std::string_view name) {
    for (std::size_t place = 0; place < scenes.size(); ++place) {
        if (name == scenes[place].name) {
            return place;
        }
    }
    return std::nullopt;
}

app::app(std::size_t first_scene) {
    open_scene(first_scene);
}

void app::key(duration timestamp, char key, bool down) {
    if (const auto which = button_of(key)) {
        held_.erase(std::remove(held_.begin(), held_.end(), *which), held_.end());
        if (down) {
            held_.push_back(*which);
        }
        scene_->input(timestamp, {*which, down});
    } else if (down) {
        command(timestamp, key);
    }
}

void app::pointer(duration timestamp, vec2 place, bool down) {
    release_all(timestamp);
    if (!down) {
        return;
    }
    if (stage.contains(place)) {
        key(timestamp, place.x < stage.centre().x ? 'a' : 'd', true);
        key(timestamp, ' ', true);
    }
    for (const control& offered : controls()) {
        if (offered.area.contains(place)) {
            command(timestamp, offered.key);
        }
    }
}

void app::focus(duration timestamp, bool focused) {
    focused_ = focused;
    if (!focused) {
        pause_unseen_ = true;
        release_all(timestamp);
    }
}

void app::update(duration now) {
    if (stall_end_ && now < *stall_end_) {
        return;
    }
    stall_end_.reset();
    display_.run_until(now, chosen_, [this](frame current, duration measured) {
        current.chosen.paused = chosen_.paused || !focused_ || pause_unseen_;
        current.single_step = single_step_;
        single_step_ = false;
        pause_unseen_ = false;
        scene_->update(current);
        history_.add(measured, current.elapsed, scene_->figures().steps);
    });
}

void app::draw(canvas& picture) const {
    picture.fill(stage, colour::night);
    scene_->draw(picture, chosen_);
    draw_overlay(picture, controls(), history_, scene_->figures());
    if (stall_end_ || !focused_) {
        draw_banner(picture, stall_end_ ? "stalled" : "paused: no focus");
    }
}

void app::open_scene(std::size_t place) {
    scene_place_ = place;
    scene_ = scenes.at(place).make();
    held_.clear();
}

void app::command(duration timestamp, char key) {
    switch (key) {
    case '1':
    case '2':
    case '3':
    case '4':
        open_scene(static_cast<std::size_t>(key - '1'));
        break;
    case 't':
        scene_->next_stepper();
        break;
    case 'f':
        rate_place_ = (rate_place_ + 1) % rates.size();
        display_.set_rate(rates[rate_place_]);
        break;
    case 'v':
        speed_place_ = (speed_place_ + 1) % speeds.size();
        chosen_.speed = speeds[speed_place_];
        break;
    case 'x':
        stall_end_ = timestamp + stall_length;
        break;
    case 'n':
        chosen_.paused = true;
        single_step_ = true;
        break;
    case 'p':
        chosen_.paused = !chosen_.paused;
        break;
    case 'j':
        chosen_.jitter = !chosen_.jitter;
        break;
    case 'i':
        chosen_.interpolation = !chosen_.interpolation;
        break;
    case 'm':
        chosen_.smoothing = !chosen_.smoothing;
        break;
    default:
        break;
    }
}

void app::release_all(duration timestamp) {
    for (const button which : held_) {
        scene_->input(timestamp, {which, false});
    }
    held_.clear();
}

std::vector<control> app::controls() const {
    const bool own_rate = display_.rate() != simulated_display::host_rate;
    std::vector<control> offered{
        {'f', own_rate ? "rate: " + decimal(display_.rate()) + " Hz" : "rate: screen", own_rate, key_area(0)},
        {'j', "jitter", chosen_.jitter, key_area(1)},
        {'x', "stall", stall_end_.has_value(), key_area(2)},
        {'p', "pause", chosen_.paused, key_area(3)},
        {'n', "single step", false, key_area(4)},
        {'v', "speed: " + decimal(chosen_.speed, 1), speed_place_ != 0, key_area(5)},
        {'i', "interpolate", chosen_.interpolation, key_area(6)},
        {'m', "smooth clock", chosen_.smoothing, key_area(7)},
        {'t', scene_->stepper_name(), false, stepper_area, scene_place_ == find_scene("lanes")}};
    for (std::size_t place = 0; place < scenes.size(); ++place) {
        offered.push_back(
            {static_cast<char>('1' + place), scenes[place].name, place == scene_place_, tab_area(place)});
    }
    return offered;
}

} // namespace playground
