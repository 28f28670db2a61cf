// Part of the migration from format 1, whose copies of the generator's files could be in other encodings than UTF-8.
#pragma once

#include "server/store/sql/database.hpp"

namespace farvox::server {

// Rewrites each as the text that release 1.0 read from it, so the terrain stays the same.
Result<> convert_generator_files(sql::Database& database);

} // namespace farvox::server
