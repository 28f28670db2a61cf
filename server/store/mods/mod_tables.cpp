#include "server/store/mods/mod_tables.hpp"

#include "server/store/sql/reader_pool.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// A stored number may be anything, and times get added.
constexpr int64_t greatest_age = int64_t{1} << 60;

Result<> write_value(sql::Database& database, const ModKey& key, const std::string& value) {
    if (value.empty()) {
        return database.run("DELETE FROM mod_values WHERE (mod, owner, key) = (?, ?, ?)",
                            {key.mod, key.owner, key.key});
    }
    return database.run("REPLACE INTO mod_values VALUES (?, ?, ?, ?)", {key.mod, key.owner, key.key, bytes_of(value)});
}

Result<> write_block_call(sql::Database& database, const BlockCallKey& key,
                          const std::optional<StoredBlockCall>& call) {
    const auto [x, y, z] = key.pos;
    const auto kind = static_cast<int>(key.kind);
    if (!call) {
        return database.run("DELETE FROM block_calls WHERE (mod, x, y, z, kind) = (?, ?, ?, ?, ?)",
                            {key.mod, x, y, z, kind});
    }
    return database.run("REPLACE INTO block_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        {key.mod, x, y, z, kind, call->due, call->before, call->player});
}

} // namespace

void ModRecords::take(ModRecords& newer) {
    newer.values.merge(values); // of two entries with one key, the target's stays
    newer.block_calls.merge(block_calls);
    newer.age = newer.age ? newer.age : age;
    *this = std::exchange(newer, {});
}

Result<> write_mod_records(sql::Database& database, const ModRecords& records) {
    for (const auto& [key, value] : records.values) {
        FARVOX_TRY(write_value(database, key, value));
    }
    for (const auto& [key, call] : records.block_calls) {
        FARVOX_TRY(write_block_call(database, key, call));
    }
    return records.age ? database.run("UPDATE world SET age = ?", {*records.age}) : Result<>();
}

Result<ModRecords> read_mod_records(sql::ReaderPool& readers) {
    ModRecords records;
    const auto age_in = [](int64_t stored) { return std::clamp<int64_t>(stored, 0, greatest_age); };
    FARVOX_TRY(readers.run("SELECT mod, owner, key, value FROM mod_values", {}, [&](const sql::Row& row) {
        records.values[{row.text(0), row.text(1), row.text(2)}] = row.text(3);
    }));
    FARVOX_TRY(readers.run("SELECT mod, x, y, z, kind, due, before, player FROM block_calls WHERE kind BETWEEN 0 AND ?",
                           {static_cast<int>(BlockCallKind::neighbour)}, [&](const sql::Row& row) {
                               if (const BlockPos pos{row.int32(1), row.int32(2), row.int32(3)}; in_world(pos)) {
                                   records.block_calls[{row.text(0), pos, static_cast<BlockCallKind>(row.int32(4))}] =
                                       StoredBlockCall{age_in(row.int64(5)), static_cast<StateId>(row.int32(6)),
                                                       row.text(7)};
                               }
                           }));
    FARVOX_TRY(
        readers.run("SELECT age FROM world", {}, [&](const sql::Row& row) { records.age = age_in(row.int64(0)); }));
    return records;
}

} // namespace farvox::server
