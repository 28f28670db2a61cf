// Keeps blocks of two cells whole under a command's edits, which are made a chunk at a time.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/chunk.hpp"

#include <functional>

namespace farvox::server {

// What a block of two cells does when its other cell is taken.
enum class Crowding : bool { is_left_out, overwrites };

using EditsByChunk = std::map<ChunkKey, std::vector<CellEdit>>;

// The block at a position, loaded if need be. Nothing where it cannot be changed.
using PeekBlock = std::function<std::optional<StateId>(BlockPos)>;

// Whether `edits` put a block of two cells into `chunk`, or take one out. Null is a chunk of air.
bool touches_two_cell_blocks(const BlockRegistry& blocks, const Chunk* chunk, std::span<const CellEdit> edits);

// Changes the `edits` of one chunk, and gives those that must follow in other cells, so that no part is left or made
// without the other. A block that is left out becomes air. Its other part may then bring it back, from the next chunk.
Result<EditsByChunk> keep_blocks_whole(const BlockRegistry& blocks, ChunkKey key, std::vector<CellEdit>& edits,
                                       Crowding crowding, const PeekBlock& peek);

} // namespace farvox::server
