// Which cells a tool covers. The server fills them, and the game shows them beforehand.
#pragma once

#include "common/voxel/cuboid.hpp"

#include <vector>

namespace farvox {

// The numbers go over the wire: add to the end only.
enum class FigureKind : uint8_t {
    box,
    walls,    // the four upright sides of the box
    line,     // one block thick, with one cell in each layer along its longest axis
    sphere,   // the ellipsoid that touches every side of the box
    cylinder, // likewise
};

struct Figure {
    FigureKind kind = FigureKind::box;
    BlockPos from; // opposite corners of the box, or the ends of the line
    BlockPos to;
    bool hollow = false; // only the skin, one block thick; a hollow cylinder is open at its ends
    uint8_t axis = 1;    // of a cylinder: 0, 1 or 2 for X, Y or Z

    // The radius is counted without the middle block, so a radius of 2 is 5 blocks across.
    static Figure sphere(BlockPos centre, int32_t radius, bool hollow);
    static Figure cylinder(BlockPos base, int32_t radius, int32_t height, bool hollow); // upright

    // Fails outside the world and past the limits. All below is for a figure that has passed this.
    Result<> check() const;

    Cuboid bounds() const { return Cuboid::around(from, to); }
    bool covers(BlockPos pos) const;

    // Every chunk with a covered cell, and perhaps others, in the order of Cuboid::chunk.
    std::vector<ChunkKey> chunks() const;

    bool operator==(const Figure&) const = default;
};

// Swapping the ends gives the same cells.
std::vector<BlockPos> cells_of_line(BlockPos from, BlockPos to);

} // namespace farvox
