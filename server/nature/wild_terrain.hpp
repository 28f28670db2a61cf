// The blocks that the generator put in a place, whatever is there now.
#pragma once

#include "server/terrain/generator.hpp"

#include <algorithm>
#include <deque>

namespace farvox::server {

// Making a chunk is slow, so it keeps the last few.
class WildTerrain {
public:
    explicit WildTerrain(const Generator& generator) : generator_(generator) {}

    bool has_ready(ChunkKey key) const { return std::ranges::count(recent_, key, &Kept::key) > 0; }

    StateId block(BlockPos pos) {
        if (!has_ready(chunk_of(pos))) {
            recent_.push_front({chunk_of(pos), generator_.chunk(chunk_of(pos))});
            recent_.resize(std::min(recent_.size(), kept_chunks));
        }
        return std::ranges::find(recent_, chunk_of(pos), &Kept::key)->chunk->at(local_of(pos));
    }

private:
    static constexpr size_t kept_chunks = 32;

    struct Kept {
        ChunkKey key;
        ChunkPtr chunk;
    };

    const Generator& generator_;
    std::deque<Kept> recent_;
};

} // namespace farvox::server
