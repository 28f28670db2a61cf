// The tables of world.db, and how the file is made and opened. See docs/world-format.md.
#pragma once

#include "server/store/sql/database.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

// The connection that writes, with the file at the newest format.
Result<sql::Database> open_world_file(const std::string& path, const WorldOrigin& origin_if_new);

// A connection that only reads, and sees one commit for as long as it is open. It takes a backup too.
Result<sql::Database> open_world_snapshot(const std::string& path);

// Fails if the file lacks a table or an index.
Result<> check_world_tables(sql::Database& database);

Result<WorldOrigin> read_world_origin(sql::Database& database);

// A state's number is its index.
Result<std::vector<std::string>> read_state_table(sql::Database& database);

} // namespace farvox::server
