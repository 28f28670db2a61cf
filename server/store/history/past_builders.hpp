// What outlasts the history: how many blocks each player placed in each column, so that an old build is still theirs.
#pragma once

#include "server/store/history/history_records.hpp"

namespace farvox::server {

namespace sql {
class Database;
} // namespace sql

// Adds what the rows up to `last` placed and is still there. Call it in the transaction that removes them.
Result<> remember_builders(sql::Database& database, HistoryId last);

} // namespace farvox::server
