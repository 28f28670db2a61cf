// Meshes a whole view around the spawn on one thread, and counts what the renderer would be given.
#include "client/scene/scene.hpp"
#include "server/terrain/generator.hpp"
#include "tests/bench/benchmarks.hpp"

namespace farvox {

using namespace client;
using namespace server;

namespace {

constexpr int max_frames = 1000;
constexpr double eye_height = 1.6;
constexpr double flying_height = 60;

struct RangeGroup {
    const char* name;
    QuadRange first;
    QuadRange end;
};

constexpr std::array range_groups{
    RangeGroup{"opaque", QuadRange::opaque, QuadRange::cutout},
    RangeGroup{"cutout", QuadRange::cutout, QuadRange::inner_cutout},
    RangeGroup{"inner_cutout", QuadRange::inner_cutout, QuadRange::skirt},
    RangeGroup{"skirt", QuadRange::skirt, QuadRange::models},
    RangeGroup{"model", QuadRange::models, QuadRange::plants},
    RangeGroup{"plant", QuadRange::plants, QuadRange::translucent},
    RangeGroup{"translucent", QuadRange::translucent, QuadRange::translucent + 1},
};

void load_view(const Generator& generator, const View& view, Scene& scene) {
    for (int level = 0; level <= view.settings.top_level(); ++level) {
        for (const ColumnKey key : view.columns(level)) {
            Column column = generator.column(key);
            view.for_each_buried(key, column.floor, [&](int32_t y) { column.put(y, generator.chunk(key.chunk(y))); });
            scene.apply({key, share(std::move(column))});
        }
    }
}

class SceneRun {
public:
    SceneRun(const Generator& generator, const ViewSettings& settings)
        : executor_(make_inline_executor()),
          scene_(std::make_shared<const MeshTables>(generator.registry(), generator.biomes()), *executor_) {
        const BlockPos spawn = generator.spawn();
        viewpoint_ = {.eye = {spawn.x + 0.5, spawn.y + eye_height, spawn.z + 0.5}, .view = {spawn, settings}};
        load_view(generator, viewpoint_.view, scene_);
    }

    Result<> mesh_everything(Report& report) {
        const Duration start = thread_cpu_time();
        for (int frame = 0; !scene_.progress().settled; ++frame) {
            if (frame == max_frames) {
                return fail("the scene did not settle in {} frames", max_frames);
            }
            update();
        }
        report.add("light_and_mesh_cpu_s", to_seconds(thread_cpu_time() - start));

        const SceneStats stats = scene_.stats();
        std::vector<double> columns;
        std::vector<double> quads;
        for (int level = 0; level <= viewpoint_.view.settings.top_level(); ++level) {
            columns.push_back(static_cast<double>(stats.levels[level].columns));
            quads.push_back(static_cast<double>(stats.levels[level].quads));
        }
        report.add("columns_by_level", columns);
        report.add("columns_meshed", static_cast<double>(stats.columns_meshed));
        report.add("quads_by_level", quads);
        report.add("mesh_bytes", static_cast<double>(stats.mesh_bytes));
        return {};
    }

    void count_ranges(Report& report) {
        const SceneFrame& frame = update();
        for (const RangeGroup& group : range_groups) {
            double quads = 0;
            for (const DrawnChunk& chunk : frame.drawn) {
                quads += layouts_[chunk.id].first(group.end) - layouts_[chunk.id].first(group.first);
            }
            report.add(fmt::format("{}_quads", group.name), quads);
        }
    }

    // The eye moves a little between frames, or the list would not be made again.
    void look_from(const char* name, double height, Report& report) {
        viewpoint_.eye.y += height;
        double step = 0.01;
        const auto next_frame = [&] {
            viewpoint_.eye.x += step = -step;
            update();
        };
        report.add(fmt::format("update_ms_{}", name), cpu_seconds(next_frame) * 1e3);

        std::array<double, 2> quads{}; // seen, hidden
        for (const DrawnChunk& chunk : update().drawn) {
            quads[chunk.hidden ? 1 : 0] += layouts_[chunk.id].total();
        }
        report.add(fmt::format("hidden_share_{}", name), quads[1] / (quads[0] + quads[1]));
        viewpoint_.eye.y -= height;
    }

private:
    const SceneFrame& update() {
        now_ += std::chrono::milliseconds(16);
        const SceneFrame& frame = scene_.update(viewpoint_, now_);
        for (const MeshUpload& upload : frame.uploads) {
            layouts_.resize(std::max<size_t>(layouts_.size(), upload.id + 1));
            layouts_[upload.id] = upload.mesh->layout;
        }
        return frame;
    }

    std::unique_ptr<Executor> executor_;
    Scene scene_;
    Viewpoint viewpoint_;
    TimePoint now_;
    std::vector<MeshLayout> layouts_; // by MeshId
};

} // namespace

Result<Report> bench_scene(const BenchOptions& options) {
    const Result<GeneratorPtr> generator = load_generator(options.seed);
    FARVOX_TRY(generator);

    Report report;
    SceneRun run(**generator, options.view);
    FARVOX_TRY(run.mesh_everything(report));
    run.count_ranges(report);
    run.look_from("standing", 0, report);
    run.look_from("flying", flying_height, report);
    run.look_from("underground", -flying_height, report);
    return report;
}

} // namespace farvox
