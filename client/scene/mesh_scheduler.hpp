// Starts, cancels and collects the jobs that bring stale columns up to date.
#pragma once

#include "client/scene/column_tree.hpp"
#include "client/scene/scene.hpp"
#include "common/jobs/jobs.hpp"

#include <optional>

namespace farvox::client {

// A column has one task at a time, so results cannot overtake each other. What changes meanwhile is left for the next
// task rather than restarting this one, so a column that keeps changing keeps being shown.
//
// The tasks of edits run in waves, and a wave is published whole: a dug block never goes before the faces behind it, in
// the next column, have come.
class MeshScheduler {
public:
    MeshScheduler(ColumnTree& tree, ColumnMesher& mesher, MeshLedger& ledger, Executor& executor);

    // Hands finished meshes to the ledger, the most pressing first, until they pass `budget_bytes`.
    void publish(size_t budget_bytes);

    // Drops the tasks that are no longer wanted, and starts the most pressing of `stale`.
    void start(std::span<ColumnNode* const> stale, const Viewpoint& viewpoint, TimePoint now, size_t most_jobs);

    // Meshes and publishes part of a column that has its meshes, on this thread and ahead of every job.
    void mesh_at_once(ColumnNode& node, ChunkSpan chunks);

    uint64_t columns_meshed() const { return columns_meshed_; }
    bool idle() const { return tasks_.empty() && waiting_ == 0; }
    void report(SceneStats& stats) const;

private:
    struct Task {
        Staleness work;
        Priority priority = 0;
        JobHandle job;
        std::optional<MeshedColumn> result;
        bool put_off = false; // it found the mesher swamped
    };

    struct Candidate {
        Priority priority = 0;
        ColumnNode* node = nullptr;
    };

    using Tasks = std::unordered_map<ColumnKey, Task, KeyHash>;

    bool has_wave(Urgency urgency) const;
    bool may_start(const ColumnNode& node) const;
    void start_task(ColumnNode& node, Priority priority);
    Tasks::iterator cancel(Tasks::iterator task);
    size_t publish_task(Tasks::iterator task);
    void publish_wave(Urgency urgency);

    ColumnTree& tree_;
    ColumnMesher& mesher_;
    MeshLedger& ledger_;
    Tasks tasks_;
    std::vector<Candidate> candidates_;
    std::vector<Tasks::iterator> finished_;
    size_t waiting_ = 0;
    uint64_t columns_meshed_ = 0;
    Jobs jobs_;
};

} // namespace farvox::client
