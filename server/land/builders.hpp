// Who built what, as far as the history tells. Any thread may ask.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "server/store/world/world_store.hpp"

namespace farvox::server {

// By actor, how many blocks they placed in the column. A block that someone else dug still counts, so that tearing a
// house down wins nobody its land. One that its builder dug, or that was undone or rolled back, does not.
using BuilderCounts = std::map<std::string, int64_t>;
Result<BuilderCounts> count_builders(const WorldStore& store, const BlockRegistry& blocks, Plot plot);

// The actor who placed the block that is in a cell; empty if the history has none.
Result<std::string> find_placer(const HistoryReader& history, const BlockRegistry& blocks, BlockPos pos);

} // namespace farvox::server
