// The small panels of a world: the pause menu and the news of a death.
#pragma once

#include "client/input/bindings.hpp"

namespace farvox::client::ui {

struct PauseFacts {
    const Bindings& keys;
    bool survival = false;
    bool is_paused = false;
    bool has_tools = false;
    bool can_share = false;
    std::string_view shared_at; // the address for friends, once the world is open to them
};

enum class PauseChoice : uint8_t { none, resume, settings, share, leave, quit };

PauseChoice pause_menu(const PauseFacts& facts);

// Gives true when the player goes on.
bool death_screen(std::string_view cause);

} // namespace farvox::client::ui
