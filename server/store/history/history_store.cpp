#include "server/store/history/history_store.hpp"

#include "common/base/text.hpp"
#include "server/store/sql/reader_pool.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int64_t many_cells = -1;

// Rows are fetched a page at a time, so that a search can stop early and holds little.
constexpr int64_t rows_per_page = 256;

Result<int64_t> number_actor(sql::Database& database, const std::string& name) {
    const std::string folded = fold_case(name);
    int64_t number = 0;
    const auto read = [&](const sql::Row& row) { number = row.int64(0); };
    FARVOX_TRY(database.run("SELECT id FROM actors WHERE folded_name = ?", {folded}, read));
    if (number == 0) {
        FARVOX_TRY(database.run("INSERT INTO actors VALUES (NULL, ?, ?) RETURNING id", {folded, name}, read));
    }
    return number;
}

// Of "id, time, name, operation, indirect, cell, changes, mod, repeats".
HistoryRow read_row(ChunkKey key, const sql::Row& row) {
    const ByteView changes = row.blob(6);
    const int64_t cell = row.int64(5);
    return {.id = row.int64(0),
            .time = row.int64(1),
            .actor = row.text(2),
            .operation = row.int64(3),
            .indirect = row.int64(4) != 0,
            .chunk = key,
            .cell = cell == many_cells ? std::nullopt : std::optional(static_cast<uint16_t>(cell)),
            .changes = Bytes(changes.begin(), changes.end()),
            .mod = row.text(7),
            .repeats = row.int64(8) != 0};
}

// Of "chunk_x, chunk_y, chunk_z, min(id)".
sql::RowHandler collect_chunks(std::vector<TouchedChunk>& chunks) {
    return [&chunks](const sql::Row& row) {
        if (const ChunkKey key{0, row.int32(0), row.int32(1), row.int32(2)}; in_world(key)) {
            chunks.push_back({key, row.int64(3)});
        }
    };
}

// Of "id, time, name, command, undoable, reverts, redoable".
sql::RowHandler collect_operation(std::optional<Operation>& found) {
    return [&found](const sql::Row& row) {
        found = Operation{row.int64(0),      row.int64(1), row.text(2),      row.text(3),
                          row.int64(4) != 0, row.int64(5), row.int64(6) != 0};
    };
}

// Of "transfers.*, name".
sql::RowHandler collect_transfers(std::vector<Transfer>& transfers) {
    return [&transfers](const sql::Row& row) {
        const BlockPos pos{row.int32(7), row.int32(8), row.int32(9)};
        if (in_world(pos)) {
            transfers.push_back({.id = row.int64(0),
                                 .after_row = row.int64(1),
                                 .time = row.int64(2),
                                 .actor = row.text(14),
                                 .operation = row.int64(4),
                                 .offset_by = row.int64(5),
                                 .kind = static_cast<TransferKind>(row.int32(6)),
                                 .pos = pos,
                                 .taker = row.text(10),
                                 .item = row.text(11),
                                 .count = row.int32(12),
                                 .mod = row.text(13)});
        }
    };
}

// Of "kills.*, name".
sql::RowHandler collect_kills(std::vector<Kill>& kills) {
    return [&kills](const sql::Row& row) {
        kills.push_back({.id = row.int64(0),
                         .time = row.int64(1),
                         .actor = row.text(9),
                         .pos = {row.int32(3), row.int32(4), row.int32(5)},
                         .entity = row.bits(6),
                         .victim = row.text(7),
                         .revived_by = row.int64(8)});
    };
}

Result<> write_kill(sql::Database& database, const Kill& kill) {
    const int64_t actor = FARVOX_TRY(number_actor(database, kill.actor));
    return database.run("REPLACE INTO kills VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        {kill.id, kill.time, actor, kill.pos.x, kill.pos.y, kill.pos.z, sql::as_signed(kill.entity),
                         kill.victim, kill.revived_by});
}

Result<> write_transfer(sql::Database& database, const Transfer& transfer) {
    const int64_t actor = FARVOX_TRY(number_actor(database, transfer.actor));
    return database.run("REPLACE INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        {transfer.id, transfer.after_row, transfer.time, actor, transfer.operation, transfer.offset_by,
                         static_cast<int>(transfer.kind), transfer.pos.x, transfer.pos.y, transfer.pos.z,
                         transfer.taker, transfer.item, transfer.count, transfer.mod});
}

} // namespace

Result<> write_history(sql::Database& database, const HistoryWrite& write) {
    for (const Operation& operation : write.operations) {
        const int64_t actor = FARVOX_TRY(number_actor(database, operation.actor));
        FARVOX_TRY(database.run("REPLACE INTO operations VALUES (?, ?, ?, ?, ?, ?, ?)",
                                {operation.id, operation.time, actor, operation.command, operation.undoable ? 1 : 0,
                                 operation.reverts, operation.redoable ? 1 : 0}));
    }
    for (const HistoryRow& row : write.rows) {
        const int64_t actor = FARVOX_TRY(number_actor(database, row.actor));
        FARVOX_TRY(database.run("REPLACE INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                {row.id, row.time, actor, row.operation, row.indirect ? 1 : 0, row.chunk.x, row.chunk.y,
                                 row.chunk.z, row.cell ? int64_t{*row.cell} : many_cells, row.changes, row.mod,
                                 row.repeats ? 1 : 0}));
    }
    for (const HistoryId row : write.superseded) {
        FARVOX_TRY(database.run("DELETE FROM history WHERE id = ?", {row}));
    }
    for (const Transfer& transfer : write.transfers) {
        FARVOX_TRY(write_transfer(database, transfer));
    }
    for (const Kill& kill : write.kills) {
        FARVOX_TRY(write_kill(database, kill));
    }
    return {};
}

Result<HistoryEnd> HistoryReader::end() const {
    HistoryEnd end;
    // A row may name a mod's operation that was never saved, because the edit itself was a repeat.
    FARVOX_TRY(readers_.run("SELECT (SELECT max(id) FROM history), max((SELECT ifnull(max(id), 0) FROM operations), "
                            "(SELECT ifnull(max(operation), 0) FROM history WHERE operation != 0)), "
                            "(SELECT max(id) FROM transfers), (SELECT max(id) FROM kills)",
                            {}, [&](const sql::Row& row) {
                                end = {row.int64(0), row.int64(1), row.int64(2), row.int64(3)};
                            }));
    return end;
}

Result<> HistoryReader::visit(ChunkKey key, HistoryRange range, const Visitor& visitor) const {
    // SQLite sorts only the ids of the inner query, and fetches each row when its turn comes.
    Result<bool> wants_more = true;
    const auto pass_on = [&](const sql::Row& row) {
        if (wants_more && *wants_more) {
            wants_more = visitor(read_row(key, row));
        }
    };
    FARVOX_TRY(readers_.run("SELECT history.id, time, name, operation, indirect, cell, changes, mod, repeats "
                            "FROM history CROSS JOIN actors ON actors.id = actor WHERE history.id IN "
                            "(SELECT id FROM history INDEXED BY history_by_place "
                            "WHERE (chunk_x, chunk_z, chunk_y) = (?, ?, ?) AND id BETWEEN ? AND ?) "
                            "ORDER BY history.id DESC",
                            {key.x, key.z, key.y, range.first, range.last}, pass_on));
    FARVOX_TRY(wants_more);
    return {};
}

Result<> HistoryReader::visit(BlockPos pos, const Visitor& visitor) const {
    const ChunkKey key = chunk_of(pos);
    for (HistoryId before = INT64_MAX;;) {
        std::vector<HistoryRow> rows;
        const auto collect = [&](const sql::Row& row) { rows.push_back(read_row(key, row)); };
        for (const int64_t cell : {int64_t{local_of(pos).index()}, many_cells}) {
            FARVOX_TRY(readers_.run("SELECT history.id, time, name, operation, indirect, cell, changes, mod, repeats "
                                    "FROM history INDEXED BY history_by_place JOIN actors ON actors.id = actor "
                                    "WHERE (chunk_x, chunk_z, chunk_y, cell) = (?, ?, ?, ?) AND history.id < ? "
                                    "ORDER BY history.id DESC LIMIT ?",
                                    {key.x, key.z, key.y, cell, before, rows_per_page}, collect));
        }
        if (rows.empty()) {
            return {};
        }

        // Past one page, either list may have rows that were not fetched.
        std::ranges::sort(rows, std::greater(), &HistoryRow::id);
        rows.resize(std::min<size_t>(rows.size(), rows_per_page));
        for (const HistoryRow& row : rows) {
            const bool wants_more = FARVOX_TRY(visitor(row));
            if (!wants_more) {
                return {};
            }
        }
        before = rows.back().id;
    }
}

Result<bool> HistoryReader::was_placed_by_hand(BlockPos pos) const {
    const ChunkKey key = chunk_of(pos);
    Result<ChunkChanges> changes = ChunkChanges();
    FARVOX_TRY(readers_.run("SELECT changes FROM history INDEXED BY history_by_place "
                            "WHERE (chunk_x, chunk_z, chunk_y, cell) = (?, ?, ?, ?) AND NOT indirect "
                            "ORDER BY id DESC LIMIT 1",
                            {key.x, key.z, key.y, local_of(pos).index()},
                            [&](const sql::Row& row) { changes = decode_changes(row.blob(0), limits::block_states); }));
    FARVOX_TRY(changes);
    return !changes->states.empty() && changes->states.back().after != air && changes->states.back().back_to == 0;
}

Result<std::vector<TouchedChunk>> HistoryReader::chunks_touched(std::string_view actor, UnixTime since) const {
    std::vector<TouchedChunk> chunks;
    if (const std::string_view mod = mod_of_actor(actor); !mod.empty()) {
        FARVOX_TRY(readers_.run("SELECT chunk_x, chunk_y, chunk_z, min(id) FROM history INDEXED BY history_by_mod "
                                "WHERE mod = ? AND mod != '' AND time >= ? GROUP BY chunk_x, chunk_z, chunk_y",
                                {mod, since}, collect_chunks(chunks)));
    }
    FARVOX_TRY(readers_.run("SELECT chunk_x, chunk_y, chunk_z, min(id) FROM history INDEXED BY history_by_actor "
                            "WHERE actor = (SELECT id FROM actors WHERE folded_name = ?) AND time >= ? "
                            "GROUP BY chunk_x, chunk_z, chunk_y ORDER BY chunk_x, chunk_z, chunk_y",
                            {fold_case(actor), since}, collect_chunks(chunks)));
    return chunks;
}

Result<std::vector<TouchedChunk>> HistoryReader::chunks_touched(OperationId operation) const {
    std::vector<TouchedChunk> chunks;
    FARVOX_TRY(readers_.run("SELECT chunk_x, chunk_y, chunk_z, min(id) FROM history INDEXED BY history_by_operation "
                            "WHERE operation = ? AND operation != 0 "
                            "GROUP BY chunk_x, chunk_z, chunk_y ORDER BY chunk_x, chunk_z, chunk_y",
                            {operation}, collect_chunks(chunks)));
    return chunks;
}

Result<std::vector<TouchedChunk>> HistoryReader::chunks_touched(BlockPos low, BlockPos high, UnixTime since) const {
    std::vector<TouchedChunk> chunks;
    const ChunkKey first = chunk_of(low);
    const ChunkKey last = chunk_of(high);
    FARVOX_TRY(readers_.run("SELECT chunk_x, chunk_y, chunk_z, min(id) FROM history INDEXED BY history_by_place "
                            "WHERE chunk_x BETWEEN ? AND ? AND chunk_z BETWEEN ? AND ? AND chunk_y BETWEEN ? AND ? "
                            "AND time >= ? GROUP BY chunk_x, chunk_z, chunk_y",
                            {first.x, last.x, first.z, last.z, first.y, last.y, since}, collect_chunks(chunks)));
    return chunks;
}

Result<std::vector<std::string>> HistoryReader::actors_since(UnixTime since) const {
    std::vector<std::string> names;
    FARVOX_TRY(readers_.run("SELECT name FROM actors WHERE "
                            "EXISTS (SELECT 1 FROM history WHERE actor = actors.id AND time >= ?1) OR "
                            "EXISTS (SELECT 1 FROM kills WHERE actor = actors.id AND time >= ?1) ORDER BY folded_name",
                            {since}, [&](const sql::Row& row) { names.push_back(row.text(0)); }));
    return names;
}

Result<std::vector<Transfer>> HistoryReader::transfers(std::string_view actor, UnixTime since) const {
    std::vector<Transfer> found;
    // A drop that has been saved and loaded knows its operation, but no longer its mod.
    FARVOX_TRY(readers_.run("SELECT transfers.*, name FROM actors CROSS JOIN transfers ON actors.id = actor "
                            "WHERE folded_name = ?1 AND time >= ?2 UNION "
                            "SELECT transfers.*, name FROM transfers CROSS JOIN actors ON actors.id = actor "
                            "WHERE mod = ?3 AND mod != '' AND time >= ?2 UNION "
                            "SELECT transfers.*, actors.name FROM actors AS mods "
                            "CROSS JOIN operations ON operations.actor = mods.id "
                            "CROSS JOIN transfers ON operation = operations.id AND operation != 0 "
                            "CROSS JOIN actors ON actors.id = transfers.actor "
                            "WHERE ?3 != '' AND mods.folded_name = ?1 AND transfers.time >= ?2 ORDER BY 1",
                            {fold_case(actor), since, mod_of_actor(actor)}, collect_transfers(found)));
    return found;
}

Result<std::vector<Transfer>> HistoryReader::transfers(OperationId operation) const {
    std::vector<Transfer> found;
    FARVOX_TRY(readers_.run("SELECT transfers.*, name FROM transfers CROSS JOIN actors ON actors.id = actor "
                            "WHERE (operation = ?1 AND operation != 0) OR (offset_by = ?1 AND offset_by != 0)",
                            {operation}, collect_transfers(found)));
    return found;
}

Result<std::vector<Kill>> HistoryReader::kills_by(std::string_view actor, UnixTime since) const {
    std::vector<Kill> found;
    FARVOX_TRY(readers_.run("SELECT kills.*, name FROM actors CROSS JOIN kills ON actors.id = actor "
                            "WHERE folded_name = ? AND time >= ? AND revived_by <= 0 ORDER BY kills.id DESC",
                            {fold_case(actor), since}, collect_kills(found)));
    return found;
}

Result<std::vector<Kill>> HistoryReader::kills_revived_by(OperationId operation) const {
    std::vector<Kill> found;
    FARVOX_TRY(readers_.run("SELECT kills.*, name FROM kills CROSS JOIN actors ON actors.id = actor "
                            "WHERE revived_by = ? AND revived_by != 0 ORDER BY kills.id DESC",
                            {operation}, collect_kills(found)));
    return found;
}

Result<std::vector<Kill>> HistoryReader::kills_near(BlockPos pos, int32_t blocks, size_t most) const {
    std::vector<Kill> found;
    FARVOX_TRY(readers_.run("SELECT kills.*, name FROM kills CROSS JOIN actors ON actors.id = actor "
                            "WHERE x BETWEEN ?1 - ?4 AND ?1 + ?4 AND y BETWEEN ?2 - ?4 AND ?2 + ?4 "
                            "AND z BETWEEN ?3 - ?4 AND ?3 + ?4 ORDER BY kills.id DESC LIMIT ?5",
                            {pos.x, pos.y, pos.z, blocks, sql::as_signed(most)}, collect_kills(found)));
    return found;
}

Result<std::optional<Operation>> HistoryReader::find_operation(OperationId id) const {
    std::optional<Operation> found;
    FARVOX_TRY(readers_.run("SELECT operations.id, time, name, command, undoable, reverts, redoable "
                            "FROM operations JOIN actors ON actors.id = actor WHERE operations.id = ?",
                            {id}, collect_operation(found)));
    return found;
}

Result<std::map<std::string, BuiltBlocks>> HistoryReader::past_builders(int32_t chunk_x, int32_t chunk_z) const {
    std::map<std::string, BuiltBlocks> found;
    FARVOX_TRY(
        readers_.run("SELECT name, blocks, by_tools, began FROM past_builders CROSS JOIN actors ON actors.id = actor "
                     "WHERE x = ? AND z = ? AND name != ''",
                     {chunk_x, chunk_z}, [&](const sql::Row& row) {
                         found[row.text(0)] = {row.int32(1), row.int32(2), row.int64(3)};
                     }));
    return found;
}

Result<std::optional<Operation>> HistoryReader::last_undoable(std::string_view actor, OperationId before) const {
    std::optional<Operation> found;
    FARVOX_TRY(readers_.run("SELECT operations.id, time, name, command, undoable, reverts, redoable "
                            "FROM actors CROSS JOIN operations ON actors.id = actor "
                            "WHERE folded_name = ? AND undoable AND operations.id < ? "
                            "ORDER BY operations.id DESC LIMIT 1",
                            {fold_case(actor), before}, collect_operation(found)));
    return found;
}

Result<std::optional<Operation>> HistoryReader::last_redoable(std::string_view actor) const {
    std::optional<Operation> found;
    FARVOX_TRY(readers_.run("SELECT id, time, name, command, undoable, reverts, redoable FROM "
                            "(SELECT operations.*, name FROM actors CROSS JOIN operations ON actors.id = actor "
                            "WHERE folded_name = ? AND redoable ORDER BY operations.id DESC LIMIT 1) AS undo "
                            "WHERE NOT EXISTS (SELECT 1 FROM operations AS later NOT INDEXED "
                            "WHERE later.id > undo.id AND later.actor = undo.actor AND later.reverts = 0)",
                            {fold_case(actor)}, collect_operation(found)));
    return found;
}

} // namespace farvox::server
