// The saved world at any level: generated terrain with the edits in world.db on top.
#pragma once

#include "protocol/wire/server_messages.hpp"
#include "server/store/world/world_store.hpp"
#include "server/world/tally.hpp"
#include "server/world/terrain_cache.hpp"

namespace farvox::server {

struct SavedColumn {
    Column column;               // with its edited chunks, buried or not
    int32_t generated_floor = 0; // an open pit sinks the floor below this
    Stamp stamp = 0;             // of the edits that were read

    // Edited chunks that could not be read. Stone stands in for them, and they must never be written.
    std::vector<int32_t> damaged;
};

struct EncodedPiece {
    Stamp stamp = 0;
    bool damaged = false; // shows a stand-in, so that no cache may keep it under `stamp`
    Bytes bytes;
};

// Any thread may use it. It fails only where world.db cannot be read at all.
class ColumnSource {
public:
    ColumnSource(TerrainCache terrain, WorldStore& store);

    Result<SavedColumn> column(ColumnKey key) const;
    Result<EncodedPiece> piece(PieceKey key) const;

    // Brings a column's record and floor up to date after `edits` were made to its chunk `y`.
    std::vector<SkyChange> settle(SavedColumn& saved, int32_t y, std::span<const CellEdit> edits) const;

    // Likewise after that chunk was replaced.
    void settle_whole(SavedColumn& saved, int32_t y) const;

    // Adds chunk `y` to the column if it is buried. Only untouched chunks can be.
    void unbury(Column& column, int32_t y) const;

    const BlockRegistry& registry() const { return *terrain_.generator().registry(); }

private:
    struct LoadedChunk {
        ChunkPtr chunk; // null if damaged
        Stamp stamp = 0;
        Bytes blob;
    };

    struct StampedTally {
        Tally tally;
        Stamp stamp = 0;
        bool damaged = false;
    };

    Result<std::vector<ChunkStamp>> edits_under(ColumnKey key) const;
    Result<SavedColumn> column_with(ColumnKey key, std::span<ChunkStamp> edits) const;
    Result<LoadedChunk> load_chunk(ChunkKey key) const;
    Result<> add_chunks(SavedColumn& saved, std::span<const ChunkStamp> edits) const;
    Result<> add_tally(SavedColumn& saved, std::span<ChunkStamp> edits) const;
    Result<StampedTally> tally(ColumnKey key, std::span<ChunkStamp> edits) const;
    Result<StampedTally> tally_blocks(ColumnKey key, std::span<ChunkStamp> edits) const;

    TerrainCache terrain_;
    WorldStore& store_;
    ChunkPtr stand_in_;
};

} // namespace farvox::server
