// Imports one tile with its far levels, and builds the far levels above tiles.
#pragma once

#include "server/importing/shore.hpp"
#include "server/terrain/far/coarsener.hpp"

namespace farvox::server::importing {

// One thread's. What it writes depends only on the source and on that very column as it was, so neither the order of
// tiles nor an interruption changes the result.
class TileImporter final : private BlockSource {
public:
    explicit TileImporter(const ImportPlan& plan);

    Result<> import_tile(ColumnKey tile);

    // Of a level above the tiles', from those of `children` that are stored.
    Result<> build_far_column(ColumnKey key, std::span<const ColumnKey> children);

private:
    struct Piece {
        Column base;
        AssembledColumn assembled;
        std::optional<WaterDepths> depths;
    };

    // Gives the column as it is seen from the sky, or nothing if the import leaves it as it is.
    Result<std::optional<Column>> build(ColumnKey key);
    Result<std::optional<Column>> build_near(ColumnKey key);
    Column finish_far(ColumnKey key, const FarLines& lines);

    // A column of this tile or beside it, before its cells are completed and its shore is laid.
    Piece& piece(ColumnKey key) const;

    void complete(AssembledColumn& made) const;
    bool lay_shore(AssembledColumn& made) const;

    std::optional<StateId> block(BlockPos pos) const override;
    const BlockRegistry& registry() const override { return plan_.blocks(); }

    const ImportPlan& plan_;
    Coarsener coarsener_;

    // Of the tile in hand. Pieces are assembled when they are first looked at.
    ColumnKey tile_;
    ImportedWrite write_;
    mutable ColumnAssembler assembler_;
    mutable TileReport report_;
    mutable std::map<ColumnKey, Piece> pieces_;
    mutable Result<> outcome_;
};

} // namespace farvox::server::importing
