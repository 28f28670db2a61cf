#include "client/scene/scene.hpp"

#include "client/scene/change_reach.hpp"
#include "client/scene/draw_list.hpp"
#include "client/scene/level_chooser.hpp"
#include "client/scene/light_probe.hpp"
#include "client/scene/mesh_scheduler.hpp"
#include "client/scene/veil.hpp"
#include "common/base/profiler.hpp"
#include "common/platform/cpus.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

// Slow frames get more uploads and jobs each, or a slow machine would also be slow to load.
size_t scaled_by_slowness(size_t usual, Duration frame_time, Duration from, double most_times) {
    const double times = std::clamp(to_seconds(frame_time) / to_seconds(from), 1.0, most_times);
    return static_cast<size_t>(times * static_cast<double>(usual));
}

size_t upload_budget(Duration frame_time) {
    return scaled_by_slowness(limits::upload_bytes_per_frame, frame_time, std::chrono::microseconds(16'667), 32);
}

size_t job_budget(Duration frame_time) {
    return scaled_by_slowness(limits::mesh_jobs, frame_time, std::chrono::milliseconds(100), 8);
}

float fade_step(Duration frame_time, Duration fade) {
    return frame_time >= fade ? 1 : static_cast<float>(to_seconds(frame_time) / to_seconds(fade));
}

Urgency urgency_of(const ColumnChange& change) {
    return change.own_edit ? Urgency::own_edit : change.edited.empty() ? Urgency::streaming : Urgency::edit;
}

constexpr float sheltered_below = 4; // a level of sky light

struct OwnEdit {
    ColumnNode* node = nullptr;
    ReachedColumn reached;
};

} // namespace

struct Scene::Parts {
    Parts(MeshTablesPtr mesh_tables, Executor& executor, SceneSettings scene_settings)
        : tables(std::move(mesh_tables)), settings(scene_settings), mesher(tables), probe(*tables),
          scheduler(tree, mesher, ledger, executor) {}

    MeshTablesPtr tables;
    SceneSettings settings;
    Viewpoint viewpoint;
    std::optional<TimePoint> updated_at;
    std::vector<ColumnChange> changes; // since the last update
    std::vector<OwnEdit> own_edits;    // within one update
    uint64_t late_light = 0;
    bool settings_changed = false;

    // What wanted_columns() last worked out, by level.
    mutable std::optional<View> listed_view;
    mutable std::array<std::vector<ColumnKey>, level_count> listed_columns;

    SceneFrame frame;
    ColumnTree tree;
    ColumnMesher mesher;
    MeshLedger ledger{frame, mesher};
    LevelChooser levels{tree, ledger};
    DrawList draw_list;
    Veil veil;
    LightProbe probe;
    MeshScheduler scheduler; // last, so that its jobs end before what they use

    void take(const ColumnChange& change, TimePoint now);
    void note_own_edit(ColumnNode& node, const ReachedColumn& reached);
    void mesh_own_edits(TimePoint now);
    std::span<const ColumnKey> wanted_columns(int level) const;
    void update_veil(Duration frame_time);
    bool is_at_rest() const { return changes.empty() && scheduler.idle() && !levels.fading(); }
    bool shows_ground() const;
    bool shows_horizon() const;
    bool has_every_column() const;
};

void Scene::Parts::take(const ColumnChange& change, TimePoint now) {
    if (!change.column) {
        if (ColumnNode* node = tree.find(change.key)) {
            node->column = nullptr;
        }
        return;
    }

    ColumnNode& node = tree.find_or_add(change.key);
    const ColumnPtr before = std::exchange(node.column, change.column);
    const Reach reach = reach_of(before.get(), change, tables->registry());
    for (size_t place = 0; place < reach.size(); ++place) {
        ColumnNode* reached = node.around[place];
        if (reached == nullptr || !reached->column || reach[place].chunks.empty()) {
            continue;
        }
        probe.invalidate(reached->key, reach[place].chunks);
        if (change.own_edit && reached->meshes.ready()) {
            note_own_edit(*reached, reach[place]);
        } else {
            reached->stale.add({reach[place].chunks, urgency_of(change), now});
        }
    }
}

void Scene::Parts::note_own_edit(ColumnNode& node, const ReachedColumn& reached) {
    const auto earlier = std::ranges::find(own_edits, &node, &OwnEdit::node);
    if (earlier == own_edits.end()) {
        own_edits.push_back({&node, reached});
    } else {
        earlier->reached.chunks.add(reached.chunks);
        earlier->reached.touched = earlier->reached.touched || reached.touched;
    }
}

// Waking a worker, which may be busy or have no core, takes longer than the meshing does.
void Scene::Parts::mesh_own_edits(TimePoint now) {
    std::ranges::partition(own_edits, [](const OwnEdit& edit) { return edit.reached.touched; });
    const TimePoint deadline = clock_now() + settings.edit_budget;
    for (const auto& [node, reached] : own_edits) {
        if (node->column && (reached.touched || clock_now() < deadline)) {
            scheduler.mesh_at_once(*node, reached.chunks);
        } else {
            node->stale.add({reached.chunks, Urgency::own_edit, now});
            ++late_light;
        }
    }
    own_edits.clear();
}

std::span<const ColumnKey> Scene::Parts::wanted_columns(int level) const {
    if (std::exchange(listed_view, viewpoint.view) != viewpoint.view) {
        for (std::vector<ColumnKey>& keys : listed_columns) {
            keys.clear();
        }
    }
    if (listed_columns[level].empty()) {
        viewpoint.view.columns(level, listed_columns[level]);
    }
    return listed_columns[level];
}

// Once all else has settled, nobody should wait for the veil.
void Scene::Parts::update_veil(Duration frame_time) {
    if (frame.whole_blocks && is_at_rest() && shows_horizon() && has_every_column()) {
        veil.open();
    }
    frame.whole_blocks =
        veil.update(tree, viewpoint.view, wanted_columns(viewpoint.view.settings.top_level()), frame_time);
}

bool Scene::Parts::shows_ground() const {
    const ColumnKey middle = column_of(viewpoint.view.centre);
    for (int n = 0; n < 9; ++n) {
        const ColumnKey key{0, middle.x + n % 3 - 1, middle.z + n / 3 - 1};
        const ColumnNode* node = tree.find(key);
        if (in_world(key) && viewpoint.view.is_ground({key}) && (node == nullptr || node->shown.empty())) {
            return false;
        }
    }
    return true;
}

bool Scene::Parts::shows_horizon() const {
    return std::ranges::all_of(wanted_columns(viewpoint.view.settings.top_level()), [&](ColumnKey key) {
        const ColumnNode* node = tree.find(key);
        return node != nullptr && node->covered;
    });
}

bool Scene::Parts::has_every_column() const {
    const auto is_loaded = [&](ColumnKey key) {
        const ColumnNode* node = tree.find(key);
        return node != nullptr && node->column;
    };
    for (int level = 0; level <= viewpoint.view.settings.top_level(); ++level) {
        if (!std::ranges::all_of(wanted_columns(level), is_loaded)) {
            return false;
        }
    }
    return true;
}

std::unique_ptr<Executor> make_mesh_workers() {
    return make_worker_pool(std::max(usable_cpus() - 1, 1));
}

Scene::Scene(MeshTablesPtr tables, Executor& executor, SceneSettings settings)
    : parts_(std::make_unique<Parts>(std::move(tables), executor, settings)) {}

Scene::~Scene() = default;

const MeshTables& Scene::tables() const {
    return *parts_->tables;
}

void Scene::set_settings(const SceneSettings& settings) {
    parts_->settings = settings;
    parts_->settings_changed = true;
}

void Scene::set_far_relief(bool on) {
    if (!parts_->mesher.set_far_relief(on)) {
        return;
    }
    for (const auto& [key, node] : parts_->tree.nodes()) {
        if (key.level > 0 && node.column) {
            parts_->tree.find(key)->stale.add(
                {ChunkSpan::all(), Urgency::streaming, parts_->updated_at.value_or(TimePoint())});
        }
    }
}

void Scene::apply(const ColumnChange& change) {
    parts_->changes.push_back(change);
}

const SceneFrame& Scene::update(const Viewpoint& viewpoint, TimePoint now) {
    const profiler::Scope scope("scene");
    Parts& parts = *parts_;
    const Duration frame_time = now - std::exchange(parts.updated_at, now).value_or(now);
    const bool moved = std::exchange(parts.viewpoint, viewpoint).eye != viewpoint.eye;

    parts.ledger.begin_frame();
    parts.probe.begin_frame();
    for (const ColumnChange& change : parts.changes) {
        parts.take(change, now);
    }
    parts.changes.clear();

    const uint64_t meshed_before = parts.scheduler.columns_meshed();
    parts.scheduler.publish(upload_budget(frame_time));
    parts.mesh_own_edits(now);
    parts.levels.choose(fade_step(frame_time, parts.settings.fade), now);
    parts.scheduler.start(parts.levels.stale_columns(), viewpoint, now, job_budget(frame_time));

    const bool remeshed = parts.scheduler.columns_meshed() != meshed_before;
    if (std::exchange(parts.settings_changed, false) || moved || remeshed || parts.levels.changed()) {
        const profiler::Scope list_scope("draw list");
        parts.draw_list.build(parts.tree, viewpoint.eye, parts.settings.find_hidden, parts.frame);
    }

    parts.update_veil(frame_time);
    const glm::ivec3 eye = glm::floor(viewpoint.eye);
    parts.frame.shelter =
        1 - std::min(static_cast<float>(light_at({eye.x, eye.y, eye.z}) & max_light) / sheltered_below, 1.0F);
    return parts.frame;
}

PackedLight Scene::light_at(BlockPos pos) {
    const ColumnNode* node = parts_->tree.find(column_of(pos));
    return node != nullptr && node->column && in_world(pos) ? parts_->probe.light_at(*node, pos) : full_sky_light;
}

SceneProgress Scene::progress() const {
    const Parts& parts = *parts_;
    const bool horizon = parts.shows_horizon();
    return {.ground = parts.shows_ground(),
            .horizon = horizon,
            .settled = parts.is_at_rest() && horizon && parts.has_every_column()};
}

SceneStats Scene::stats() const {
    SceneStats stats{.late_light = parts_->late_light};
    for (const auto& [key, node] : parts_->tree.nodes()) {
        LevelStats& level = stats.levels[key.level];
        const size_t quads = node.meshes.quads();
        level.columns += node.column ? 1 : 0;
        level.shown_columns += node.shown.empty() ? 0 : 1;
        level.quads += quads;
        stats.mesh_bytes += quads * sizeof(Quad);
    }
    for (const DrawnChunk& chunk : parts_->frame.drawn) {
        ++stats.levels[chunk.key.level].chunks;
        stats.levels[chunk.key.level].hidden_chunks += chunk.hidden ? 1 : 0;
    }
    parts_->scheduler.report(stats);
    return stats;
}

std::vector<ColumnKey> Scene::shown_columns() const {
    std::vector<ColumnKey> keys;
    for (const auto& [key, node] : parts_->tree.nodes()) {
        if (!node.shown.empty()) {
            keys.push_back(key);
        }
    }
    return keys;
}

} // namespace farvox::client
