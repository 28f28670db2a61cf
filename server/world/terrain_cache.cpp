#include "server/world/terrain_cache.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"

namespace farvox::server {

TerrainKey terrain_key(PieceKey key) {
    if (key.is_column()) {
        return {static_cast<uint8_t>(TerrainKind::column), key.column.chunk(0)};
    }
    return {static_cast<uint8_t>(TerrainKind::chunk), key.chunk()};
}

std::vector<TerrainEntry> terrain_entries(const Column& column) {
    std::vector<TerrainEntry> entries;
    entries.push_back({terrain_key({column.key}), 0, encode_column(column)});
    for (const PlacedChunk& placed : column.chunks) {
        if (placed.y < column.floor) {
            entries.push_back({terrain_key({column.key, placed.y}), 0, encode_chunk(*placed.chunk)});
        }
    }
    return entries;
}

TerrainCache::TerrainCache(GeneratorPtr generator, TerrainStore& store)
    : generator_(std::move(generator)), store_(store), biome_count_(generator_->biomes().size()) {}

Bytes TerrainCache::encoded(PieceKey key) const {
    if (std::optional<Bytes> stored = store_.get(terrain_key(key), 0)) {
        return *std::move(stored);
    }
    Bytes made = key.is_column() ? encode_column(generate(key.column)) : encode_chunk(*generator_->chunk(key.chunk()));
    keep(key, made);
    return made;
}

Column TerrainCache::column(ColumnKey key) const {
    if (const std::optional<Bytes> stored = store_.get(terrain_key({key}), 0)) {
        if (Result<Column> decoded = decode_column(key, *stored, {generator_->registry()->size(), biome_count_})) {
            return *std::move(decoded);
        }
    }
    Column made = generate(key);
    keep({key}, encode_column(made));
    return made;
}

ChunkPtr TerrainCache::chunk(ChunkKey key) const {
    const TerrainKey stored_key = terrain_key({key.column(), key.y});
    if (const std::optional<Bytes> stored = store_.get(stored_key, 0)) {
        if (Result<Chunk> decoded = decode_chunk(*stored, generator_->registry()->size())) {
            return share(*std::move(decoded));
        }
    }
    ChunkPtr made = generator_->chunk(key);
    keep({key.column(), key.y}, encode_chunk(*made));
    return made;
}

void TerrainCache::keep(PieceKey key, Bytes encoded) const {
    if (!generator_->was_unreadable(key.column)) {
        store_.put({terrain_key(key), 0, std::move(encoded)});
    }
}

Column TerrainCache::generate(ColumnKey key) const {
    return in_world(key) ? generator_->column(key) : empty_column(key);
}

} // namespace farvox::server
