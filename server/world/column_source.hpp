// The saved world at any level: generated terrain with the edits in world.db on top.
#pragma once

#include "common/voxel/sky_height.hpp"
#include "common/voxel/stamp.hpp"
#include "common/voxel/view.hpp"
#include "server/store/world/world_store.hpp"
#include "server/terrain/places/places.hpp"
#include "server/world/tally_count.hpp"
#include "server/world/terrain_cache.hpp"

namespace farvox::server {

struct SavedColumn {
    Column column;               // with its edited chunks, buried or not
    int32_t generated_floor = 0; // an open pit sinks the floor below this
    Stamp stamp = 0;             // of the edits that were read

    // Chunks that could not be read: edited ones, for which stone stands in, or all of an imported column. They must
    // never be written.
    std::vector<int32_t> damaged;
};

struct EncodedPiece {
    Stamp stamp = 0;
    bool damaged = false; // shows a stand-in, so that no cache may keep it under `stamp`
    Bytes bytes;

    // A far column without its edits, which are still being counted. Its stamp is 0, as is right for those bytes, so no
    // cache can take it for the real one.
    bool provisional = false;
};

struct PieceDraft {
    EncodedPiece piece;
    std::shared_ptr<TallyCount> count; // of a provisional piece, for ColumnSource::refine
};

// Any thread may use it. It fails only where world.db cannot be read at all.
class ColumnSource {
public:
    ColumnSource(TerrainCache terrain, WorldStore& store);

    Result<SavedColumn> column(ColumnKey key) const;

    // Both take some milliseconds at most, however many edits lie under the piece. refine() gives nothing until its
    // last call.
    Result<PieceDraft> piece(PieceKey key) const;
    Result<std::optional<EncodedPiece>> refine(TallyCount& count) const;

    // The two in one, for whoever has no use for a provisional piece. Pass the same `count` until the piece comes.
    Result<std::optional<EncodedPiece>> piece_in_steps(ColumnKey key, std::shared_ptr<TallyCount>& count) const;

    // Brings a column's record and floor up to date after `edits` were made to its chunk `y`.
    std::vector<SkyChange> update_record(SavedColumn& saved, int32_t y, std::span<const CellEdit> edits) const;

    // Likewise after that chunk was replaced.
    void update_whole_record(SavedColumn& saved, int32_t y) const;

    // Works out the record and the floor anew, after a reload changed which states block the sky.
    void remake_record(SavedColumn& saved) const;

    // Adds chunk `y` to the column if it is buried. Only untouched chunks can be.
    void unbury(Column& column, int32_t y) const;

    const BlockRegistry& registry() const { return *terrain_.generator().registry(); }
    const Places& places() const { return terrain_.generator().places(); }

private:
    struct LoadedChunk {
        ChunkPtr chunk; // null if damaged
        Stamp stamp = 0;
        Bytes blob;
    };

    Result<std::vector<ChunkStamp>> edits_under(ColumnKey key) const;
    SavedColumn generated_column(ColumnKey key) const;
    EncodedPiece generated_piece(PieceKey key) const;
    Result<EncodedPiece> edited_piece(PieceKey key, std::span<const ChunkStamp> edits) const;
    Result<LoadedChunk> load_chunk(ChunkKey key) const;
    Result<> add_chunks(SavedColumn& saved, std::span<const ChunkStamp> edits) const;
    TallyCount start_count(ColumnKey key, std::vector<ChunkStamp> edits) const;
    SavedColumn far_column(ColumnKey key, const StampedTally& counted) const;
    Result<StampedTally> tally_blocks(ColumnKey key, std::span<const ChunkStamp> edits) const;

    TerrainCache terrain_;
    WorldStore& store_;
    ChunkPtr stand_in_;
};

} // namespace farvox::server
