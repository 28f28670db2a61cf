// One open terrain.db, with the SQL that reads, writes and trims it.
#pragma once

#include "server/store/sql/reader_pool.hpp"
#include "server/store/terrain/terrain_store.hpp"

namespace farvox::server {

// Any thread may read, and one at a time may write.
class TerrainFile {
public:
    // Fails on a file that is damaged, or that another version or generator made.
    static Result<std::unique_ptr<TerrainFile>> open(const std::string& path, uint64_t generator_fingerprint);

    // Deletes the file and its log. Nothing may have it open.
    static void remove(const std::string& path);

    explicit TerrainFile(sql::Database writer) : writer_(std::move(writer)), readers_(writer_.path()) {}

    Result<std::optional<Bytes>> read(const TerrainKey& key, uint64_t stamp);

    // Then drops the oldest entries until the file's content fits in `max_bytes`.
    Result<> write(std::span<const TerrainEntry> entries, uint64_t max_bytes);

    // Whether the writer has seen that the file is damaged or gone.
    bool is_lost() const { return writer_.found_damage() || writer_.file_has_moved(); }

private:
    Result<> trim(uint64_t max_bytes);

    sql::Database writer_;
    sql::ReaderPool readers_;
};

} // namespace farvox::server
