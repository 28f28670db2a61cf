#include "server/store/terrain/terrain_file.hpp"

#include "common/platform/disk.hpp"
#include "server/store/sql/migrations.hpp"

#include <array>

namespace farvox::server {
namespace {

// Rows are only appended, so pages fill up, and the lowest row ids are the oldest entries.
constexpr std::array terrain_migrations{
    R"(CREATE TABLE generator (fingerprint INTEGER NOT NULL) STRICT;
       CREATE TABLE entries (
           kind INTEGER NOT NULL, level INTEGER NOT NULL,
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           digest INTEGER NOT NULL,
           data BLOB NOT NULL,
           UNIQUE (level, x, z, kind, y)) STRICT;)",
};

constexpr sql::Format terrain_format{
    .name = "a Farvox terrain cache",
    .application_id = 0x46565854, // "FVXT"
    .migrations = terrain_migrations,
};

// A page wastes about half a row at its end, and rows are up to a few kilobytes.
constexpr int64_t page_bytes = 16384;
constexpr int rows_per_trim = 32;

// One number checks the stamp, the key and the bytes, so a damaged row is a miss and never wrong terrain.
uint64_t digest_of(const TerrainKey& key, uint64_t stamp, ByteView blob) {
    uint64_t seed = stamp;
    for (const int32_t part : {int32_t{key.kind}, key.key.level, key.key.x, key.key.y, key.key.z}) {
        seed = mix_bits(seed) + static_cast<uint32_t>(part);
    }
    return hash_bytes(blob, seed);
}

} // namespace

Result<std::unique_ptr<TerrainFile>> TerrainFile::open(const std::string& path, uint64_t generator_fingerprint) {
    sql::Database database = FARVOX_TRY(sql::Database::open(path, sql::Access::write));

    // Nothing is lost with this file, so it is never synced: `digest` catches what a power cut leaves.
    FARVOX_TRY(database.run_script(fmt::format("PRAGMA page_size = {}; PRAGMA synchronous = OFF; "
                                               "PRAGMA secure_delete = OFF; PRAGMA wal_autocheckpoint = 256;",
                                               page_bytes)));
    FARVOX_TRY(database.run("PRAGMA cache_size = 32")); // in pages: what is written is seldom read again
    FARVOX_TRY(database.use_write_ahead_log());
    const int64_t wanted = sql::as_signed(generator_fingerprint);
    FARVOX_TRY(
        migrate(database, terrain_format, [&] { return database.run("INSERT INTO generator VALUES (?)", {wanted}); }));

    const int64_t found = FARVOX_TRY(database.integer("SELECT fingerprint FROM generator"));
    if (found != wanted) {
        return fail("{} was made by another generator", path);
    }
    return std::make_unique<TerrainFile>(std::move(database));
}

void TerrainFile::remove(const std::string& path) {
    for (const char* suffix : {"-wal", "-shm", "-journal", ""}) {
        remove_file(path + suffix);
    }
}

Result<std::optional<Bytes>> TerrainFile::read(const TerrainKey& key, uint64_t stamp) {
    std::optional<Bytes> found;
    const auto check = [&](const sql::Row& row) {
        if (const ByteView blob = row.blob(1); row.bits(0) == digest_of(key, stamp, blob)) {
            found.emplace(blob.begin(), blob.end());
        }
    };
    FARVOX_TRY(readers_.run("SELECT digest, data FROM entries WHERE (kind, level, x, y, z) = (?, ?, ?, ?, ?)",
                            {key.kind, key.key.level, key.key.x, key.key.y, key.key.z}, check));
    return found;
}

Result<> TerrainFile::write(std::span<const TerrainEntry> entries, uint64_t max_bytes) {
    return writer_.transaction([&]() -> Result<> {
        for (const TerrainEntry& entry : entries) {
            const ChunkKey& key = entry.key.key;
            const int64_t digest = sql::as_signed(digest_of(entry.key, entry.stamp, entry.blob));
            FARVOX_TRY(writer_.run("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                                   {entry.key.kind, key.level, key.x, key.y, key.z, digest, entry.blob}));
        }
        return trim(max_bytes);
    });
}

// The file does not shrink, but its freed pages are used again.
Result<> TerrainFile::trim(uint64_t max_bytes) {
    for (bool has_rows = true; has_rows;) {
        const int64_t pages = FARVOX_TRY(writer_.integer("PRAGMA page_count"));
        const int64_t free_pages = FARVOX_TRY(writer_.integer("PRAGMA freelist_count"));
        if (std::cmp_less_equal((pages - free_pages) * page_bytes, max_bytes)) {
            break;
        }
        has_rows = false;
        FARVOX_TRY(writer_.run("DELETE FROM entries WHERE rowid < (SELECT min(rowid) FROM entries) + ? RETURNING 1",
                               {rows_per_trim}, [&](const sql::Row&) { has_rows = true; }));
    }
    return {};
}

} // namespace farvox::server
