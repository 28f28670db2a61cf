// The bounds on what mods show to players, and on the answers.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

// For each player. Past them, only the newest state is sent, and later.
constexpr size_t form_bytes_per_second = 128 * kib;
constexpr size_t board_bytes_per_second = 64 * kib; // of the HUD, and again of markers

// Lines of chat from one mod: to everyone, and again to each player. More are dropped.
constexpr double mod_chat_lines_per_second = 20;
constexpr double mod_chat_burst = 100;

constexpr size_t beams_per_mod = 65'536;
constexpr size_t beams_per_player = 2048;      // the nearest
constexpr size_t beam_selections_per_tick = 2; // players for whom the nearest are sought anew

// For each mod: so many for everyone, and so many more for each player.
constexpr size_t hud_elements_per_mod = 16;
constexpr size_t markers_per_mod = 2048;

constexpr size_t web_marks_per_mod = 32'768;
constexpr size_t web_map_layers = 32;

} // namespace farvox::limits
