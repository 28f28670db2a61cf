#include "server/store/imported/imported_tables.hpp"

#include "server/store/imported/imported_column.hpp"
#include "server/store/world/commit_batch.hpp"

namespace farvox::server {
namespace {

constexpr const char* count_imported_tables =
    "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name = 'imported'";

constexpr const char* create_imported_tables = R"(
    CREATE TABLE IF NOT EXISTS imported (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        has_sea INTEGER NOT NULL DEFAULT 0,
        awaits_spawn INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        unfinished INTEGER NOT NULL DEFAULT 0) STRICT;
    CREATE TABLE IF NOT EXISTS imported_columns (
        level INTEGER NOT NULL, x INTEGER NOT NULL, z INTEGER NOT NULL,
        digest INTEGER NOT NULL,
        chunks BLOB NOT NULL,
        PRIMARY KEY (level, x, z)) STRICT;
    CREATE TABLE IF NOT EXISTS imported_data (
        chunk_x INTEGER NOT NULL, chunk_z INTEGER NOT NULL,
        x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
        digest INTEGER NOT NULL,
        PRIMARY KEY (chunk_x, chunk_z, x, y, z)) STRICT, WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS imported_tiles (
        x INTEGER NOT NULL, z INTEGER NOT NULL,
        report BLOB NOT NULL,
        PRIMARY KEY (x, z)) STRICT;
    INSERT OR IGNORE INTO imported (id) VALUES (1);)";

Result<> write_imported_world(sql::Database& database, const ImportedWorld& world) {
    FARVOX_TRY(database.run_script(create_imported_tables));
    const int64_t unfinished = sql::as_signed(world.unfinished);
    FARVOX_TRY(database.run("DELETE FROM imported_tiles WHERE (SELECT unfinished FROM imported) != ?", {unfinished}));
    return database.run("UPDATE imported SET (has_sea, awaits_spawn, unfinished) = (?, ?, ?)",
                        {world.has_sea ? 1 : 0, world.awaits_spawn ? 1 : 0, unfinished});
}

Result<> write_imported_columns(sql::Database& database, std::span<const ImportedWrite::EncodedColumn> columns) {
    const int64_t before = FARVOX_TRY(database.integer("SELECT revision FROM imported"));
    auto revision = static_cast<uint64_t>(before);
    for (const auto& [key, blob] : columns) {
        const uint64_t digest = hash_bytes(blob, KeyHash()(key));
        FARVOX_TRY(database.run("SELECT digest FROM imported_columns WHERE (level, x, z) = (?, ?, ?)",
                                {key.level, key.x, key.z}, [&](const sql::Row& row) { revision -= row.bits(0); }));
        FARVOX_TRY(database.run("REPLACE INTO imported_columns VALUES (?, ?, ?, ?, ?)",
                                {key.level, key.x, key.z, sql::as_signed(digest), blob}));
        revision += digest;
    }
    return database.run("UPDATE imported SET revision = ?", {sql::as_signed(revision)});
}

Result<> write_data_digest(sql::Database& database, BlockPos pos, uint64_t digest) {
    const ColumnKey column = column_of(pos);
    if (digest == 0) {
        return database.run("DELETE FROM imported_data WHERE (chunk_x, chunk_z, x, y, z) = (?, ?, ?, ?, ?)",
                            {column.x, column.z, pos.x, pos.y, pos.z});
    }
    return database.run("REPLACE INTO imported_data VALUES (?, ?, ?, ?, ?, ?)",
                        {column.x, column.z, pos.x, pos.y, pos.z, sql::as_signed(digest)});
}

Result<Column> decode_any_level(ColumnKey key, ByteView blob, Vocabulary vocabulary) {
    if (!in_world(key)) {
        return fail("it lies outside the world");
    }
    if (key.level > 0) {
        return decode_column(key, blob, vocabulary);
    }
    const ImportedColumn parsed = FARVOX_TRY(ImportedColumn::parse(key, {blob.begin(), blob.end()}, vocabulary));
    return parsed.column();
}

} // namespace

Result<> write_imported(sql::Database& database, const ImportedWrite& write) {
    if (write.world) {
        FARVOX_TRY(write_imported_world(database, *write.world));
    }
    FARVOX_TRY(write_imported_columns(database, write.columns));

    Commit commit{.block_data = write.block_data};
    for (const Commit::ChunkWrite& edited : write.edited_chunks) {
        if (edited.chunk) {
            commit.chunks.push_back(edited);
        } else {
            const ChunkKey key = edited.key;
            FARVOX_TRY(database.run("DELETE FROM chunks WHERE (x, y, z) = (?, ?, ?)", {key.x, key.y, key.z}));
        }
    }
    CommitBatch batch;
    batch.take(commit);
    FARVOX_TRY(batch.write(database));

    for (const auto& [position, digest] : write.data_digests) {
        FARVOX_TRY(write_data_digest(database, position, digest));
    }
    return write.done ? database.run("REPLACE INTO imported_tiles VALUES (?, ?, ?)",
                                     {write.done->key.x, write.done->key.z, write.done->report})
                      : Result<>();
}

Result<> check_imported(sql::Database& database, size_t state_count, const std::function<void(Error)>& on_damage) {
    const int64_t tables = FARVOX_TRY(database.integer(count_imported_tables));
    if (tables == 0) {
        return {};
    }
    return database.run("SELECT level, x, z, chunks FROM imported_columns", {}, [&](const sql::Row& row) {
        const ColumnKey key{row.int32(0), row.int32(1), row.int32(2)};
        if (const Result<Column> decoded = decode_any_level(key, row.blob(3), {state_count, limits::biomes});
            !decoded) {
            on_damage(unreadable_import(key, decoded.error()));
        }
    });
}

Result<std::optional<ImportedWorld>> ImportedReader::world() const {
    bool has_tables = false;
    FARVOX_TRY(readers_.run(count_imported_tables, {}, [&](const sql::Row& row) { has_tables = row.int64(0) > 0; }));
    std::optional<ImportedWorld> found;
    const auto read = [&](const sql::Row& row) {
        found = ImportedWorld{row.int64(0) != 0, row.int64(1) != 0, row.bits(2), row.bits(3)};
    };
    if (has_tables) {
        FARVOX_TRY(readers_.run("SELECT has_sea, awaits_spawn, revision, unfinished FROM imported", {}, read));
    }
    return found;
}

Result<std::optional<Bytes>> ImportedReader::column(ColumnKey key) const {
    std::optional<Bytes> found;
    FARVOX_TRY(readers_.run("SELECT chunks FROM imported_columns WHERE (level, x, z) = (?, ?, ?)",
                            {key.level, key.x, key.z}, [&](const sql::Row& row) {
                                const ByteView blob = row.blob(0);
                                found.emplace(blob.begin(), blob.end());
                            }));
    return found;
}

Result<std::map<BlockPos, uint64_t>> ImportedReader::data_digests(ColumnKey key) const {
    std::map<BlockPos, uint64_t> digests;
    const auto read = [&](const sql::Row& row) { digests[{row.int32(0), row.int32(1), row.int32(2)}] = row.bits(3); };
    FARVOX_TRY(readers_.run("SELECT x, y, z, digest FROM imported_data WHERE chunk_x = ? AND chunk_z = ?",
                            {key.x, key.z}, read));
    return digests;
}

Result<> ImportedReader::for_each_done_tile(const std::function<void(int32_t, int32_t, ByteView)>& visit) const {
    return readers_.run("SELECT x, z, report FROM imported_tiles ORDER BY x, z", {},
                        [&](const sql::Row& row) { visit(row.int32(0), row.int32(1), row.blob(2)); });
}

} // namespace farvox::server
