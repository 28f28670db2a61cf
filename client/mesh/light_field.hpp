// Sky light and coloured block light in and around one chunk.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/quad.hpp"

namespace farvox::client {

// Room past the last cell of a field, for the rest of a vector.
constexpr int field_slack = 64;

// By padded_index().
using LightField = std::array<PackedLight, padded_volume + field_slack>;

// Slices of the padded chunk, both ends included.
struct SliceRange {
    int first = -1;
    int last = chunk_size;
};

// All that meshing needs to know of a chunk's light. It is valid in the slices that were asked for.
struct ChunkLight {
    LightField field{};

    // By axis: the cells whose light is not that of the cell before them. A cell beside a closed side counts as
    // unlike all its neighbours, since its light reaches some corners and not others.
    std::array<PaddedBits, 3> steps;

    // By padded_index(): the sides that slabs and stairs close to light. Not set unless there are any.
    bool has_closed_sides = false;
    std::array<FaceMask, padded_volume + field_slack> closed_sides{};
};

// The sky light under trees and water on far levels. On level 0 the sea has at least this much at any depth, which
// leaves darkening it to the renderer and keeps the levels alike.
constexpr int shade_light = 11;

// The sky height of open sea.
constexpr int sea_top = -1;

// A change to a cell can alter the mesh of cells this far away: light carries 14 steps, and a face looks one further.
constexpr int light_reach = max_light;

} // namespace farvox::client
