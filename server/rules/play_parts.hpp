// What the rules of play work with.
#pragma once

#include "server/rules/spawn.hpp"
#include "server/sessions/players.hpp"
#include "server/world/drops.hpp"

namespace farvox::server {

// All of these outlive the rules.
struct PlayParts {
    World& world;
    Drops& drops;
    Players& players;
    Spawn& spawn;
    Moderation& moderation;
    const ItemBook& items;
    GameMode mode = GameMode::creative;

    // Whether a player may change the block there, or open it: accepted, or the refusal.
    std::function<Outcome(const Player&, BlockPos)> permission;

    // Told when a player lies down.
    std::function<void()> slept;
};

} // namespace farvox::server
