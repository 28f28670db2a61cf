// Who built what, as far as the world tells. Any thread may ask.
#pragma once

#include "server/store/history/history_records.hpp"
#include "server/world/world_folder.hpp"

#include <map>

namespace farvox::server {

// A block that someone else dug still counts, so that tearing a house down wins nobody its land. One that its builder
// dug, or that was undone or rolled back, does not.
struct ColumnBuilders {
    std::map<std::string, BuiltBlocks> by_actor;

    // The size of what somebody built whom no record names: before the history began, through the console, or in an
    // imported world.
    int64_t unrecorded = 0;
};

Result<ColumnBuilders> count_builders(const WorldFolder& folder, Plot plot);

// The actor who placed the block that is in a cell; empty if the history has none.
Result<std::string> find_placer(const HistoryReader& history, const BlockRegistry& blocks, BlockPos pos);

} // namespace farvox::server
