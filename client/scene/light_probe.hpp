// The light at single blocks, from the flood fill of recently used chunks.
#pragma once

#include "client/mesh/light_flood.hpp"
#include "client/scene/column_tree.hpp"

#include <deque>

namespace farvox::client {

class LightProbe {
public:
    explicit LightProbe(const MeshTables& tables) : tables_(tables) {}

    void begin_frame();
    void invalidate(ColumnKey column, ChunkSpan chunks);

    // `node` is the loaded column that holds `pos`.
    PackedLight light_at(const ColumnNode& node, BlockPos pos);

private:
    struct Entry {
        ChunkKey key{.level = -1};
        bool stale = true;
        uint64_t last_used = 0; // a frame's number
        LightField field{};
    };

    const MeshTables& tables_;
    uint64_t frame_ = 1;
    int floods_this_frame_ = 0;
    LightFlood flood_;
    std::deque<Entry> entries_; // up to limits::light_probe_chunks
};

} // namespace farvox::client
