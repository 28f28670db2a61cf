#include "server/nature/fences.hpp"

#include <algorithm>

namespace farvox::server {

Fence Fences::around(BlockPos pos) {
    if (const ChunkKey key = chunk_of(pos); key != chunk_) {
        const Fence bounds{key.block(), key.block(LocalPos::from_index(chunk_volume - 1))};
        chunk_ = key;
        in_chunk_.clear();
        std::ranges::copy_if(all_, std::back_inserter(in_chunk_),
                             [&](const Fence& fence) { return fence.touches(bounds); });
    }

    Fence shared;
    for (const Fence& fence : in_chunk_) {
        if (fence.contains(pos)) {
            const auto [low, high] = shared;
            shared = {{std::max(low.x, fence.low.x), std::max(low.y, fence.low.y), std::max(low.z, fence.low.z)},
                      {std::min(high.x, fence.high.x), std::min(high.y, fence.high.y), std::min(high.z, fence.high.z)}};
        }
    }
    return shared;
}

} // namespace farvox::server
