// A branching network of rivers that runs downhill to the sea.
#pragma once

#include "server/terrain/land/continents.hpp"

namespace farvox::server {

// No point is shifted further than this along an axis.
constexpr int32_t max_meander = 96;

// How far from its bank a river lowers the land.
constexpr int32_t valley_width = 280;

// The distance from each shifted point to the nearest bank, at most valley_width.
//
// Each node of a jittered grid drains to its lowest neighbour, so a reach of river depends only on the nodes around it.
// A node with no lower neighbour holds a lake.
Field river_banks(uint64_t seed, const Continents& continents, const Points& points);

} // namespace farvox::server
