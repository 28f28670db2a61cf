#include "server/editing/editor.hpp"

#include "server/editing/limits.hpp"

namespace farvox::server {
namespace {

// Enough to fill a million blocks, in a fraction of a second.
constexpr int64_t last_allowance = 2'000'000;

} // namespace

Editor::Editor(TaskParts parts) : parts_(parts), allowance_(limits::task_cells_per_tick) {}

void Editor::submit(TaskRequest request, std::unique_ptr<Task> task, Done done) {
    if (queue_.size() >= limits::queued_fills) {
        done(fail("{} commands are waiting already; try again when they are done", queue_.size()));
        return;
    }
    queue_.push_back({std::move(request), std::move(task), std::move(done)});
    work();
}

Result<std::string> Editor::set_block(TaskRequest request, BlockPos pos, StateId state) {
    FARVOX_TRY(check_in_world(pos));
    TaskContext context(parts_, std::move(request));
    context.now = now_;
    FARVOX_TRY(fill_task({pos, pos}, state)->step(context));
    return context.removed.report();
}

Result<> Editor::set_data(TaskRequest request, BlockPos pos, std::optional<BlockData> data) {
    FARVOX_TRY(check_in_world(pos));
    TaskContext context(parts_, std::move(request));
    context.now = now_;
    FARVOX_TRY(context.open_sound(chunk_of(pos)));
    return context.apply(
        {.key = chunk_of(pos), .data = {{static_cast<uint16_t>(local_of(pos).index()), std::move(data)}}});
}

void Editor::advance(TimePoint now, uint32_t tick) {
    now_ = now;
    if (std::exchange(tick_, tick) != tick) {
        allowance_ = limits::task_cells_per_tick;
    }
    work();
}

void Editor::shut_down() {
    allowance_ = last_allowance;
    work();
    allowance_ = 0;
    while (!queue_.empty()) {
        finish(fail("the server is stopping"));
    }
}

// A task's `done` may submit another.
void Editor::work() {
    if (std::exchange(working_, true)) {
        return;
    }
    while (!queue_.empty() && allowance_ > 0) {
        if (!context_) {
            context_.emplace(parts_, queue_.front().request);
        }
        context_->now = now_;
        const Result<Task::Progress> progress = queue_.front().task->step(*context_);
        allowance_ -= std::exchange(context_->cost, 0);
        if (!progress || *progress == Task::Progress::done) {
            finish(progress ? Result<>() : progress.error());
        } else if (*progress == Task::Progress::waiting) {
            break;
        }
    }
    working_ = false;
}

void Editor::finish(const Result<>& outcome) {
    const int64_t changed = context_ ? context_->changed_blocks : 0;
    Result<TaskReport> report = TaskReport();
    if (outcome) {
        report = TaskReport{queue_.front().task->answer(*context_), changed};
    } else {
        report = changed == 0 ? outcome.error()
                              : fail("{} (it had changed {} by then){}", outcome.error().message, count_blocks(changed),
                                     context_->removed.report());
    }

    const Done done = std::move(queue_.front().done);
    queue_.pop_front();
    context_.reset();
    done(report);
}

} // namespace farvox::server
