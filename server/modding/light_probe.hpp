// How bright one cell is. The server keeps no light, so this searches outwards from the cell.
#pragma once

#include "server/world/world.hpp"

namespace farvox::server {

// Each is from 0 to max_light, and falls by one with each step through cells that are not opaque cubes.
struct ProbedLight {
    int sky = 0; // at noon
    int blocks = 0;
    int64_t cells_visited = 0;
};

// `blocks` is the world, or ModEdits after its flush(), which also loads what is asked for.

ProbedLight probe_light(const BlockSource& blocks, const World& world, BlockPos pos);

// Of the highest block that shades `pos`'s cell column. Nothing if there is none.
std::optional<int32_t> sky_height(const BlockSource& blocks, const World& world, BlockPos pos);

} // namespace farvox::server
