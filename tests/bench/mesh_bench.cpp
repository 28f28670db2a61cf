// Times our mesher, from stored rows to quads with ambient occlusion, beside the two baselines.
#include "client/mesh/mesher.hpp"
#include "tests/bench/baseline_meshers.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/mesh_scenes.hpp"

namespace farvox {
namespace {

constexpr int rounds = 5;

// Stands for a set of one-block faces, however they are merged and ordered.
struct FaceSum {
    uint64_t faces = 0;
    uint64_t hash = 0;

    void add(BlockPos cell, Face face, StateId state) {
        const uint64_t mixed = KeyHash()(ChunkKey{state * face_count + static_cast<int>(face), cell.x, cell.y, cell.z});
        hash += mixed * mixed;
        ++faces;
    }

    bool operator==(const FaceSum&) const = default;
};

// One chunk as the baselines take it.
struct BaselineInput {
    FlatChunk flat;
    std::vector<StateId> states; // by byte

    BaselineInput(const Neighbourhood& around, const CellKinds& kinds) {
        using Sorted = std::pair<CellKind, StateId>;
        std::vector<Sorted> cells;
        std::vector<Sorted> present{{CellKind::empty, air}};
        for (int index = 0; index < padded_volume; ++index) {
            const BlockPos pos{index % padded_size - 1, index / padded_area - 1, index / padded_size % padded_size - 1};
            const ChunkKey place = chunk_of(pos);
            const StateId state = around.chunk(place.x, place.y, place.z)->at(local_of(pos));
            cells.emplace_back(kinds[state], state);
            if (std::ranges::find(present, cells.back()) == present.end()) {
                present.push_back(cells.back());
            }
        }

        FARVOX_ASSERT(present.size() <= UINT8_MAX);
        std::ranges::sort(present);
        const auto byte_of = [&](Sorted cell) {
            return static_cast<uint8_t>(std::ranges::lower_bound(present, cell) - present.begin());
        };

        std::ranges::transform(cells, flat.blocks.begin(), byte_of);
        std::ranges::transform(present, std::back_inserter(states), &Sorted::second);
        flat.first_cube = byte_of({CellKind::translucent, air});
        flat.first_cutout = byte_of({CellKind::cutout, air});
        flat.first_opaque = byte_of({CellKind::opaque, air});
    }

    FaceSum sum(std::span<const BaselineFace> faces) const {
        FaceSum sum;
        for (const BaselineFace& face : faces) {
            for (int n = 0; n < face.length; ++n) {
                sum.add({face.x + n, face.y, face.z}, face.face, states[face.block]);
            }
        }
        return sum;
    }
};

FaceSum sum_of_cube_faces(const ChunkMesh& mesh) {
    FaceSum sum;
    for (const Quad& quad : mesh.quads) {
        for (int n = 0; !quad.is_model() && n < quad.width() * quad.height(); ++n) {
            const int axis = axis_of(quad.face());
            const Offset cell = Offset{quad.coordinate(0), quad.coordinate(1), quad.coordinate(2)} +
                                Offset::along(u_axis_of[axis], n % quad.width()) +
                                Offset::along(v_axis_of[axis], n / quad.width());
            sum.add({cell.x, cell.y, cell.z}, quad.face(), quad.state());
        }
    }
    return sum;
}

class Contest {
public:
    // The run mesher knows only air and opaque blocks.
    Contest(const MeshTablesPtr& tables, const MeshScene& scene, bool with_runs)
        : tables_(*tables), scene_(scene), mesher_(std::make_unique<Mesher>(tables)), faces_(max_baseline_faces) {
        for (const auto& [around, y] : scene.chunks) {
            inputs_.emplace_back(Neighbourhood(around, y, tables_), tables_.kinds(0));
            if (with_runs) {
                runs_.emplace_back(inputs_.back().flat);
            }
        }
    }

    // Gives how many times faster ours is than the per-block mesher.
    Result<double> run(Report& report) {
        FARVOX_TRY(check(report));

        std::vector<double> ours;
        std::vector<double> lit;
        std::vector<double> per_block;
        std::vector<double> by_runs;
        for (int round = 0; round < rounds; ++round) {
            ours.push_back(time([&](size_t n) { mesh(n, false); }));
            per_block.push_back(time([&](size_t n) { mesh_per_block(inputs_[n].flat, faces_.data()); }));
            lit.push_back(time([&](size_t n) { mesh(n, true); }));
            if (!runs_.empty()) {
                by_runs.push_back(time([&](size_t n) { mesh_runs(runs_[n], faces_.data()); }));
            }
        }

        add(report, "ns_per_block", median(ours));
        add(report, "lit_ns_per_block", median(lit));
        add(report, "per_block_ns_per_block", median(per_block));
        if (!runs_.empty()) {
            add(report, "runs_ns_per_block", median(by_runs));
            report.add("speedup_over_runs_" + scene_.name, median(by_runs) / median(ours));
        }
        report.add("speedup_" + scene_.name, median(per_block) / median(ours));
        return median(per_block) / median(ours);
    }

private:
    void add(Report& report, const char* key, double value) const { report.add(scene_.name + "_" + key, value); }

    void mesh(size_t n, bool lit) {
        const auto& [around, y] = scene_.chunks[n];
        mesher_->mesh(Neighbourhood(around, y, tables_), {.lit = lit}, mesh_);
    }

    // In nanoseconds for each block.
    template <typename MeshOne>
    double time(MeshOne mesh_one) {
        const double seconds = cpu_seconds([&] {
            for (size_t n = 0; n < inputs_.size(); ++n) {
                mesh_one(n);
            }
        });
        return seconds * 1e9 / static_cast<double>(inputs_.size() * chunk_volume);
    }

    Result<> check(Report& report) {
        size_t quads = 0;
        size_t faces = 0;
        for (size_t n = 0; n < inputs_.size(); ++n) {
            const BaselineInput& input = inputs_[n];
            const FaceSum expected = input.sum({faces_.data(), mesh_per_block(input.flat, faces_.data())});
            if (!runs_.empty() && input.sum({faces_.data(), mesh_runs(runs_[n], faces_.data())}) != expected) {
                return fail("the run mesher and the per-block mesher differ on chunk {} of {}", n, scene_.name);
            }
            for (const bool lit : {true, false}) {
                mesh(n, lit);
                if (sum_of_cube_faces(mesh_) != expected) {
                    return fail("our mesher and the per-block mesher differ on chunk {} of {}", n, scene_.name);
                }
            }
            quads += mesh_.quads.size();
            faces += expected.faces;
        }
        add(report, "quads", static_cast<double>(quads));
        add(report, "per_block_faces", static_cast<double>(faces));
        return {};
    }

    const MeshTables& tables_;
    const MeshScene& scene_;
    std::unique_ptr<Mesher> mesher_;
    ChunkMesh mesh_;
    std::vector<BaselineInput> inputs_;
    std::vector<RunChunk> runs_;
    std::vector<BaselineFace> faces_;
};

} // namespace

Result<Report> bench_mesh(const BenchOptions& options) {
    const Result<GeneratorPtr> generator = load_generator(options.seed);
    FARVOX_TRY(generator);
    const auto tables = std::make_shared<const MeshTables>((*generator)->registry(), (*generator)->biomes());

    Report report;
    double product = 1;
    const std::vector<MeshScene> scenes = five_scenes(tables->registry());
    for (const MeshScene& scene : scenes) {
        const Result<double> speedup = Contest(tables, scene, true).run(report);
        FARVOX_TRY(speedup);
        product *= *speedup;
    }
    FARVOX_TRY(Contest(tables, terrain_scene(**generator), false).run(report));
    FARVOX_TRY(Contest(tables, town_scene(tables->registry()), false).run(report));
    FARVOX_TRY(Contest(tables, checkerboard_scene(tables->registry()), true).run(report));

    report.add("speedup", std::pow(product, 1.0 / static_cast<double>(scenes.size())));
    return report;
}

} // namespace farvox
