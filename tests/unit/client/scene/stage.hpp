// A scene whose jobs and clock a test drives by hand, and the renderer's side of its contract.
#pragma once

#include "client/scene/scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace farvox::client {

// Runs jobs only when told to, the most pressing first.
class SteppedExecutor final : public Executor {
public:
    void run(Priority priority, std::function<void()> job) override { jobs_.emplace(priority, std::move(job)); }
    int worker_count() const override { return 1; }

    void work(size_t count) {
        for (; count > 0 && !jobs_.empty(); --count) {
            jobs_.extract(jobs_.begin()).mapped()();
        }
    }

private:
    std::multimap<Priority, std::function<void()>> jobs_;
};

class Stage {
public:
    static constexpr size_t all_jobs = SIZE_MAX;
    static constexpr Duration frame_time = std::chrono::milliseconds(16);

    struct Uploaded {
        ChunkKey key;
        ChunkMesh mesh;
    };

    Stage(MeshTablesPtr tables, const View& view) : scene(std::move(tables), executor, {.edit_budget = {}}) {
        move_to(view);
    }

    SteppedExecutor executor;
    Scene scene;
    Viewpoint viewpoint;
    std::map<MeshId, Uploaded> gpu;
    const SceneFrame* frame = nullptr;

    void move_to(const View& view) {
        viewpoint = {.eye = {view.centre.x + 0.3, view.centre.y + 0.6, view.centre.z + 0.4}, .view = view};
    }

    void apply(const std::vector<ColumnChange>& changes) {
        for (const ColumnChange& change : changes) {
            scene.apply(change);
        }
    }

    // Runs that many jobs, and then one frame.
    void step(size_t jobs = all_jobs) {
        executor.work(jobs);
        now_ += frame_time;
        frame = &scene.update(viewpoint, now_);
        for (const MeshId id : frame->freed) {
            EXPECT_EQ(gpu.erase(id), 1U) << "freed a mesh that was not uploaded";
        }
        for (const MeshUpload& upload : frame->uploads) {
            EXPECT_FALSE(upload.mesh->quads.empty());
            EXPECT_TRUE(gpu.emplace(upload.id, Uploaded{upload.key, *upload.mesh}).second)
                << "reused the id of a live mesh";
        }
        for (const DrawnChunk& chunk : frame->drawn) {
            EXPECT_TRUE(gpu.contains(chunk.id) && gpu[chunk.id].key == chunk.key) << "drew a mesh that is not there";
        }
    }

    // Longer than any wait or fade of the scene's.
    void rest() {
        for (int frames = 0; frames < 250; ++frames) {
            step();
        }
    }

    std::map<ChunkKey, std::vector<Quad>> quads() const {
        std::map<ChunkKey, std::vector<Quad>> by_chunk;
        for (const auto& [id, uploaded] : gpu) {
            EXPECT_TRUE(by_chunk.emplace(uploaded.key, uploaded.mesh.quads).second) << "two meshes of one chunk";
        }
        return by_chunk;
    }

private:
    TimePoint now_;
};

} // namespace farvox::client
