// The pause menu and the settings screen.
#pragma once

#include "client/ui/settings.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace farvox::ui {

struct KeyHint {
    std::string_view keys;
    std::string_view does;
};

enum class PauseChoice : uint8_t { none, resume, settings, leave, quit };

PauseChoice pause_menu(std::span<const KeyHint> controls);

// Edits `settings` in place, and gives true when the player is done.
bool settings_screen(Settings& settings);

} // namespace farvox::ui
