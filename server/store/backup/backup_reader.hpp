// Reads single chunks out of a backup of any format, without changing the file.
#pragma once

#include "server/store/sql/database.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

// Used by one thread at a time.
class BackupReader {
public:
    // Fails on a backup of another world.
    static Result<BackupReader> open(const std::string& file, const WorldOrigin& world);

    const std::string& path() const { return file_.path(); }
    const std::vector<std::string>& states() const { return states_; }
    HistoryId last_history_row() const { return last_history_row_; }

    // As encode_chunk wrote it. Nothing if the chunk had not been edited.
    Result<std::optional<Bytes>> chunk(ChunkKey key);
    Result<std::vector<PlacedBlockData>> block_data(ChunkKey key);

private:
    explicit BackupReader(sql::Database file) : file_(std::move(file)) {}

    sql::Database file_;
    std::vector<std::string> states_;
    HistoryId last_history_row_ = 0;
};

} // namespace farvox::server
