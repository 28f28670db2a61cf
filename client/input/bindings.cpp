#include "client/input/bindings.hpp"

#include <SDL_keyboard.h>
#include <SDL_mouse.h>
#include <fmt/core.h>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr Control before_mouse = SDL_NUM_SCANCODES;

// From SDL_BUTTON_LEFT on.
constexpr std::array<std::string_view, 3> button_names{"Left click", "Middle click", "Right click"};

struct Entry {
    ActionWords words;
    Control usual = 0;
};

// By Action.
constexpr std::array<Entry, bindable_actions> entries{{
    {{"key_forward", "Forward"}, SDL_SCANCODE_W},
    {{"key_back", "Back"}, SDL_SCANCODE_S},
    {{"key_left", "Left"}, SDL_SCANCODE_A},
    {{"key_right", "Right"}, SDL_SCANCODE_D},
    {{"key_jump", "Jump or rise"}, SDL_SCANCODE_SPACE},
    {{"key_sneak", "Sneak or sink"}, SDL_SCANCODE_LSHIFT},
    {{"key_sprint", "Run"}, SDL_SCANCODE_LCTRL},
    {{"key_fly", "Fly"}, SDL_SCANCODE_F},
    {{"key_faster", "Fly faster"}, SDL_SCANCODE_X},
    {{"key_slower", "Fly slower"}, SDL_SCANCODE_Z},
    {{"key_dig", "Dig"}, before_mouse + SDL_BUTTON_LEFT},
    {{"key_place", "Place or use"}, before_mouse + SDL_BUTTON_RIGHT},
    {{"key_pick", "Pick a block"}, before_mouse + SDL_BUTTON_MIDDLE},
    {{"key_drop", "Drop an item"}, SDL_SCANCODE_Q},
    {{"key_inventory", "Inventory"}, SDL_SCANCODE_E},
    {{"key_chat", "Chat"}, SDL_SCANCODE_T},
    {{"key_command", "Command"}, SDL_SCANCODE_SLASH},
    {{"key_map", "Map"}, SDL_SCANCODE_M},
    {{"key_players", "Players"}, SDL_SCANCODE_TAB},
    {{"key_shortcut_1", "Journal, or shortcut 1"}, SDL_SCANCODE_J},
    {{"key_shortcut_2", "Shortcut 2"}, SDL_SCANCODE_K},
    {{"key_shortcut_3", "Shortcut 3"}, SDL_SCANCODE_N},
    {{"key_box_corner", "Box corner"}, SDL_SCANCODE_B},
    {{"key_box_tools", "Building tools"}, SDL_SCANCODE_V},
    {{"key_blueprints", "Blueprints"}, SDL_SCANCODE_L},
    {{"key_turn", "Turn"}, SDL_SCANCODE_R},
    {{"key_mirror", "Mirror"}, SDL_SCANCODE_G},
    {{"key_undo", "Undo"}, SDL_SCANCODE_U},
    {{"key_redo", "Redo"}, SDL_SCANCODE_Y},
    {{"key_copy", "Copy"}, SDL_SCANCODE_C},
    {{"key_paste", "Paste"}, SDL_SCANCODE_P},
    {{"key_aim_in_air", "Aim in the air"}, SDL_SCANCODE_H},
    {{"key_larger", "Larger"}, SDL_SCANCODE_RIGHTBRACKET},
    {{"key_smaller", "Smaller"}, SDL_SCANCODE_LEFTBRACKET},
    {{"key_nudge_away", "Nudge away"}, SDL_SCANCODE_UP},
    {{"key_nudge_closer", "Nudge closer"}, SDL_SCANCODE_DOWN},
    {{"key_nudge_left", "Nudge left"}, SDL_SCANCODE_LEFT},
    {{"key_nudge_right", "Nudge right"}, SDL_SCANCODE_RIGHT},
    {{"key_nudge_up", "Nudge up"}, SDL_SCANCODE_PAGEUP},
    {{"key_nudge_down", "Nudge down"}, SDL_SCANCODE_PAGEDOWN},
    {{"key_hide_ui", "Hide the UI"}, SDL_SCANCODE_F1},
    {{"key_screenshot", "Screenshot"}, SDL_SCANCODE_F2},
    {{"key_overview", "Statistics"}, SDL_SCANCODE_F3},
    {{"key_debug_tools", "Debug tools"}, SDL_SCANCODE_F4},
    {{"key_third_person", "See yourself"}, SDL_SCANCODE_F5},
    {{"key_full_screen", "Full screen"}, SDL_SCANCODE_F11},
    {{"key_slot_1", "Slot 1"}, SDL_SCANCODE_1},
    {{"key_slot_2", "Slot 2"}, SDL_SCANCODE_2},
    {{"key_slot_3", "Slot 3"}, SDL_SCANCODE_3},
    {{"key_slot_4", "Slot 4"}, SDL_SCANCODE_4},
    {{"key_slot_5", "Slot 5"}, SDL_SCANCODE_5},
    {{"key_slot_6", "Slot 6"}, SDL_SCANCODE_6},
    {{"key_slot_7", "Slot 7"}, SDL_SCANCODE_7},
    {{"key_slot_8", "Slot 8"}, SDL_SCANCODE_8},
    {{"key_slot_9", "Slot 9"}, SDL_SCANCODE_9},
}};

} // namespace

Control mouse_control(int button) {
    return before_mouse + button;
}

// SDL has no name for some keys, such as the one beside the left Shift of a European keyboard, and the same for others.
std::string name_of_control(Control control) {
    if (control < before_mouse) {
        const char* name = SDL_GetScancodeName(static_cast<SDL_Scancode>(control));
        return SDL_GetScancodeFromName(name) == control ? name : fmt::format("Key {}", control);
    }
    const auto button = static_cast<size_t>(control - mouse_control(SDL_BUTTON_LEFT));
    return button < button_names.size() ? std::string(button_names[button]) : fmt::format("Mouse {}", button + 1);
}

std::optional<Control> control_named(const std::string& name) {
    if (const SDL_Scancode key = SDL_GetScancodeFromName(name.c_str()); key != SDL_SCANCODE_UNKNOWN) {
        return key == SDL_SCANCODE_ESCAPE ? std::nullopt : std::optional<Control>(key);
    }
    for (Control control = mouse_control(UINT8_MAX); control > SDL_SCANCODE_UNKNOWN; --control) {
        if (control != before_mouse && SDL_strcasecmp(name_of_control(control).c_str(), name.c_str()) == 0) {
            return control;
        }
    }
    return std::nullopt;
}

std::string label_of_control(Control control) {
    const std::string label =
        control < before_mouse ? SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(control))) : "";
    return label.empty() ? name_of_control(control) : label;
}

ActionWords words_of(Action action) {
    return entries.at(static_cast<size_t>(action)).words;
}

Bindings::Bindings() {
    std::ranges::transform(entries, controls_.begin(), &Entry::usual);
}

std::optional<Action> Bindings::action_of(Control control) const {
    if (control == SDL_SCANCODE_ESCAPE) {
        return Action::menu;
    }
    const auto* found = std::ranges::find(controls_, control);
    return found == controls_.end() ? std::nullopt : std::optional(static_cast<Action>(found - controls_.begin()));
}

void Bindings::bind(Action action, Control control) {
    std::ranges::replace(controls_, control, Control{control_of(action)});
    controls_[static_cast<size_t>(action)] = control;
}

} // namespace farvox::client
