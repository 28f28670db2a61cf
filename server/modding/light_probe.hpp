// How bright one cell is. The server keeps no light, so this searches outwards from the cell.
#pragma once

#include "server/modding/mod_edits.hpp"

namespace farvox::server {

// Each is from 0 to max_light, and falls by one with each step through cells that are not opaque cubes.
struct ProbedLight {
    int sky = 0; // at noon
    int blocks = 0;
    int64_t cells_visited = 0;
};

// These need ModEdits::flush() first.

ProbedLight probe_light(const ModEdits& edits, BlockPos pos);

// Of the highest block that shades `pos`'s cell column. Nothing if there is none.
std::optional<int32_t> sky_height(const ModEdits& edits, BlockPos pos);

} // namespace farvox::server
