// Fetches the items that lie around. The server picks them up by itself for a player who comes near.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

struct LyingDrop {
    EntityId id = no_entity;
    BlockPos cell; // for one that still falls, the cell straight below that it is going to rest in
    ItemStack items;
    bool moving = false;
};

std::vector<LyingDrop> drops_near(const Client& client);

// What a block that has just been dug left behind. Throws NoPath if that is out of reach.
void pick_up_below(Driver& driver, BlockPos dug);

// Waits while what a block that has just been dug left behind may still come to the bot by itself.
void await_loot(Driver& driver, BlockPos dug);

// What `after` has more of.
Items gains_between(const Items& before, const Items& after);

// All within `radius` of where the bot now is, but for what it cannot get to.
void pick_up_around(Driver& driver, double radius);

} // namespace farvox::bot
