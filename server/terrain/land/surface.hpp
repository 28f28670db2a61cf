// The layers of ground and water in each column of cells, at any level.
#pragma once

#include "common/voxel/chunk.hpp"
#include "common/voxel/far_detail.hpp"

namespace farvox::server {

class Survey;
struct Terrain;

// By LocalPos::column_index().
template <typename T>
using Plane = std::array<T, chunk_area>;

// Heights are in cells of the level, and each names the first cell above what it bounds.
struct Surface {
    Plane<int16_t> rock;   // soil from here up
    Plane<int16_t> ground; // the cell below is `top`, unless it is rock
    Plane<int16_t> water;  // equal to `ground` on dry land

    Plane<StateId> soil;
    Plane<StateId> top;
    Plane<StateId> water_top; // water or ice
    Plane<StateId> plant;     // stands on the ground, or is air
    Plane<uint8_t> sloped;    // not 0 where that is no plant, but a wedge against a step
    Plane<uint16_t> banded;   // not 0 where the rock above sea level lies in strata
    Plane<uint8_t> biome;

    // The hollow under an overhang. Empty in most places.
    Plane<int16_t> hollow_bottom;
    Plane<int16_t> hollow_top;

    Plane<int16_t> cave_top; // keeps caves away from water, and from the surface but for their mouths

    // Above level 0 only.
    Plane<int8_t> rise;       // of the ground over the top of its cell, in eighths of one
    Plane<FarMix> mix;        // what else shows on it
    Plane<uint8_t> mix_depth; // in how many cells

    int lowest_ground = 0; // before any canopy
};

// The height in cells of `level` that is nearest to one in blocks.
int cells_high(float height, int level);

void lay_surface(const Terrain& terrain, const Survey& survey, ColumnKey key, Surface& surface);

} // namespace farvox::server
