// The SQL that writes and searches the edit history in world.db.
#pragma once

#include "server/store/history/history_records.hpp"

#include <functional>
#include <map>

namespace farvox::server {

namespace sql {
class Database;
class ReaderPool;
} // namespace sql

// Runs inside the caller's transaction. Writing the same rows again changes nothing.
Result<> write_history(sql::Database& database, const HistoryWrite& write);

struct HistoryEnd {
    HistoryId last_row = 0;
    OperationId last_operation = 0;
    int64_t last_transfer = 0;
    int64_t last_kill = 0;
};

struct TouchedChunk {
    ChunkKey key;
    HistoryId first_row = 0;
};

// Both ends are included.
struct HistoryRange {
    HistoryId first = 0;
    HistoryId last = INT64_MAX;
};

// Any thread may use it. It sees saved commits only.
class HistoryReader {
public:
    // Gives whether it wants the next row.
    using Visitor = std::function<Result<bool>(const HistoryRow&)>;

    explicit HistoryReader(sql::ReaderPool& readers) : readers_(readers) {}

    Result<HistoryEnd> end() const;

    // Newest first. For a block, these are the rows of its cell and the rows of many cells, which may include it.
    Result<> visit(ChunkKey key, HistoryRange range, const Visitor& visitor) const;
    Result<> visit(BlockPos pos, const Visitor& visitor) const;

    // Whether the newest change by hand to a cell left a block there, and was no undo or rollback. It takes one
    // look-up.
    Result<bool> was_placed_by_hand(BlockPos pos) const;

    // A name is matched whatever its letter case. A mod's also finds what it did for players, so a chunk may come
    // twice.
    Result<std::vector<TouchedChunk>> chunks_touched(std::string_view actor, UnixTime since) const;
    Result<std::vector<TouchedChunk>> chunks_touched(OperationId operation) const;

    // Those that overlap the box, whoever touched them.
    Result<std::vector<TouchedChunk>> chunks_touched(BlockPos low, BlockPos high, UnixTime since) const;

    // The players and mods that have changed or killed anything, and the empty name if the server or nature has.
    Result<std::vector<std::string>> actors_since(UnixTime since) const;

    // By name, what each placed in a column of chunks in rows that have expired. The server is left out.
    Result<std::map<std::string, BuiltBlocks>> past_builders(int32_t chunk_x, int32_t chunk_z) const;

    // Those of a mod include what it moved for players, and those of an operation the ones with which it offset others.
    Result<std::vector<Transfer>> transfers(std::string_view actor, UnixTime since) const;
    Result<std::vector<Transfer>> transfers(OperationId operation) const;

    // Newest first. The first gives only those that stand.
    Result<std::vector<Kill>> kills_by(std::string_view actor, UnixTime since) const;
    Result<std::vector<Kill>> kills_revived_by(OperationId operation) const;
    Result<std::vector<Kill>> kills_near(BlockPos pos, int32_t blocks, size_t most) const;

    Result<std::optional<Operation>> find_operation(OperationId id) const;
    Result<std::optional<Operation>> last_undoable(std::string_view actor, OperationId before) const;

    // Nothing if the actor has done anything but undo and redo since.
    Result<std::optional<Operation>> last_redoable(std::string_view actor) const;

private:
    sql::ReaderPool& readers_;
};

} // namespace farvox::server
