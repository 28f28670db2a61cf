// The markers that a mod has saved with the world. They are values of its storage, which Lua cannot reach otherwise.
#pragma once

#include "server/sessions/player.hpp"

namespace farvox::server {

class Script;

// A null `player` stands for everyone. With a null `marker` the one that was kept is forgotten.
Result<> keep_marker(Script& script, const Player* player, std::string_view id, const Marker* marker);
bool is_marker_kept(const Script& script, const Player* player, std::string_view id);

// When the script starts, and for a player who joins.
void show_kept_markers(Script& script);
void show_kept_markers(Script& script, const Player* player);

} // namespace farvox::server
