// What can be seen through a chunk, for skipping what lies behind it.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "common/voxel/block_state.hpp"

namespace farvox::client {

// A column is judged as an occluder in tiles of 8 by 8 cells, X fastest.
constexpr int tile_size = 8;
constexpr int tiles_per_side = chunk_size / tile_size;
constexpr int tile_count = tiles_per_side * tiles_per_side;

constexpr FaceMask every_face = (1U << face_count) - 1;

// By the face at which a line of sight enters: the faces at which it may leave.
using Passages = std::array<FaceMask, face_count>;

struct ChunkSight {
    std::array<RowBits, tile_count> solid_layers{}; // bit y: all the tile's cells at that height are opaque
    Passages passages{};

    static ChunkSight clear();
    static ChunkSight solid();

    // Finding the passages takes a flood fill. Without it they are all taken to be open.
    static ChunkSight of(const CellMask& opaque, bool find_passages);
};

} // namespace farvox::client
