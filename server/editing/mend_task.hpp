// Rebuilds a damaged chunk from a backup and the history since, while the server runs.
#pragma once

#include "server/editing/task.hpp"

namespace farvox::server {

// Goes ahead even where the result is not exactly what was lost.
std::unique_ptr<Task> mend_from_task(ChunkKey key, std::string backup);

// Tries each backup in turn, and then the generated terrain. Goes ahead only with exactly what was lost.
std::unique_ptr<Task> mend_exactly_task(ChunkKey key, std::vector<std::string> backups);

} // namespace farvox::server
