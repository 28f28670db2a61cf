// The tasks that wait for the disk and then only read: history, and the wait before a backup.
#pragma once

#include "server/editing/change_notes.hpp"
#include "server/editing/task.hpp"

namespace farvox::server {

using NoteTaker = std::function<void(std::span<const ChangeNote>)>;

// A line for each of the last `most_lines` changes to a block, newest first.
std::unique_ptr<Task> history_task(BlockPos pos, size_t most_lines, NoteTaker on_found = {});

// Ends once all that came before is saved. Its answer is empty, or else the reason why the last changes are not.
std::unique_ptr<Task> saving_task();

} // namespace farvox::server
