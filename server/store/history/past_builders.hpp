// What outlasts the history: how many blocks each player placed in each column, so that an old build is still theirs.
#pragma once

#include "server/store/history/history_records.hpp"

namespace farvox::server {

namespace sql {
class Database;
} // namespace sql

// What a player has placed dates from the block with which it came to this many.
constexpr int64_t blocks_that_begin_a_build = 8;

// Adds what the rows up to `last` placed and is still there. Call it in the transaction that removes them.
Result<> remember_builders(sql::Database& database, HistoryId last);

} // namespace farvox::server
