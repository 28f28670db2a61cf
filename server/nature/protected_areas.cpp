#include "server/nature/protected_areas.hpp"

#include "server/world/place_queries.hpp"
#include "server/world/world.hpp"

#include <algorithm>

namespace farvox::server {

bool Influence::Claimed::contains(BlockPos pos) const {
    const ColumnKey other = column_of(pos);
    const int32_t x = other.x - column.x + 1;
    const int32_t z = other.z - column.z + 1;
    return x >= 0 && x < 3 && z >= 0 && z < 3 && (same_owner >> (z * 3 + x) & 1) != 0;
}

const std::vector<ProtectedArea>& ProtectedAreas::guarded_in(ColumnKey key) {
    constexpr size_t remembered_columns = 4096;
    if (guarded_.size() >= remembered_columns) {
        guarded_.clear();
    }
    const auto [known, is_new] = guarded_.try_emplace(key);
    if (is_new && in_world(key)) {
        for (const Cuboid& box : guarded_boxes(world_->places(), box_of_column(key))) {
            known->second.push_back({box.low, box.high});
        }
    }
    return known->second;
}

Influence ProtectedAreas::around(BlockPos pos) {
    if (const ChunkKey key = chunk_of(pos); key != chunk_) {
        const ProtectedArea bounds{key.block(), key.block(LocalPos::from_index(chunk_volume - 1))};
        chunk_ = key;
        in_chunk_.clear();
        const auto is_in_chunk = [&](const ProtectedArea& area) { return area.touches(bounds); };
        std::ranges::copy_if(all_, std::back_inserter(in_chunk_), is_in_chunk);
        std::ranges::copy_if(guarded_in(key.column()), std::back_inserter(in_chunk_), is_in_chunk);
        const std::optional<uint16_t> same_owner = land_.same_owner ? land_.same_owner(key.column()) : std::nullopt;
        claimed_ = same_owner ? std::optional(Influence::Claimed{key.column(), *same_owner}) : std::nullopt;
    }

    ProtectedArea shared;
    for (const ProtectedArea& area : in_chunk_) {
        if (area.contains(pos)) {
            const auto [low, high] = shared;
            shared = {{std::max(low.x, area.low.x), std::max(low.y, area.low.y), std::max(low.z, area.low.z)},
                      {std::min(high.x, area.high.x), std::min(high.y, area.high.y), std::min(high.z, area.high.z)}};
        }
    }
    return {shared, claimed_};
}

} // namespace farvox::server
