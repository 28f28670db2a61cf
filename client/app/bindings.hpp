// What the player can do with a key or a button, and which ones do it.
#pragma once

#include "client/ui/menus.hpp"

#include <SDL_mouse.h>
#include <SDL_scancode.h>

#include <array>
#include <cstdint>

namespace farvox {

enum class Action : uint8_t {
    forward,
    back,
    left,
    right,
    jump,
    descend,
    sprint,
    fly,
    faster,
    slower,
    dig,
    place,
    pick,
    slot_1,
    slot_9 = slot_1 + 8,
    picker,
    chat,
    command,
    map,
    players,
    menu,
    hide_ui,
    screenshot,
    overview,
    debug_tools,
    third_person,
    full_screen,
};

constexpr size_t action_count = static_cast<size_t>(Action::full_screen) + 1;

constexpr Action slot_action(int slot) {
    return static_cast<Action>(static_cast<int>(Action::slot_1) + slot);
}

// A scancode, which is a key's place whatever the keyboard's layout, or a mouse button numbered after them.
using Control = int;

constexpr Control mouse_control(int button) {
    return SDL_NUM_SCANCODES + button;
}

struct Binding {
    Control control = 0;
    Action action{};
};

inline constexpr std::array bindings{
    Binding{SDL_SCANCODE_W, Action::forward},
    Binding{SDL_SCANCODE_S, Action::back},
    Binding{SDL_SCANCODE_A, Action::left},
    Binding{SDL_SCANCODE_D, Action::right},
    Binding{SDL_SCANCODE_SPACE, Action::jump},
    Binding{SDL_SCANCODE_LSHIFT, Action::descend},
    Binding{SDL_SCANCODE_LCTRL, Action::sprint},
    Binding{SDL_SCANCODE_F, Action::fly},
    Binding{SDL_SCANCODE_X, Action::faster},
    Binding{SDL_SCANCODE_Z, Action::slower},
    Binding{mouse_control(SDL_BUTTON_LEFT), Action::dig},
    Binding{mouse_control(SDL_BUTTON_RIGHT), Action::place},
    Binding{mouse_control(SDL_BUTTON_MIDDLE), Action::pick},
    Binding{SDL_SCANCODE_Q, Action::pick},
    Binding{SDL_SCANCODE_1, slot_action(0)},
    Binding{SDL_SCANCODE_2, slot_action(1)},
    Binding{SDL_SCANCODE_3, slot_action(2)},
    Binding{SDL_SCANCODE_4, slot_action(3)},
    Binding{SDL_SCANCODE_5, slot_action(4)},
    Binding{SDL_SCANCODE_6, slot_action(5)},
    Binding{SDL_SCANCODE_7, slot_action(6)},
    Binding{SDL_SCANCODE_8, slot_action(7)},
    Binding{SDL_SCANCODE_9, slot_action(8)},
    Binding{SDL_SCANCODE_E, Action::picker},
    Binding{SDL_SCANCODE_T, Action::chat},
    Binding{SDL_SCANCODE_SLASH, Action::command},
    Binding{SDL_SCANCODE_M, Action::map},
    Binding{SDL_SCANCODE_TAB, Action::players},
    Binding{SDL_SCANCODE_ESCAPE, Action::menu},
    Binding{SDL_SCANCODE_F1, Action::hide_ui},
    Binding{SDL_SCANCODE_F2, Action::screenshot},
    Binding{SDL_SCANCODE_F3, Action::overview},
    Binding{SDL_SCANCODE_F4, Action::debug_tools},
    Binding{SDL_SCANCODE_F5, Action::third_person},
    Binding{SDL_SCANCODE_F11, Action::full_screen},
};

inline constexpr std::array key_hints{
    ui::KeyHint{"W A S D", "Walk; Ctrl runs"},
    ui::KeyHint{"Space", "Jump, swim or fly up"},
    ui::KeyHint{"Shift", "Sneak or fly down"},
    ui::KeyHint{"F", "Fly; X is faster and Z slower"},
    ui::KeyHint{"Left click", "Dig"},
    ui::KeyHint{"Right click", "Place, or write on a sign"},
    ui::KeyHint{"Q, middle click", "Take the block you aim at"},
    ui::KeyHint{"1 to 9, wheel", "Choose a block"},
    ui::KeyHint{"E", "All blocks"},
    ui::KeyHint{"T, /", "Chat, command"},
    ui::KeyHint{"M, Tab", "Map, players"},
    ui::KeyHint{"F1, F2", "Hide the UI, screenshot"},
    ui::KeyHint{"F3, F4", "Statistics, debug tools"},
    ui::KeyHint{"F5, F11", "See yourself, full screen"},
};

} // namespace farvox
