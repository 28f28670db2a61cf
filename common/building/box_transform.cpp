#include "common/building/box_transform.hpp"

namespace farvox {

// A quarter turn takes (x, z) to (-z, x): it flips Z and swaps the two. A half turn flips both.
BoxTransform::BoxTransform(BoxSize source, BoxTurn turn, BlockPos corner)
    : source_(source), swaps_(turn.quarters % 2 == 1), flips_x_((turn.quarters % 4 >= 2) != turn.mirrored),
      flips_z_(turn.quarters % 4 == 1 || turn.quarters % 4 == 2) {
    const BoxSize turned = swaps_ ? BoxSize{source.z, source.y, source.x} : source;
    target_ = {corner, moved_by(corner, turned.x - 1, turned.y - 1, turned.z - 1)};
}

BlockPos BoxTransform::target_of(BlockPos source_cell) const {
    const int32_t x = flips_x_ ? source_.x - 1 - source_cell.x : source_cell.x;
    const int32_t z = flips_z_ ? source_.z - 1 - source_cell.z : source_cell.z;
    return moved_by(target_.low, swaps_ ? z : x, source_cell.y, swaps_ ? x : z);
}

BlockPos BoxTransform::source_of(BlockPos target_pos) const {
    const int32_t x = swaps_ ? target_pos.z - target_.low.z : target_pos.x - target_.low.x;
    const int32_t z = swaps_ ? target_pos.x - target_.low.x : target_pos.z - target_.low.z;
    return {flips_x_ ? source_.x - 1 - x : x, target_pos.y - target_.low.y, flips_z_ ? source_.z - 1 - z : z};
}

} // namespace farvox
