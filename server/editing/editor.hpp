// Runs the tasks of commands one after another, a slice in each tick.
#pragma once

#include "server/editing/box_tasks.hpp"

#include <deque>

namespace farvox::server {

struct TaskReport {
    std::string answer;
    int64_t changed_blocks = 0;
};

class Editor {
public:
    using Done = std::function<void(const Result<TaskReport>&)>;

    explicit Editor(TaskParts parts);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    // Calls `done` once: before it returns if the task is small and none waits before it, and otherwise in advance().
    void submit(TaskRequest request, std::unique_ptr<Task> task, Done done);

    // These change one block at once, ahead of the tasks that wait. set_block gives RemovedContents::report().
    Result<std::string> set_block(TaskRequest request, BlockPos pos, StateId state);
    Result<> set_data(TaskRequest request, BlockPos pos, std::optional<BlockData> data);

    // Call whenever a job may have ended or a commit been saved. Each new `tick` allows another slice.
    void advance(TimePoint now, uint32_t tick);

    // Finishes the tasks that need to wait for nothing, as far as a prompt stop allows, and fails the others.
    void shut_down();

    bool is_busy() const { return !queue_.empty() || parts_.recorder.has_uncommitted(); }
    bool pauses_nature() const { return !queue_.empty() && queue_.front().task->pauses_nature(); }
    Clipboards& clipboards() { return clipboards_; }

private:
    struct Queued {
        TaskRequest request;
        std::unique_ptr<Task> task;
        Done done;
    };

    void work();
    void finish(const Result<>& outcome);

    TaskParts parts_;
    Clipboards clipboards_;
    std::deque<Queued> queue_;
    std::optional<TaskContext> context_; // of the first in the queue, once it has started
    TimePoint now_;
    uint32_t tick_ = 0;
    int64_t allowance_; // what is left of this tick's slice
    bool working_ = false;
};

} // namespace farvox::server
