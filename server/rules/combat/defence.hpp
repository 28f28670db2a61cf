// What stands between an attack and a player's health: the rule of `pvp`, a shield, the grace after a hit, and armour.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

Verdict check_pvp(const PlayParts& play, const Player& attacker, const Player& victim);

// The same for any attacker. A creature that has an owner fights players only as its owner may.
bool may_attack(const PlayParts& play, const Entity& attacker, const Player& victim);

// The slot of the raised shield that covers an attack from there, if one does.
std::optional<Slot> covering_shield(const PlayParts& play, const Player& player, const glm::dvec3& origin);

// What is left of an attack. Within the grace that is only as much as it is harder than the last, with no knock-back.
struct SoftenedAttack {
    int amount = 0;
    bool is_in_grace = false;
    double armour_credit = 0;
};
SoftenedAttack soften(const PlayParts& play, const Player& player, int amount, TimePoint now);

// Once no guard has refused it.
void start_grace(Player& player, int amount, const SoftenedAttack& softened, TimePoint now);

// Away from `origin`, and a little up from the ground.
glm::dvec3 knockback_of(const Entity& victim, const glm::dvec3& origin, double speed);

// The client hears of it within the tick, and both sides apply it before the same step.
void push(Player& player, const glm::dvec3& velocity);

} // namespace farvox::server
