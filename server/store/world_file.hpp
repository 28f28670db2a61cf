// The tables of world.db, and how the file is made and opened. See docs/world-format.md.
#pragma once

#include "server/store/database.hpp"
#include "server/store/world_records.hpp"

namespace farvox {

// The connection that writes, with the file at the newest format.
Result<sql::Database> open_world_file(const std::string& path, const WorldOrigin& origin_if_new);

Result<WorldOrigin> read_world_origin(sql::Database& database);

} // namespace farvox
