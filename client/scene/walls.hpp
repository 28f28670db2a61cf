// Finds upright rectangles of opaque faces, which hide what is behind them however thin they are.
#pragma once

#include "client/mesh/chunk_mesh.hpp"

#include <vector>

namespace farvox::client {

// In cells of a column of level 0.
struct Wall {
    Face face = Face::west; // the side from which it is seen
    uint8_t plane = 0;      // along the face's axis, from 0 to 32
    uint8_t first = 0;      // along the other level axis
    uint8_t end = 0;
    int32_t bottom = 0;
    int32_t top = 0; // just above it

    int area() const { return (end - first) * (top - bottom); }
};

// The largest few of chunk `y`. The mesher cuts a wall wherever its light or material changes, so they are put together
// again from the cells that the quads cover.
std::vector<Wall> find_walls(const ChunkMesh& mesh, int32_t y);

// Makes one of those that stand on each other, or a sliver of sight would seem to pass between them.
void join_walls(std::vector<Wall>& walls);

} // namespace farvox::client
