// The files in which mods define blocks, items, loot and recipes. Any of them may hold any of those lists.
#pragma once

#include "server/content/data_files.hpp"

namespace farvox::server {

// Fails on a mistake of syntax, and on a file whose name is nearly one of these. The mods must outlive the result.
Result<DataFiles> parse_content_files(std::span<const ModPtr> mods);

} // namespace farvox::server
