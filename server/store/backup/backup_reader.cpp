#include "server/store/backup/backup_reader.hpp"

#include "server/store/backup/backup.hpp"
#include "server/store/world/world_file.hpp"

// The tables that it reads are the same in every format so far.

namespace farvox::server {

Result<BackupReader> BackupReader::open(const std::string& file, const WorldOrigin& world) {
    sql::Database snapshot = FARVOX_TRY(open_world_snapshot(file));
    if (const Result<WorldOrigin> origin = read_world_origin(snapshot); !origin || !is_same_world(*origin, world)) {
        return fail(ErrorCode::bad_input, "{} is a backup of another world", file);
    }
    BackupReader reader(std::move(snapshot));
    reader.states_ = FARVOX_TRY(read_state_table(reader.file_));
    reader.last_history_row_ = FARVOX_TRY(reader.file_.integer("SELECT max(id) FROM history"));
    return reader;
}

Result<std::optional<Bytes>> BackupReader::chunk(ChunkKey key) {
    std::optional<Bytes> blob;
    FARVOX_TRY(file_.run("SELECT slices FROM chunks WHERE (x, y, z) = (?, ?, ?)", {key.x, key.y, key.z},
                         [&](const sql::Row& row) { blob.emplace(row.blob(0).begin(), row.blob(0).end()); }));
    return blob;
}

Result<std::vector<PlacedBlockData>> BackupReader::block_data(ChunkKey key) {
    std::vector<PlacedBlockData> found;
    const auto collect = [&](const sql::Row& row) {
        if (const BlockPos pos{row.int32(0), row.int32(1), row.int32(2)}; chunk_of(pos) == key) {
            found.push_back({pos, {static_cast<BlockDataKind>(row.int32(3)), row.text(4)}});
        }
    };
    FARVOX_TRY(file_.run("SELECT x, y, z, kind, data FROM block_data WHERE (chunk_x, chunk_z, y >> 5) = (?, ?, ?)",
                         {key.x, key.z, key.y}, collect));
    return found;
}

} // namespace farvox::server
