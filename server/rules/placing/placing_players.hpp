// Where a player is put: on joining, after a death, and when they are found inside blocks.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// A new character starts near the spawn. One who comes back stays, unless they were built over or walled in.
void place_on_joining(const PlayParts& play, Player& player, TimePoint now);

// Near the place that a mod has set, or else their bed while a block with a behaviour stands there, or else the spawn.
void respawn(const PlayParts& play, Player& player, TimePoint now);

// To a safe place near `wanted`, or else near the spawn.
void move_to_safety(const PlayParts& play, Player& player, BlockPos wanted, TimePoint now);

// For a journey: `wanted` if it is safe and no trap, or else a place close by, or the surface above. It moves nobody.
std::optional<glm::dvec3> find_arrival(const PlayParts& play, const Player& player, const glm::dvec3& wanted,
                                       TimePoint now);

// Moves whoever is inside blocks, or has fallen to the bottom of a void world, from where nothing leads up.
void free_if_stuck(const PlayParts& play, Player& player, TimePoint now);

} // namespace farvox::server
