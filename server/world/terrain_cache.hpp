// The untouched world, read from terrain.db where it has been generated before.
#pragma once

#include "common/voxel/view.hpp"
#include "server/store/terrain/terrain_store.hpp"
#include "server/terrain/generator.hpp"

namespace farvox::server {

// What terrain.db holds.
enum class TerrainKind : uint8_t {
    column = 1, // encode_column, under chunk y 0
    chunk = 2,  // encode_chunk, of a buried chunk
    tally = 3,  // encode_tally, under chunk y 0 and the stamp of the edits that it counts
};

// The entries that hold a generated column and the buried chunks in it.
std::vector<TerrainEntry> terrain_entries(const Column& column);

TerrainKey terrain_key(PieceKey key);

// Any thread may use it.
class TerrainCache {
public:
    TerrainCache(GeneratorPtr generator, TerrainStore& store);

    // A stored piece is not decoded. A column outside the world is empty.
    Bytes encoded(PieceKey key) const;

    Column column(ColumnKey key) const;
    ChunkPtr chunk(ChunkKey key) const;

    const Generator& generator() const { return *generator_; }
    TerrainStore& store() const { return store_; }

private:
    Column generate(ColumnKey key) const;
    void keep(PieceKey key, Bytes encoded) const;

    GeneratorPtr generator_;
    TerrainStore& store_;
    size_t biome_count_;
};

} // namespace farvox::server
