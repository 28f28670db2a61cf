#include "client/scene/mesh_scheduler.hpp"

#include <cmath>
#include <utility>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

// A column waits this long for neighbours that are on their way, rather than be meshed again for each of them.
constexpr Duration neighbour_patience = 2s;

// A column that already shows gathers this long's worth of arrivals, such as the buried chunks around it.
constexpr Duration gathering_time = 150ms;

constexpr Priority tier_width = 1'000'000;
constexpr double steps_per_column = 100;
constexpr double behind_penalty = 2;

// In the order in which they run.
enum class Tier : uint8_t { own_edit, ground, edit, horizon, detail };

bool is_first_ground(const ColumnNode& node, const View& view) {
    return !node.meshes.ready() && view.is_ground({node.key});
}

bool leaves_hole(const ColumnNode& node) {
    return node.exposed && !node.covered;
}

bool awaits_neighbours(const ColumnNode& node, const View& view) {
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dx = -1; dx <= 1; ++dx) {
            const ColumnNode* neighbour = node.around[ColumnsAround::place(dx, dz)];
            const bool loaded = neighbour != nullptr && neighbour->column;
            if (!loaded && view.wants(ColumnKey{node.key.level, node.key.x + dx, node.key.z + dz})) {
                return true;
            }
        }
    }
    return false;
}

bool is_due(const ColumnNode& node, const View& view, TimePoint now) {
    if (node.stale.urgency != Urgency::streaming || is_first_ground(node, view)) {
        return true;
    }
    const Duration waited = now - node.stale.since;
    if (node.meshes.ready() && waited < gathering_time) {
        return false;
    }

    // The top level arrives in one go, but the neighbours of a hole beside the ground may be far down the queue.
    const bool pressed = leaves_hole(node) && node.key.level < view.settings.top_level();
    return waited >= (pressed ? gathering_time : neighbour_patience) || !awaits_neighbours(node, view);
}

Tier tier_of(const ColumnNode& node, const View& view) {
    if (node.stale.urgency == Urgency::own_edit) {
        return Tier::own_edit;
    }
    if (is_first_ground(node, view)) {
        return Tier::ground;
    }
    if (node.stale.urgency == Urgency::edit) {
        return Tier::edit;
    }
    return leaves_hole(node) ? Tier::horizon : Tier::detail;
}

// Within a tier, by distance in the column's own widths: first what is largest on the screen, so coarse before fine.
Priority priority_of(const ColumnNode& node, const Viewpoint& viewpoint) {
    const double width = node.key.width_blocks();
    const double x = node.key.x + 0.5 - viewpoint.eye.x / width;
    const double z = node.key.z + 0.5 - viewpoint.eye.z / width;
    const bool behind = x * viewpoint.forward.x + z * viewpoint.forward.z < -1;
    const double steps = std::hypot(x, z) * steps_per_column * (behind ? behind_penalty : 1);
    return static_cast<Priority>(tier_of(node, viewpoint.view)) * tier_width +
           static_cast<Priority>(std::min<double>(steps, tier_width - 1));
}

// The chunks of `wanted` that are not in `present`, and all between them.
ChunkSpan lacking(ChunkSpan wanted, ChunkSpan present) {
    if (present.empty()) {
        return wanted;
    }
    ChunkSpan span;
    span.add({wanted.first, present.first - 1});
    span.add({present.last + 1, wanted.last});
    return span;
}

} // namespace

MeshScheduler::MeshScheduler(ColumnTree& tree, ColumnMesher& mesher, MeshLedger& ledger, Executor& executor)
    : tree_(tree), mesher_(mesher), ledger_(ledger), jobs_(executor) {}

bool MeshScheduler::has_wave(Urgency urgency) const {
    return std::ranges::any_of(tasks_, [&](const auto& task) { return task.second.work.urgency == urgency; });
}

// Only more urgent work may replace a task.
bool MeshScheduler::may_start(const ColumnNode& node) const {
    const auto task = tasks_.find(node.key);
    return task == tasks_.end() || task->second.work.urgency < node.stale.urgency;
}

void MeshScheduler::start(std::span<ColumnNode* const> stale, const Viewpoint& viewpoint, TimePoint now,
                          size_t most_jobs) {
    for (auto task = tasks_.begin(); task != tasks_.end();) {
        const ColumnNode* node = tree_.find(task->first);
        task = node != nullptr && node->wants_mesh ? std::next(task) : cancel(task);
    }

    const std::array wave_is_out{false, has_wave(Urgency::edit), has_wave(Urgency::own_edit)};
    candidates_.clear();
    for (ColumnNode* node : stale) {
        const bool held = wave_is_out[static_cast<size_t>(node->stale.urgency)];
        if (!held && may_start(*node) && is_due(*node, viewpoint.view, now)) {
            candidates_.push_back({priority_of(*node, viewpoint), node});
        }
    }
    std::ranges::sort(candidates_, {}, &Candidate::priority);

    waiting_ = stale.size();
    for (const auto& [priority, node] : candidates_) {
        // Streaming leaves half of the room to edits.
        if (tasks_.size() < most_jobs / (node->stale.urgency == Urgency::streaming ? 2 : 1)) {
            start_task(*node, priority);
            --waiting_;
        }
    }
}

void MeshScheduler::start_task(ColumnNode& node, Priority priority) {
    if (const auto older = tasks_.find(node.key); older != tasks_.end()) {
        cancel(older);
    }

    ColumnsAround around = node.columns_around();
    Task& task = tasks_[node.key];
    task.work = std::exchange(node.stale, {});
    task.work.chunks.add(lacking(ColumnMesher::extent_of(around), node.meshes.extent()));
    task.priority = priority;
    task.job = jobs_.submit(
        priority,
        [&mesher = mesher_, around = std::move(around), span = task.work.chunks] {
            return mesher.is_swamped() ? std::nullopt : std::optional(mesher.mesh(around, span));
        },
        [&task](std::optional<MeshedColumn> result) {
            task.put_off = !result;
            task.result = std::move(result);
        });
}

// A task that is under way has an older snapshot, and would undo this.
void MeshScheduler::mesh_at_once(ColumnNode& node, ChunkSpan chunks) {
    if (const auto older = tasks_.find(node.key); older != tasks_.end()) {
        cancel(older);
    }

    const ColumnsAround around = node.columns_around();
    chunks.add(lacking(ColumnMesher::extent_of(around), node.meshes.extent()));
    node.meshes.replace(node.key, mesher_.mesh(around, chunks), ledger_);
    ++columns_meshed_;
}

MeshScheduler::Tasks::iterator MeshScheduler::cancel(Tasks::iterator task) {
    if (ColumnNode* node = tree_.find(task->first)) {
        node->stale.add(task->second.work);
    }
    return tasks_.erase(task);
}

// Gives the bytes that it uploads.
size_t MeshScheduler::publish_task(Tasks::iterator task) {
    MeshedColumn& result = *task->second.result;
    const size_t bytes = result.bytes;
    tree_.find(task->first)->meshes.replace(task->first, std::move(result), ledger_);
    tasks_.erase(task);
    ++columns_meshed_;
    return bytes;
}

// Does nothing while some of the wave is still running.
void MeshScheduler::publish_wave(Urgency urgency) {
    finished_.clear();
    for (auto task = tasks_.begin(); task != tasks_.end(); ++task) {
        if (task->second.work.urgency == urgency) {
            if (!task->second.result) {
                return;
            }
            finished_.push_back(task);
        }
    }
    for (const auto task : finished_) {
        publish_task(task);
    }
}

void MeshScheduler::publish(size_t budget_bytes) {
    jobs_.deliver();
    for (auto task = tasks_.begin(); task != tasks_.end();) {
        task = task->second.put_off ? cancel(task) : std::next(task);
    }
    publish_wave(Urgency::own_edit);
    publish_wave(Urgency::edit);

    finished_.clear();
    for (auto task = tasks_.begin(); task != tasks_.end(); ++task) {
        if (task->second.result && task->second.work.urgency == Urgency::streaming) {
            finished_.push_back(task);
        }
    }
    std::ranges::sort(finished_, {}, [](Tasks::iterator task) { return task->second.priority; });

    size_t bytes = 0;
    for (size_t next = 0; next < finished_.size() && bytes < budget_bytes; ++next) {
        bytes += publish_task(finished_[next]);
    }
}

void MeshScheduler::report(SceneStats& stats) const {
    stats.waiting = waiting_;
    stats.awaiting_upload = static_cast<size_t>(
        std::ranges::count_if(tasks_, [](const auto& task) { return task.second.result.has_value(); }));
    stats.meshing = tasks_.size() - stats.awaiting_upload;
    stats.columns_meshed = columns_meshed_;
}

} // namespace farvox::client
