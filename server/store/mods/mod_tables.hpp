// The SQL that writes and reads what mods keep.
#pragma once

#include "common/base/result.hpp"
#include "server/store/mods/mod_records.hpp"

namespace farvox::server {

namespace sql {
class Database;
class ReaderPool;
} // namespace sql

// Runs inside the caller's transaction.
Result<> write_mod_records(sql::Database& database, const ModRecords& records);

// Of every mod that the world has ever had.
Result<ModRecords> read_mod_records(sql::ReaderPool& readers);

} // namespace farvox::server
