#include "common/voxel/column.hpp"

#include <algorithm>

namespace farvox {

ChunkPtr Column::find(int32_t y) const {
    const auto found = std::ranges::find(chunks, y, &PlacedChunk::y);
    return found == chunks.end() ? nullptr : found->chunk;
}

std::optional<StateId> Column::at(int32_t y, LocalPos cell) const {
    const auto found = std::ranges::find(chunks, y, &PlacedChunk::y);
    if (found != chunks.end()) {
        return found->chunk->at(cell);
    }
    return y >= floor ? std::optional(air) : std::nullopt;
}

void Column::put(int32_t y, ChunkPtr chunk) {
    std::erase_if(chunks, [&](const PlacedChunk& placed) { return placed.y == y; });
    if (chunk) {
        chunks.insert(std::ranges::lower_bound(chunks, y, {}, &PlacedChunk::y), {y, std::move(chunk)});
    }
}

void Column::edit(int32_t y, std::span<const CellEdit> edits) {
    if (!is_buried(y) && !edits.empty()) {
        const ChunkPtr chunk = find(y);
        put(y, share(chunk ? chunk->with(edits) : Chunk().with(edits)));
    }
}

void Column::move_floor(int32_t new_floor) {
    for (int32_t y = floor; y < new_floor; ++y) {
        if (!find(y)) {
            put(y, share(Chunk()));
        }
    }
    floor = new_floor;
}

} // namespace farvox
