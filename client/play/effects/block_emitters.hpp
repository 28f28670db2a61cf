// Finds the blocks near the camera that give off particles.
#pragma once

#include "client/play/column_map.hpp"
#include "common/voxel/block_registry.hpp"

#include <glm/vec3.hpp>

namespace farvox::client {

struct BlockEmitter {
    BlockPos pos;
    StateId state = air;
};

// It keeps a list for each of the 27 chunks around the camera. A chunk is searched when it is new or has changed, if
// its palette has such a block, and at most one is in a frame.
class BlockEmitters {
public:
    std::span<const BlockEmitter> update(const ColumnMap& columns, const BlockRegistry& blocks,
                                         const glm::dvec3& camera);

private:
    static constexpr int32_t side = 3;

    struct Searched {
        ChunkKey key;
        ChunkPtr chunk;
        std::vector<BlockEmitter> emitters;
    };

    bool search(Searched& slot, const BlockRegistry& blocks);

    std::array<Searched, size_t{side} * side * side> slots_; // by each chunk's coordinates, modulo `side`
    const BlockRegistry* searched_with_ = nullptr;
    std::vector<BlockEmitter> all_;
    std::unique_ptr<Cells> cells_ = std::make_unique<Cells>();
};

} // namespace farvox::client
