// Finds the mistakes in mods' data that a game would meet, and the modules below it would not.
#pragma once

#include "server/content/content.hpp"

namespace farvox::server {

// A ContentCheck, for whoever opens a world in order to play in it.
Result<> check_game_content(const Content& content);

} // namespace farvox::server
