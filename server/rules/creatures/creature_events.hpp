// The events of entities other than players and drops. A listener may remove the entity: those after it then see one
// with no id.
#pragma once

#include "server/rules/events.hpp"

namespace farvox::server {

// Only told, creature_turns_per_second times a second while a player is near.
struct ThinkEvent {
    const Entity& entity;
};

// Only told: a walk has ended, or a heading has met a wall.
struct SteeringEvent {
    const Entity& entity;
    Steering::Report report;
};

struct UseEntityEvent {
    const Player& player;
    const Entity& entity;
    mutable Verdict answer; // that a follower has for the player
};

// Followers are told before the blow does its harm.
struct HitEntityEvent {
    const Player& player;
    const Entity& entity;
};

struct EntityHarmEvent {
    const Entity& entity;
    const Harm& harm;
};

// Refused, it leaves the entity with one point of health. Followers are told while it is still there.
struct EntityDeathEvent {
    const Entity& entity;
    const Harm& harm;
};

} // namespace farvox::server
