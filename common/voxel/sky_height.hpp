// Keeps a column record's sky heights true as cells change.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"

#include <functional>

namespace farvox {

struct SkyChange {
    uint16_t column_index = 0; // LocalPos::column_index()
    int16_t height = 0;
};

// Called with the y of a buried chunk when the sky is about to reach it. It may add the chunk to the column; one that
// stays buried counts as blocking the sky.
using Unbury = std::function<void(int32_t y)>;

// Replaces the record of `column` after `edits` were made to its chunk `y`, and gives the heights that moved.
std::vector<SkyChange> update_sky(Column& column, int32_t y, std::span<const CellEdit> edits,
                                  const BlockRegistry& blocks, const Unbury& unbury = {});

} // namespace farvox
