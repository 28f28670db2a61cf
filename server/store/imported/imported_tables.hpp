// The SQL of an imported world in world.db. The first import makes its tables, so other worlds have none.
#pragma once

#include "server/store/sql/reader_pool.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

struct ImportedWorld {
    bool has_sea = false;
    bool awaits_spawn = false; // no import has finished, and the world had no spawn worth keeping
    uint64_t revision = 0;     // the sum of the columns' digests, so it depends on their content alone
    uint64_t unfinished = 0;   // names the import that is under way, or is 0
};

// One transaction of an import.
struct ImportedWrite {
    struct EncodedColumn {
        ColumnKey key;
        Bytes blob; // from encode_imported_column at level 0, and from encode_column above it
    };

    struct DataDigest {
        BlockPos position;
        uint64_t digest = 0; // 0 deletes the row
    };

    // Lets a resumed import pass over a tile.
    struct DoneTile {
        ColumnKey key;
        Bytes report;
    };

    // All but the revision is taken. The done tiles go if `unfinished` changes.
    std::optional<ImportedWorld> world;

    std::vector<EncodedColumn> columns;
    std::vector<Commit::ChunkWrite> edited_chunks; // a null chunk deletes the row
    std::vector<Commit::BlockDataWrite> block_data;
    std::vector<DataDigest> data_digests;
    std::optional<DoneTile> done;
};

// Inside the caller's transaction. The first write to a world must have `world`.
Result<> write_imported(sql::Database& database, const ImportedWrite& write);

// Decodes every column, and calls `on_damage` for each that cannot be.
Result<> check_imported(sql::Database& database, size_t state_count, const std::function<void(Error)>& on_damage);

// Any thread may use it. All but world() need a world that has one.
class ImportedReader {
public:
    explicit ImportedReader(sql::ReaderPool& readers) : readers_(readers) {}

    Result<std::optional<ImportedWorld>> world() const;
    Result<std::optional<Bytes>> column(ColumnKey key) const;

    // Of the block data that imports gave to columns of level 0, to tell it from what players have made of it.
    Result<std::map<BlockPos, uint64_t>> data_digests(ColumnKey key) const;

    // In order of x and z.
    Result<> for_each_done_tile(const std::function<void(int32_t x, int32_t z, ByteView report)>& visit) const;

private:
    sql::ReaderPool& readers_;
};

} // namespace farvox::server
