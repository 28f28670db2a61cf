// The terrain of an imported world: the columns that world.db holds for it, in a sea or in the void.
#pragma once

#include "server/store/imported/imported_column.hpp"
#include "server/store/imported/imported_tables.hpp"
#include "server/terrain/generator.hpp"

#include <mutex>
#include <unordered_set>

namespace farvox::server {

// Imported blocks are terrain, not edits. So they have no stamps to load and no tallies to count, and what players do
// to them is stored, undone and seen from afar as on generated land.
//
// A column that cannot be read is logged, and the surroundings show in its place.
class ImportedSource final : public TerrainSource {
public:
    ImportedSource(const ImportedReader& reader, bool has_sea, const TerrainData& data, RegistryPtr registry);

    Column column(ColumnKey key, ChunkRange buried) const override;
    ChunkPtr chunk(ChunkKey key) const override;
    bool was_unreadable(ColumnKey key) const override;
    BlockPos spawn() const override { return {0, 0, 0}; }

    // A column of level 0 as it is stored: with every chunk that is not air from its floor up, deep() below that, and
    // no sky heights. Nothing where the surroundings are.
    std::optional<Column> stored(ColumnKey key) const;

    // Such a column as column() would give it.
    Column seen_from_the_sky(const Column& stored) const;

    const TerrainSource& surroundings() const { return *surroundings_; }
    const ChunkPtr& deep() const { return deep_; }

private:
    // Gives a chunk from the stored floor up, or null for air.
    using ChunkLookup = std::function<Result<ChunkPtr>(int32_t y)>;

    // `decode` gets the bytes of the column's row, if it has one.
    template <typename T>
    std::optional<T> read(ColumnKey key, const std::function<Result<T>(Bytes)>& decode) const;

    Result<Column> uncover(Column column, const ChunkLookup& lookup, ChunkRange buried) const;
    int32_t highest_floor(int32_t stored_floor) const;

    const ImportedReader& reader_;
    RegistryPtr registry_;
    Vocabulary vocabulary_;
    Bytes blocks_sky_; // by state
    std::unique_ptr<const TerrainSource> surroundings_;
    ChunkPtr deep_;

    mutable std::mutex mutex_;
    mutable std::unordered_set<ColumnKey, KeyHash> unreadable_;
};

// For a TerrainRecipe. Nothing for a world into which none was imported. `reader` must outlive the generator.
Result<std::optional<ImportedTerrain>> load_imported_terrain(const ImportedReader& reader);

} // namespace farvox::server
