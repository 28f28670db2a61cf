// Tells the ground, or the water's surface, from the caves below it and the treetops above.
#pragma once

#include "common/navigation/footing.hpp"

namespace farvox::navigation {

// Whether a column is loaded at all, which its buried chunks need not be.
bool is_column_loaded(const BlockSource& world, int32_t x, int32_t z);

// Under earth, or under more rock than a roof has. Trees, timber and glass do not count.
bool is_underground(const BlockSource& world, const glm::dvec3& feet);

// On leaves, a log or a cactus.
bool is_on_tree(const BlockSource& world, const Waypoint& at);

// Not underground, under water, on a ladder or on a tree. A floor, a bridge and a roof are ground.
bool is_at_ground_level(const BlockSource& world, const Agent& agent, const Waypoint& at);

// The highest place at ground level in a column. There is none where a tree stands, or lava lies.
std::optional<Waypoint> find_ground(const BlockSource& world, const Agent& agent, int32_t x, int32_t z);

// That of the nearest column that has one, up to three blocks away.
std::optional<Waypoint> find_ground_near(const BlockSource& world, const Agent& agent, int32_t x, int32_t z);

} // namespace farvox::navigation
