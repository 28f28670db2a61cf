// A box of blocks inside the world, small enough for one command, and the chunks that it touches.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

#include <algorithm>
#include <vector>

namespace farvox {

// Fails with the bounds of the world.
Result<> check_in_world(BlockPos pos);

// It stops at the ends of the integers, which are far outside the world.
BlockPos moved_by(BlockPos pos, int64_t x, int64_t y, int64_t z);

struct BoxSize {
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;

    bool operator==(const BoxSize&) const = default;
};

// Both corners are included.
struct Cuboid {
    BlockPos low;
    BlockPos high;

    // Any two opposite corners. Fails outside the world and past the limits.
    static Result<Cuboid> between(BlockPos corner, BlockPos other_corner);

    // Likewise, with no check.
    static Cuboid around(BlockPos corner, BlockPos other_corner) {
        return {{std::min(corner.x, other_corner.x), std::min(corner.y, other_corner.y),
                 std::min(corner.z, other_corner.z)},
                {std::max(corner.x, other_corner.x), std::max(corner.y, other_corner.y),
                 std::max(corner.z, other_corner.z)}};
    }

    bool contains(BlockPos pos) const {
        return pos.x >= low.x && pos.x <= high.x && pos.y >= low.y && pos.y <= high.y && pos.z >= low.z &&
               pos.z <= high.z;
    }

    bool overlaps(const Cuboid& other) const;
    Cuboid joined(const Cuboid& other) const; // the least box that holds both
    Cuboid grown(int32_t margin) const;
    Cuboid clipped_to_world() const;
    BoxSize size() const { return {high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1}; }
    int64_t volume() const;

    // A column at a time, since loading one is the larger cost, and upwards, so that what is built has its support.
    size_t chunk_count() const;
    ChunkKey chunk(size_t index) const;
    size_t index_of(ChunkKey key) const;
    std::vector<ChunkKey> chunks() const;

    bool operator==(const Cuboid&) const = default;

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

} // namespace farvox
