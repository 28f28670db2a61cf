// Luanti's map.sqlite in both schemas, read so that the game can go on saving to it.
#pragma once

#include "common/base/files.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/sql/database.hpp"

#include <mutex>

namespace farvox::server::importing {

// Positions are in map blocks, along Luanti's own axes.
//
// A reader's lock keeps the game from committing, and it gives up after some seconds. So each transaction is short, and
// all threads take turns on one connection: several would pass the lock on among themselves and never let go of it.
class MapDatabase {
public:
    static constexpr int32_t strip_length = 16;

    using BlockVisitor = std::function<void(BlockPos, ByteView blob)>;

    static Result<std::unique_ptr<MapDatabase>> open(const Path& file);

    // Reads the index alone.
    Result<> list(const std::function<void(BlockPos)>& visit);

    // The blocks at `z` from `first_x` on, at the given heights at least. One that is too large comes empty. What can
    // be read is visited also if there is a failure.
    Result<> read_strip(int32_t first_x, int32_t z, std::span<const int32_t> heights, const BlockVisitor& visit);

private:
    MapDatabase(Path file, sql::Database database) : file_(std::move(file)), database_(std::move(database)) {}

    Result<> find_schema();
    Error explain(const Error& error) const;

    Path file_;
    std::mutex mutex_;
    sql::Database database_;
    bool has_coordinates_ = false; // since Luanti 5.12; before, one number holds all three
};

} // namespace farvox::server::importing
