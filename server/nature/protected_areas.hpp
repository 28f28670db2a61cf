// The boxes that nature does not enter from outside, so that nobody can flood or bury a protected region.
#pragma once

#include "common/voxel/coords.hpp"

#include <optional>
#include <unordered_map>
#include <vector>

namespace farvox::server {

class World;

// Both corners are inside. By default it is the whole world.
struct ProtectedArea {
    BlockPos low{-limits::world_radius_blocks, limits::world_bottom, -limits::world_radius_blocks};
    BlockPos high{limits::world_radius_blocks - 1, limits::world_top, limits::world_radius_blocks - 1};

    bool contains(BlockPos pos) const { return touches({pos, pos}); }

    bool touches(const ProtectedArea& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

class ProtectedAreas {
public:
    // Besides `all`, there are the pieces of the world's guarded places.
    explicit ProtectedAreas(const World& world, std::vector<ProtectedArea> all = {})
        : world_(&world), all_(std::move(all)) {}

    // The part of the world that lies within every area around `pos`: all that may have an effect on it.
    ProtectedArea around(BlockPos pos);

private:
    const std::vector<ProtectedArea>& guarded_in(ColumnKey key);

    const World* world_;
    std::vector<ProtectedArea> all_;
    std::unordered_map<ColumnKey, std::vector<ProtectedArea>, KeyHash> guarded_; // of the columns looked at lately

    // Cells are looked at chunk by chunk.
    std::optional<ChunkKey> chunk_;
    std::vector<ProtectedArea> in_chunk_;
};

} // namespace farvox::server
