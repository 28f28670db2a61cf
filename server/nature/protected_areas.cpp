#include "server/nature/protected_areas.hpp"

#include <algorithm>

namespace farvox::server {

ProtectedArea ProtectedAreas::around(BlockPos pos) {
    if (const ChunkKey key = chunk_of(pos); key != chunk_) {
        const ProtectedArea bounds{key.block(), key.block(LocalPos::from_index(chunk_volume - 1))};
        chunk_ = key;
        in_chunk_.clear();
        std::ranges::copy_if(all_, std::back_inserter(in_chunk_),
                             [&](const ProtectedArea& area) { return area.touches(bounds); });
    }

    ProtectedArea shared;
    for (const ProtectedArea& area : in_chunk_) {
        if (area.contains(pos)) {
            const auto [low, high] = shared;
            shared = {{std::max(low.x, area.low.x), std::max(low.y, area.low.y), std::max(low.z, area.low.z)},
                      {std::min(high.x, area.high.x), std::min(high.y, area.high.y), std::min(high.z, area.high.z)}};
        }
    }
    return shared;
}

} // namespace farvox::server
