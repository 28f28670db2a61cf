// Finds the mistakes in mods' data that a game would meet, and the modules below it would not.
#pragma once

#include "server/nature/nature_rules.hpp"

namespace farvox::server {

// A ContentCheck, for whoever opens a world in order to play in it.
inline Result<> check_game_content(const Content& content) {
    FARVOX_TRY(load_nature_rules(content));
    return {};
}

} // namespace farvox::server
