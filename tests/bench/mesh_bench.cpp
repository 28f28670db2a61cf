// Times our mesher, from stored rows to quads with ambient occlusion, beside the two baselines.
#include "client/mesh/mesher.hpp"
#include "tests/bench/baseline_meshers.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/copy_speed.hpp"
#include "tests/bench/instruction_sets.hpp"
#include "tests/bench/mesh_scenes.hpp"

namespace farvox {

using namespace client;

namespace {

// The contenders take many short turns, and a ratio is the median of the rounds' ratios. Whatever else slows the
// machine then slows both sides of a ratio alike.
constexpr int mesh_rounds = 21;
constexpr Duration least_turn = std::chrono::milliseconds(5);

// What plain vertex formats take for one quad.
constexpr std::array plain_quad_bytes{144, 99};

double median_ratio(std::vector<double> times, const std::vector<double>& other_times) {
    std::ranges::transform(times, other_times, times.begin(), std::divides());
    return median(std::move(times));
}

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
        flat.order.first_cube = byte_of({CellKind::translucent, air});
        flat.order.first_cutout = byte_of({CellKind::cutout, air});
        flat.order.first_opaque = byte_of({CellKind::opaque, air});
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
    Contest(const MeshTablesPtr& tables, const MeshScene& scene)
        : tables_(*tables), scene_(scene), mesher_(std::make_unique<Mesher>(tables)), faces_(max_baseline_faces) {
        for (const auto& [around, y] : scene.chunks) {
            inputs_.emplace_back(Neighbourhood(around, y, tables_), tables_.kinds(0));
            runs_.emplace_back(inputs_.back().flat);
        }
    }

    // Gives how many times faster ours is than the per-block mesher.
    Result<double> run(Report& report) {
        FARVOX_TRY(check());
        add(report, "quads", counts_.quads);
        add(report, "lit_quads", counts_.lit_quads);
        add(report, "per_block_faces", counts_.faces);
        add(report, "runs_quads", counts_.runs_quads);

        std::vector<double> ours;
        std::vector<double> lit;
        std::vector<double> per_block;
        std::vector<double> by_runs;
        for (int round = 0; round < mesh_rounds; ++round) {
            per_block.push_back(time([&](size_t n) { mesh_per_block(inputs_[n].flat, faces_.data()); }));
            ours.push_back(time([&](size_t n) { mesh(n, false); }));
            by_runs.push_back(time([&](size_t n) { mesh_runs(runs_[n], faces_.data()); }));
            lit.push_back(time([&](size_t n) { mesh(n, true); }));
        }

        add(report, "ns_per_block", median(ours));
        add(report, "lit_ns_per_block", median(lit));
        add(report, "per_block_ns_per_block", median(per_block));
        add(report, "runs_ns_per_block", median(by_runs));
        report.add("speedup_over_runs_" + scene_.name, median_ratio(by_runs, ours));
        report.add("speedup_" + scene_.name, median_ratio(per_block, ours));
        return median_ratio(per_block, ours);
    }

    // Ours with each instruction set that the processor has.
    Result<> compare_instruction_sets(Report& report) {
        struct Entry {
            InstructionSet set;
            std::vector<double> unlit;
            std::vector<double> lit;
        };
        std::vector<Entry> entries;
        for (const InstructionSet& set : instruction_sets) {
            if ((hwy::SupportedTargets() & set.targets) != 0) {
                entries.push_back({set});
            }
        }

        Result<> outcome;
        for (int round = 0; round < mesh_rounds / 4 && outcome; ++round) {
            for (Entry& entry : entries) {
                hwy::SetSupportedTargetsForTest(entry.set.targets);
                outcome = outcome && round == 0 ? check() : outcome;
                entry.unlit.push_back(time([&](size_t n) { mesh(n, false); }));
                entry.lit.push_back(time([&](size_t n) { mesh(n, true); }));
            }
        }
        hwy::SetSupportedTargetsForTest(0);

        for (const Entry& entry : entries) {
            add(report, fmt::format("{}_ns_per_block", entry.set.name), median(entry.unlit));
            add(report, fmt::format("{}_lit_ns_per_block", entry.set.name), median(entry.lit));
        }
        return outcome;
    }

    // Meshing cannot be quicker than copying the rows and the quads, nor light than copying the field that it fills.
    void add_limits(Report& report) const {
        double bytes = counts_.quads * sizeof(Quad);
        for (const auto& [around, y] : scene_.chunks) {
            bytes += static_cast<double>(around.centre().find(y)->memory_bytes());
        }
        const double bytes_per_ns = copied_bytes_per_second() / 1e9;
        report.add("copy_gb_per_s", bytes_per_ns);
        add(report, "limit_ns_per_block", bytes / block_count() / bytes_per_ns);
        add(report, "light_limit_ns_per_block", double{sizeof(LightField)} / chunk_volume / bytes_per_ns);
    }

private:
    struct Counts {
        double quads = 0;
        double lit_quads = 0;
        double faces = 0;
        double runs_quads = 0;
    };

    double block_count() const { return static_cast<double>(inputs_.size()) * chunk_volume; }

    void add(Report& report, const std::string& key, double value) const { report.add(scene_.name + "_" + key, value); }

    void mesh(size_t n, bool lit) {
        const auto& [around, y] = scene_.chunks[n];
        mesher_->mesh(Neighbourhood(around, y, tables_), {.lit = lit}, mesh_);
    }

    // In nanoseconds for each block.
    template <typename MeshOne>
    double time(MeshOne mesh_one) {
        const auto mesh_all = [&] {
            for (size_t n = 0; n < inputs_.size(); ++n) {
                mesh_one(n);
            }
        };
        return cpu_seconds(mesh_all, least_turn) * 1e9 / block_count();
    }

    // Also counts what each makes.
    Result<> check() {
        counts_ = {};
        for (size_t n = 0; n < inputs_.size(); ++n) {
            const BaselineInput& input = inputs_[n];
            const FaceSum expected = input.sum({faces_.data(), mesh_per_block(input.flat, faces_.data())});
            counts_.faces += static_cast<double>(expected.faces);

            const std::span by_runs(faces_.data(), mesh_runs(runs_[n], faces_.data()));
            counts_.runs_quads += static_cast<double>(by_runs.size());
            if (input.sum(by_runs) != expected) {
                return fail("the run mesher and the per-block mesher differ on chunk {} of {}", n, scene_.name);
            }

            for (const bool lit : {true, false}) {
                mesh(n, lit);
                (lit ? counts_.lit_quads : counts_.quads) += static_cast<double>(mesh_.quads.size());
                if (sum_of_cube_faces(mesh_) != expected) {
                    return fail("our mesher and the per-block mesher differ on chunk {} of {}", n, scene_.name);
                }
            }
        }
        return {};
    }

    const MeshTables& tables_;
    const MeshScene& scene_;
    std::unique_ptr<Mesher> mesher_;
    ChunkMesh mesh_;
    std::vector<BaselineInput> inputs_;
    std::vector<RunChunk> runs_;
    std::vector<BaselineFace> faces_;
    Counts counts_;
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
        const Result<double> speedup = Contest(tables, scene).run(report);
        FARVOX_TRY(speedup);
        product *= *speedup;
    }
    report.add("speedup", std::pow(product, 1.0 / static_cast<double>(scenes.size())));
    FARVOX_TRY(Contest(tables, town_scene(tables->registry())).run(report));
    FARVOX_TRY(Contest(tables, checkerboard_scene(tables->registry())).run(report));

    const MeshScene terrain = terrain_scene(**generator);
    Contest on_terrain(tables, terrain);
    FARVOX_TRY(on_terrain.run(report));
    FARVOX_TRY(on_terrain.compare_instruction_sets(report));
    on_terrain.add_limits(report);

    // The GPU is given quads as they are.
    report.add("bytes_per_quad", sizeof(Quad));
    for (const int bytes : plain_quad_bytes) {
        report.add(fmt::format("bytes_per_quad_share_of_{}", bytes), double{sizeof(Quad)} / bytes);
    }
    return report;
}

} // namespace farvox
