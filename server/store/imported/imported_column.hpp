// A column of level 0 of an imported world, as the bytes that world.db holds. See docs/admins/world-format.md.
#pragma once

#include "common/voxel/column_codec.hpp"

namespace farvox::server {

// Keeps the floor, the biomes and every chunk from the floor up. Sky heights depend on the block files, and are not
// kept.
Bytes encode_imported_column(const Column& column);

// Names a column of any level, and says what to do.
Error unreadable_import(ColumnKey key, const Error& cause);

// Decodes only the chunks that are asked for. Safe on any input.
class ImportedColumn {
public:
    static Result<ImportedColumn> parse(ColumnKey key, Bytes encoded, Vocabulary vocabulary);

    // Below it lies what the world has at any depth: rock under a sea, or else air.
    int32_t floor() const { return floor_; }

    // Of a chunk from the floor up. Null for air.
    Result<ChunkPtr> chunk(int32_t y) const;

    // With the chunks from `lowest` up, and a record that has only the biomes.
    Result<Column> column(int32_t lowest = INT32_MIN) const;

private:
    struct Part {
        int32_t y = 0;
        size_t offset = 0;
        size_t size = 0;
    };

    ColumnKey key_;
    Bytes encoded_;
    size_t state_count_ = 0;
    int32_t floor_ = 0;
    RecordPtr record_;
    std::vector<Part> parts_; // from the bottom up
};

} // namespace farvox::server
