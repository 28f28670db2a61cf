// Where the cells of a box land when it is mirrored, turned and put down elsewhere.
#pragma once

#include "common/voxel/cuboid.hpp"

namespace farvox {

// Mirrors first, and then turns about the upright axis.
struct BoxTurn {
    uint8_t quarters = 0;  // clockwise as seen from above: north becomes east
    bool mirrored = false; // east and west change places; with two quarters more, north and south do

    bool operator==(const BoxTurn&) const = default;
};

// Cells of the source are counted from its lowest corner.
class BoxTransform {
public:
    // The lowest corner of the turned box lands on `corner`.
    BoxTransform(BoxSize source, BoxTurn turn, BlockPos corner);

    // It may reach outside the world; Cuboid::between tells.
    const Cuboid& target() const { return target_; }

    BlockPos target_of(BlockPos source_cell) const;
    BlockPos source_of(BlockPos target_pos) const;

private:
    BoxSize source_;
    Cuboid target_;
    bool swaps_ = false; // X and Z, after the flips
    bool flips_x_ = false;
    bool flips_z_ = false;
};

} // namespace farvox
