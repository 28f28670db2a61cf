// The columns that the game holds for its own reading, without the client's lock.
#pragma once

#include "common/voxel/column.hpp"

#include <unordered_map>

namespace farvox::client {

using ColumnMap = std::unordered_map<ColumnKey, ColumnPtr, KeyHash>;

// Nothing where it is not loaded.
inline std::optional<StateId> block_in(const ColumnMap& columns, BlockPos pos) {
    const auto column = columns.find(column_of(pos));
    return column == columns.end() ? std::nullopt : column->second->at(chunk_of(pos).y, local_of(pos));
}

} // namespace farvox::client
