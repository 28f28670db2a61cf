// Which chunks, of a column and of those around it, a change to that column can alter the mesh of.
#pragma once

#include "client/scene/chunk_span.hpp"
#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"

namespace farvox::client {

struct ReachedColumn {
    ChunkSpan chunks;
    bool touched = false; // faces may come or go; otherwise only their light changes
};

// By ColumnsAround::place().
using Reach = std::array<ReachedColumn, 9>;

// `before` is null for a column that has just arrived. `change.column` is not.
Reach reach_of(const Column* before, const ColumnChange& change, const BlockRegistry& registry);

} // namespace farvox::client
