// The small panels of a world: the pause menu and the news of a death.
#pragma once

#include "client/input/bindings.hpp"
#include "protocol/wire/form_messages.hpp"

#include <span>

namespace farvox::client::ui {

struct PauseFacts {
    const Bindings& keys;
    bool survival = false;
    bool is_paused = false;
    bool has_tools = false;
    bool is_admin = false;
    bool can_share = false;
    std::string_view reach;                   // to whom the world is open, if to anyone
    std::vector<const HudElement*> shortcuts; // of mods
};

enum class PauseChoice : uint8_t { none, resume, shortcut, rules, settings, share, leave, quit };

// Sets `shortcut` to the place of the one that is chosen.
PauseChoice pause_menu(const PauseFacts& facts, size_t& shortcut);

// `news` is what the server has said since. Gives true when the player goes on.
bool death_screen(std::string_view cause, std::span<const std::string> news);

} // namespace farvox::client::ui
