// What the rules of play work with.
#pragma once

#include "server/entities/creatures.hpp"
#include "server/entities/drops.hpp"
#include "server/rules/events.hpp"
#include "server/rules/placing/spawn.hpp"
#include "server/sessions/players.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class Projectiles;

// All of these outlive the rules.
struct PlayParts {
    World& world;
    Entities& entities;
    Drops& drops;
    Creatures& creatures;
    Projectiles& projectiles;
    Players& players;
    Spawn& spawn;
    Moderation& moderation;
    const EventBus& events;
    const ItemBook& items;
    const Difficulty& difficulty; // an admin may change it at any time

    // Call once for each dig, placing or writing. In creative that starts an operation, which the player can undo.
    std::function<Cause(const Player&)> cause_of_edit;
};

} // namespace farvox::server
