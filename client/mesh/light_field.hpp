// Sky light and coloured block light in and around one chunk.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/quad.hpp"

namespace farvox::client {

// By padded_index().
using LightField = std::array<PackedLight, padded_volume>;

// Slices of the padded chunk, both ends included.
struct SliceRange {
    int first = -1;
    int last = chunk_size;
};

// The sky light under trees and water on far levels. On level 0 the sea has at least this much at any depth, which
// leaves darkening it to the renderer and keeps the levels alike.
constexpr int shade_light = 11;

// The sky height of open sea.
constexpr int sea_top = -1;

// A change to a cell can alter the mesh of cells this far away: light carries 14 steps, and a face looks one further.
constexpr int light_reach = max_light;

} // namespace farvox::client
