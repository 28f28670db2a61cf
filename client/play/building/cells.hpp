// Positions and boxes as vectors, for work along any axis.
#pragma once

#include "common/voxel/cuboid.hpp"

#include <glm/vec3.hpp>

namespace farvox::client {

inline glm::ivec3 vector_of(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

inline glm::ivec3 vector_of(BoxSize size) {
    return {size.x, size.y, size.z};
}

inline glm::ivec3 vector_of(Face face) {
    return vector_of(BlockPos().beside(face));
}

inline BlockPos pos_of(glm::ivec3 cell) {
    return {cell.x, cell.y, cell.z};
}

inline BlockPos shifted(BlockPos pos, glm::ivec3 by) {
    return moved_by(pos, by.x, by.y, by.z);
}

inline Cuboid box_at(BlockPos corner, glm::ivec3 size) {
    return {corner, shifted(corner, size - 1)};
}

} // namespace farvox::client
