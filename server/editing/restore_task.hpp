// Puts one box of the world back as a backup has it, while the server runs.
#pragma once

#include "server/editing/change_sample.hpp"
#include "server/editing/task.hpp"

namespace farvox::server {

struct AreaRestore {
    Cuboid box;
    std::string backup;
    std::string label;      // of the backup, for the answer
    bool confirmed = false; // otherwise it only says what it would do
    SampleTaker on_preview{};
};

// Blocks with all their data, as one operation that `undo` takes back. Entities and characters stay as they are.
std::unique_ptr<Task> restore_task(AreaRestore restore);

} // namespace farvox::server
