// Whose a creature is, and who may lay a hand on it.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

inline Owner as_owner(const Player& player) {
    return {player.info.name, *player.character};
}

// The name that they play under, or else the one that they had. Empty if it has no owner.
const std::string& name_of_owner(const PlayParts& play, const Entity& entity);

// Whether a player may hit, shoot, shear, lure or ride it. Its owner always may. Unless it is nobody's and of a kind
// that is not protected, others need the right to build where it stands.
Verdict may_handle(const PlayParts& play, const Player& player, const Entity& entity);

// Whether a creature may take this harm. One that has an owner is as safe from another's creatures as from them.
bool may_be_harmed(const PlayParts& play, const Entity& entity, const Harm& harm);

// Notes which player is to blame for the harm: the attacker, its owner, or for a fall or a fire whoever has just
// driven it there.
void lay_blame(const PlayParts& play, Entity& entity, const Harm& harm);

} // namespace farvox::server
