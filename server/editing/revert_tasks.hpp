// The tasks that take changes back: rollback, its preview, and undo.
#pragma once

#include "server/editing/task.hpp"

namespace farvox::server {

struct Rollback {
    std::string label;              // for the answer
    std::vector<std::string> names; // all that one key has used, or a mod's
    int64_t seconds = 0;            // before the task starts
    bool confirmed = false;         // otherwise it only says what it would do
};

std::unique_ptr<Task> rollback_task(Rollback rollback);

// Takes back the last operation of `actor`, or else of whoever ordered it, that is not undone yet.
std::unique_ptr<Task> undo_task(std::optional<std::string> actor = {});

} // namespace farvox::server
