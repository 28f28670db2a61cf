// A box of blocks inside the world, small enough for one command, and the chunks that it touches.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

#include <algorithm>

namespace farvox::server {

// Fails with the bounds of the world.
Result<> check_in_world(BlockPos pos);

// Both corners are included.
struct Cuboid {
    BlockPos low;
    BlockPos high;

    // Any two opposite corners. Fails outside the world and past the limits.
    static Result<Cuboid> between(BlockPos corner, BlockPos other_corner);

    bool contains(BlockPos pos) const;
    int64_t volume() const;

    // A column at a time, since loading one is the larger cost, and upwards, so that what is built has its support.
    size_t chunk_count() const;
    ChunkKey chunk(size_t index) const;
    size_t index_of(ChunkKey key) const;

    template <typename Visit>
    void for_each_cell(ChunkKey key, Visit visit) const {
        const BlockPos origin = key.block();
        const auto inside = [&](BlockPos pos) {
            const auto clamp = [](int32_t offset) { return std::clamp(offset, 0, chunk_size - 1); };
            return LocalPos{clamp(pos.x - origin.x), clamp(pos.y - origin.y), clamp(pos.z - origin.z)};
        };
        const LocalPos first = inside(low);
        const LocalPos last = inside(high);
        for (int y = first.y; y <= last.y; ++y) {
            for (int z = first.z; z <= last.z; ++z) {
                for (int x = first.x; x <= last.x; ++x) {
                    visit(LocalPos{x, y, z});
                }
            }
        }
    }
};

} // namespace farvox::server
