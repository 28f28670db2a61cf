#include "common/voxel/sky_height.hpp"

#include <algorithm>

namespace farvox {
namespace {

// The highest cell at or below `from` that blocks the sky.
int scan_down(const Column& column, LocalPos cell, int from, const BlockRegistry& blocks, const Unbury& unbury) {
    const int bottom = limits::world_bottom >> column.key.level;
    for (int height = from; height >= bottom;) {
        const int32_t y = height >> chunk_shift;
        if (unbury && column.is_buried(y)) {
            unbury(y);
        }
        const ChunkPtr chunk = column.find(y);
        if (!chunk && y < column.floor) {
            return height;
        }
        for (cell.y = height - y * chunk_size; chunk && cell.y >= 0; --cell.y) {
            if (blocks[chunk->at(cell)].blocks_sky) {
                return y * chunk_size + cell.y;
            }
        }
        height = y * chunk_size - 1;
    }
    return bottom - 1;
}

} // namespace

std::vector<SkyChange> update_sky(Column& column, int32_t y, std::span<const CellEdit> edits,
                                  const BlockRegistry& blocks, const Unbury& unbury) {
    // Edits under the sky height cannot move it. Elsewhere, look down from the highest edit.
    ColumnRecord record = *column.record;
    std::array<bool, chunk_area> touched{};
    for (const CellEdit& edit : edits) {
        const LocalPos cell = LocalPos::from_index(edit.cell);
        int16_t& height = record.sky_height[cell.column_index()];
        if (y * chunk_size + cell.y >= height) {
            height = static_cast<int16_t>(y * chunk_size + cell.y);
            touched[cell.column_index()] = true;
        }
    }

    std::vector<SkyChange> changes;
    for (int index = 0; index < chunk_area; ++index) {
        int16_t& height = record.sky_height[index];
        if (touched[index]) {
            height = static_cast<int16_t>(scan_down(column, LocalPos::from_index(index), height, blocks, unbury));
        }
        if (height != column.record->sky_height[index]) {
            changes.push_back({static_cast<uint16_t>(index), height});
        }
    }
    if (!changes.empty()) {
        column.record = std::make_shared<const ColumnRecord>(record);
    }
    return changes;
}

} // namespace farvox
