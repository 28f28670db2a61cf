// Everything between the client's copy of the world and the renderer: what to mesh, at which level, and what to draw.
#pragma once

#include "client/mesh/mesh_tables.hpp"
#include "client/scene/frame.hpp"
#include "common/base/clock.hpp"
#include "common/jobs/executor.hpp"
#include "common/voxel/column.hpp"
#include "common/voxel/view.hpp"

namespace farvox::client {

struct SceneSettings {
    // How long a change of level takes. Zero switches at once.
    Duration fade = std::chrono::milliseconds(400);

    // An update meshes the columns that the player's own edit touches, so that it shows in the frame of the click. It
    // goes on to those that only the edit's light reaches until this long has passed, and leaves the rest to jobs.
    Duration edit_budget = std::chrono::milliseconds(3);

    // Whether to work out DrawnChunk::hidden.
    bool find_hidden = true;
};

struct Viewpoint {
    glm::dvec3 eye{};
    glm::vec3 forward{0, 0, -1}; // what lies ahead is meshed first
    View view;                   // as the server granted it: tells which columns are still to come
};

struct SceneProgress {
    bool ground = false;  // the columns around the player are shown at level 0
    bool horizon = false; // the whole view is shown at some level, with no holes

    // Every column of the view is loaded, nothing is left to mesh and nothing fades. Whether buried chunks are still to
    // come only the client knows.
    bool settled = false;
};

struct LevelStats {
    size_t columns = 0; // loaded
    size_t shown_columns = 0;
    size_t chunks = 0; // in the list to draw
    size_t hidden_chunks = 0;
    size_t quads = 0; // uploaded
};

struct SceneStats {
    std::array<LevelStats, level_count> levels{};

    // Columns, by how far their meshing has come.
    size_t waiting = 0;
    size_t meshing = 0;
    size_t awaiting_upload = 0;

    size_t mesh_bytes = 0;       // of all uploaded quads
    uint64_t columns_meshed = 0; // since the start, in whole or in part
    uint64_t late_light = 0;     // of those, how many an own edit left to a job
};

// Workers for a scene. They leave one core to the frame's thread, which would otherwise wait for those that it wakes.
std::unique_ptr<Executor> make_mesh_workers();

// For one thread. Only the light and mesh jobs run elsewhere, on snapshots.
class Scene {
public:
    // `executor` must outlive the scene.
    Scene(MeshTablesPtr tables, Executor& executor, SceneSettings settings = {});
    ~Scene();

    const MeshTables& tables() const;
    void set_settings(const SceneSettings& settings);

    // As GraphicsSettings::far_relief. It starts on, and a change has all far levels meshed again.
    void set_far_relief(bool on);

    void apply(const ColumnChange& change);

    // Once a frame, after that frame's changes. The result is valid until the next update.
    const SceneFrame& update(const Viewpoint& viewpoint, TimePoint now);

    // For figures, signs and the held block. Where many far-apart blocks are asked for in one frame, some answers are
    // estimates from the sky height.
    PackedLight light_at(BlockPos pos);

    // These three are as of the last update.
    SceneProgress progress() const;
    SceneStats stats() const;
    std::vector<ColumnKey> shown_columns() const;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace farvox::client
