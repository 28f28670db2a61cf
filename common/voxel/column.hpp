// A column of chunks at one level: the unit that is generated, streamed and shown.
#pragma once

#include "common/voxel/chunk.hpp"
#include "common/voxel/column_record.hpp"

namespace farvox {

struct PlacedChunk {
    int32_t y = 0;
    ChunkPtr chunk;
};

// Copying one copies pointers, so an edit makes a new Column that shares all it did not touch.
struct Column {
    ColumnKey key;
    RecordPtr record;

    // From this chunk up, what `chunks` lacks is air. Below it, what `chunks` lacks is buried: nothing of it can be
    // seen from the sky, and it is loaded only near a player.
    int32_t floor = 0;

    std::vector<PlacedChunk> chunks; // from the bottom up

    // Null if `chunks` lacks it.
    ChunkPtr find(int32_t y) const;

    bool is_buried(int32_t y) const { return y < floor && !find(y); }

    // The cell at `cell` of chunk `y`, or nothing if that chunk is buried.
    std::optional<StateId> at(int32_t y, LocalPos cell) const;

    // Adds or replaces chunk `y`. Null removes it.
    void put(int32_t y, ChunkPtr chunk);

    // Replaces chunk `y` with an edited copy, unless it is buried. The record is left as it is.
    void edit(int32_t y, std::span<const CellEdit> edits);

    // Keeps every cell known that was: air that the floor rises past is written out. Put the chunks that it sinks past
    // first.
    void move_floor(int32_t new_floor);
};

using ColumnPtr = std::shared_ptr<const Column>;

inline ColumnPtr share(Column column) {
    return std::make_shared<const Column>(std::move(column));
}

// What a copy of the world tells whoever draws it.
struct ColumnChange {
    ColumnKey key;
    ColumnPtr column;             // null once unloaded; chunks and a record that did not change keep their pointers
    std::vector<BlockPos> edited; // the blocks that changed; empty where whole chunks came or went
    bool own_edit = false;        // made by this player, who is waiting to see it
};

} // namespace farvox
