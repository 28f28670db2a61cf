// Lakes above sea level, each in a bowl with a closed rim.
#pragma once

#include "server/terrain/land/landscape.hpp"

namespace farvox::server {

struct Lake {
    int32_t x = 0;
    int32_t z = 0;
    float shift_x = 0; // of the meanders at the centre
    float shift_z = 0;
    float radius = 0;
    float level = 0;
};

// Every lake that may change the land in `area`.
//
// Each square of a grid may have one, placed by the square's own dice and kept only if five probes find even, high
// ground away from rivers. Basins cannot overlap, so they can be sunk in any order.
std::vector<Lake> find_lakes(const Landscape& landscape, const Area& area);

// Blends the land into a bowl whose rim is above the water all the way round. That holds the water by construction,
// with no flood fill.
void sink_lake(const Lake& lake, std::vector<Site>& sites);

} // namespace farvox::server
