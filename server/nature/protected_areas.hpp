// The boxes that nature does not enter from outside, so that nobody can flood or bury a protected region
// or a claim.
#pragma once

#include "common/voxel/coords.hpp"

#include <functional>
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

// All that may have an effect on some cell. By default it is the whole world.
struct Influence {
    // Of the nine columns around a claimed one, row by row from -X and -Z, a bit for each that has the same owner.
    struct Claimed {
        ColumnKey column;
        uint16_t same_owner = 0;

        bool contains(BlockPos pos) const;
    };

    ProtectedArea area;
    std::optional<Claimed> claimed;

    bool contains(BlockPos pos) const { return area.contains(pos) && (!claimed || claimed->contains(pos)); }
};

// Either may be empty.
struct LandQueries {
    std::function<std::optional<uint16_t>(ColumnKey)> same_owner; // nothing for a column that is not claimed
    std::function<bool(BlockPos)> is_dry;                         // no liquid flows into it
};

class ProtectedAreas {
public:
    // Besides `all`, there are the pieces of the world's guarded places.
    explicit ProtectedAreas(const World& world, std::vector<ProtectedArea> all = {}, LandQueries land = {})
        : world_(&world), all_(std::move(all)), land_(std::move(land)) {}

    // The part of the world that lies within every area around `pos`, and on its owner's land if it has one.
    Influence around(BlockPos pos);

    bool is_dry(BlockPos pos) const { return land_.is_dry && land_.is_dry(pos); }

private:
    const std::vector<ProtectedArea>& guarded_in(ColumnKey key);

    const World* world_;
    std::vector<ProtectedArea> all_;
    LandQueries land_;
    std::unordered_map<ColumnKey, std::vector<ProtectedArea>, KeyHash> guarded_; // of the columns looked at lately

    // Cells are looked at chunk by chunk.
    std::optional<ChunkKey> chunk_;
    std::vector<ProtectedArea> in_chunk_;
    std::optional<Influence::Claimed> claimed_;
};

} // namespace farvox::server
