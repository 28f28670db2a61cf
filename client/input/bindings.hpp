// What the player can do with a key or a button, and which one does it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace farvox::client {

enum class Action : uint8_t {
    forward,
    back,
    left,
    right,
    jump,
    sneak,
    sprint,
    fly,
    faster,
    slower,
    dig,
    place,
    pick,
    drop,
    inventory,
    chat,
    command,
    map,
    players,
    shortcut_1, // of mods
    shortcut_2,
    shortcut_3,
    box_corner,
    box_tools,
    blueprints,
    turn,
    mirror,
    undo,
    redo,
    copy,
    paste,
    aim_in_air,
    larger,
    smaller,
    nudge_away,
    nudge_closer,
    nudge_left,
    nudge_right,
    nudge_up,
    nudge_down,
    hide_ui,
    screenshot,
    overview,
    debug_tools,
    third_person,
    full_screen,
    slot_1,
    slot_9 = slot_1 + 8,

    // The player cannot bind these.
    menu,
    next_slot,
    previous_slot,
};

constexpr size_t bindable_actions = static_cast<size_t>(Action::menu);
constexpr size_t action_count = static_cast<size_t>(Action::previous_slot) + 1;

inline constexpr std::array shortcut_actions{Action::shortcut_1, Action::shortcut_2, Action::shortcut_3};

constexpr Action slot_action(int slot) {
    return static_cast<Action>(static_cast<int>(Action::slot_1) + slot);
}

// An SDL scancode, which is a key's place whatever the keyboard's layout, or a mouse button numbered after them.
using Control = int;

Control mouse_control(int button);

// For files: as on a US keyboard.
std::string name_of_control(Control control);
std::optional<Control> control_named(const std::string& name);

// For the screen: as on this keyboard.
std::string label_of_control(Control control);

struct ActionWords {
    std::string_view setting;
    std::string_view label;
};

ActionWords words_of(Action action);

// One control for each action, and no control twice.
class Bindings {
public:
    Bindings();

    Control control_of(Action action) const { return controls_[static_cast<size_t>(action)]; }
    std::string label_of(Action action) const { return label_of_control(control_of(action)); }
    std::optional<Action> action_of(Control control) const;

    // An action that had the control gets this one's in exchange.
    void bind(Action action, Control control);

    bool operator==(const Bindings&) const = default;

private:
    std::array<Control, bindable_actions> controls_{};
};

struct ControlSettings {
    float mouse_sensitivity = 1;
    float gamepad_sensitivity = 1;
    bool invert_look = false;
    Bindings keys;

    bool operator==(const ControlSettings&) const = default;
};

} // namespace farvox::client
