// The tables of world.db, and how the file is made and opened. See docs/admins/world-format.md.
#pragma once

#include "server/store/sql/migrations.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

const sql::Format& world_file_format();

// The connection that writes, with the file at the newest format.
Result<sql::Database> open_world_file(const std::string& path, const WorldOrigin& origin_if_new);

// A connection that only reads, and sees one commit for as long as it is open. It takes a backup too.
Result<sql::Database> open_world_snapshot(const std::string& path);

Result<WorldOrigin> read_world_origin(sql::Database& database);

// A state's number is its index.
Result<std::vector<std::string>> read_state_table(sql::Database& database);

} // namespace farvox::server
