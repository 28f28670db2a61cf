#include "server/editing/editor.hpp"

#include "server/editing/limits.hpp"

namespace farvox::server {
namespace {

// Enough to fill a million blocks, in a fraction of a second.
constexpr int64_t last_allowance = 2'000'000;

} // namespace

Editor::Editor(TaskParts parts) : parts_(parts), allowance_(limits::task_cells_per_tick) {}

void Editor::submit(TaskRequest request, std::unique_ptr<Task> task, Done done) {
    auto lane = std::ranges::find(lanes_, request.player, &Lane::player);
    if (lane == lanes_.end()) {
        const int64_t served = lanes_.empty() ? 0 : std::ranges::min_element(lanes_, {}, &Lane::served)->served;
        lane = lanes_.emplace(lanes_.begin());
        lane->player = request.player;
        lane->served = served;
    } else if (lane->queue.size() >= limits::queued_fills) {
        done(fail("{} commands are waiting already; try again when they are done", lane->queue.size()));
        return;
    }
    lane->queue.push_back({std::move(request), std::move(task), std::move(done)});
    work();
}

Result<std::string> Editor::set_block(TaskRequest request, BlockPos pos, StateId state) {
    FARVOX_TRY(check_in_world(pos));
    TaskContext context(parts_, std::move(request));
    context.now = now_;
    const std::unique_ptr<Task> task = fill_task({pos, pos}, state);
    for (auto progress = Task::Progress::more; progress != Task::Progress::done;) {
        progress = FARVOX_TRY(task->step(context));
    }
    return context.removed.report();
}

Result<> Editor::set_data(TaskRequest request, BlockPos pos, std::optional<BlockData> data) {
    FARVOX_TRY(check_in_world(pos));
    TaskContext context(parts_, std::move(request));
    context.now = now_;
    FARVOX_TRY(context.open_sound(chunk_of(pos)));
    return context.apply(
        Patch{.key = chunk_of(pos), .data = {{static_cast<uint16_t>(local_of(pos).index()), std::move(data)}}});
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
    while (!lanes_.empty()) {
        finish(lanes_.front(), fail("the server is stopping"));
    }
}

bool Editor::pauses_nature() const {
    return std::ranges::any_of(lanes_, [](const Lane& lane) { return lane.context && lane.runs_alone(); });
}

std::set<std::string> Editor::held_flows() const {
    std::set<std::string> players;
    for (const Lane& lane : lanes_) {
        if (lane.context && lane.queue.front().task->holds_own_flows()) {
            players.insert(lane.player);
        }
    }
    return players;
}

// The least served of those that can go on. A task that runs alone waits for those that have started, and no more
// start.
Editor::Lane* Editor::next_lane() {
    const auto running = std::ranges::count_if(lanes_, [](const Lane& lane) { return lane.context.has_value(); });
    const bool one_wants_all = std::ranges::any_of(lanes_, &Lane::runs_alone);
    Lane* next = nullptr;
    for (Lane& lane : lanes_) {
        const bool may_start =
            one_wants_all ? running == 0 && lane.runs_alone() : std::cmp_less(running, limits::running_tasks);
        if (!lane.is_waiting && (lane.context || may_start) && (next == nullptr || lane.served < next->served)) {
            next = &lane;
        }
    }
    return next;
}

// A task's `done` may submit another.
void Editor::work() {
    if (std::exchange(working_, true)) {
        return;
    }
    for (Lane& lane : lanes_) {
        lane.is_waiting = false;
    }
    for (Lane* lane = next_lane(); lane != nullptr && allowance_ > 0; lane = next_lane()) {
        TaskContext& context =
            lane->context ? *lane->context : lane->context.emplace(parts_, lane->queue.front().request);
        context.now = now_;
        const Result<Task::Progress> progress = lane->queue.front().task->step(context);
        lane->served += context.cost;
        allowance_ -= std::exchange(context.cost, 0);
        if (!progress || *progress == Task::Progress::done) {
            finish(*lane, progress ? Result<>() : progress.error());
        } else {
            lane->is_waiting = *progress == Task::Progress::waiting;
        }
    }
    working_ = false;
}

void Editor::finish(Lane& lane, const Result<>& outcome) {
    Result<TaskReport> report = outcome ? Result<TaskReport>(TaskReport()) : outcome.error();
    if (const std::optional<TaskContext>& context = lane.context; context && outcome) {
        report = TaskReport{lane.queue.front().task->answer(*context), context->changed_blocks};
    } else if (context && context->changed_blocks > 0) {
        report = fail("{} (it had changed {} by then){}", outcome.error().message,
                      count_blocks(context->changed_blocks), context->removed.report());
    }

    const Done done = std::move(lane.queue.front().done);
    lane.queue.pop_front();
    lane.context.reset();
    lanes_.remove_if([](const Lane& each) { return each.queue.empty(); });
    done(report);
}

} // namespace farvox::server
