// Runs the tasks of commands and tools, a slice in each tick: one player's in order, and different players' in turns.
#pragma once

#include "server/editing/stencil.hpp"

#include <deque>
#include <list>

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

    void on_revert(RevertListener listener) { parts_.on_revert = &(on_revert_ = std::move(listener)); }

    TimePoint now() const { return now_; }
    bool has_tasks() const { return !lanes_.empty(); }
    bool is_busy() const { return has_tasks() || parts_.recorder.has_uncommitted(); }

    // Whether all of nature must stand still, and otherwise whose flows and falls.
    bool pauses_nature() const;
    std::set<std::string> held_flows() const;

private:
    struct Queued {
        TaskRequest request;
        std::unique_ptr<Task> task;
        Done done;
    };

    // The tasks of one player. It exists while there are any.
    struct Lane {
        std::string player;
        int64_t served = 0; // the cost of its steps, on top of what the least served lane had when it began
        std::deque<Queued> queue;
        std::optional<TaskContext> context; // of the first in the queue, once it has started
        bool is_waiting = false;            // for a worker or the disk, in this call of work()

        bool runs_alone() const { return queue.front().task->runs_alone(); }
    };

    Lane* next_lane();
    void work();
    void finish(Lane& lane, const Result<>& outcome);

    TaskParts parts_;
    RevertListener on_revert_;
    std::list<Lane> lanes_;
    TimePoint now_;
    uint32_t tick_ = 0;
    int64_t allowance_; // what is left of this tick's slice
    bool working_ = false;
};

} // namespace farvox::server
