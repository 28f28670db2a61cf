// Fetches the items that lie around. The server picks them up by itself for a player who comes near.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

// What a block that has just been dug left behind. Throws NoPath if that is out of reach.
void pick_up_below(Driver& driver, BlockPos dug);

// All within `radius` of where the bot now is, but for what it cannot get to.
void pick_up_around(Driver& driver, double radius);

} // namespace farvox::bot
