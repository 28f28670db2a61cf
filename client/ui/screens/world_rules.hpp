// Choosing a world's mode and difficulty, when it is made and from its menu.
#pragma once

#include "protocol/wire/server_messages.hpp"

namespace farvox::client::ui {

// The choices, each with a line on what it means.
void world_rules_fields(message::WorldRules& rules);

// Gives true when the player is done.
bool world_rules_screen(message::WorldRules& rules);

} // namespace farvox::client::ui
