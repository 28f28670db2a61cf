// A copy of all that one box of a saved world holds.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/world/world_folder.hpp"

namespace farvox::server {

struct WorldBox {
    BoxSize size;
    std::vector<StateId> cells;         // by index_of
    std::vector<uint8_t> biomes;        // by the index_of the lowest layer
    std::map<uint32_t, BlockData> data; // by index_of

    // As a ForeignBuild's, from the lowest corner.
    uint32_t index_of(BlockPos cell) const {
        return static_cast<uint32_t>((cell.y * size.z + cell.z) * size.x + cell.x);
    }

    // Air outside the box.
    StateId at(BlockPos cell) const {
        const bool is_inside = Cuboid{{}, {size.x - 1, size.y - 1, size.z - 1}}.contains(cell);
        return is_inside ? cells[index_of(cell)] : air;
    }
};

// Fails outside the world and past the limits.
Result<Cuboid> box_to_export(BlockPos corner, BlockPos other_corner);

// Terrain that nobody has visited is generated, with its loot. Fails on a damaged chunk in the box. `workers` is as for
// make_worker_pool.
Result<WorldBox> copy_world_box(const WorldFolder& world, const Cuboid& bounds, int workers);

} // namespace farvox::server
