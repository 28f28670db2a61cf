// The tasks that take changes back: rollback, its preview, undo and redo.
#pragma once

#include "server/editing/change_sample.hpp"
#include "server/editing/history_filter.hpp"
#include "server/editing/task.hpp"

namespace farvox::server {

struct Rollback {
    std::string label; // whose changes, for the answer
    HistoryFilter filter;
    bool confirmed = false;     // otherwise it only says what it would do
    bool is_of_many = false;    // the names are not all one key's, so their items are kept apart
    std::string confirmation{}; // the command that a preview names, if not its own with "confirm"
    SampleTaker on_preview{};   // is given an empty sample once it is done for real

    // Called at its end, a preview's too. Gives lines to add to the answer, each after a line break.
    std::function<std::string(TaskContext&)> conclude{};
};

std::unique_ptr<Task> rollback_task(Rollback rollback);

struct UndoRequest {
    std::optional<std::string> actor; // whose, if not that of whoever orders it
    bool redoes = false;

    std::function<Result<>(Patch&)> vet; // may take cells out of each patch, or stop the task

    // Told at the end how many blocks others had changed afterwards. Gives lines to add to the answer.
    std::function<std::string(int64_t spared)> conclude;
};

// Takes back the last operation that is not undone yet, or else the last undo, unless a new operation has followed it.
std::unique_ptr<Task> undo_task(UndoRequest request = {});

} // namespace farvox::server
