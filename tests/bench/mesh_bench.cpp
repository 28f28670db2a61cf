// Times our mesher, from stored rows to quads with ambient occlusion, beside the two baselines.
#include "client/mesh/light_field.hpp"
#include "client/mesh/mesher.hpp"
#include "tests/bench/baseline_meshers.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/copy_speed.hpp"
#include "tests/bench/instruction_sets.hpp"
#include "tests/bench/json_output.hpp"
#include "tests/bench/mesh_scenes.hpp"

#include <filesystem>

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
            const StateId stored = around.chunk(place.x, place.y, place.z)->at(local_of(pos));
            const StateId state = kinds[stored] <= CellKind::model ? air : stored; // they draw no models
            cells.emplace_back(kinds[state], state);
            if (std::ranges::find(present, cells.back()) == present.end()) {
                present.push_back(cells.back());
            }
        }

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

    bool fits_bytes() const { return states.size() <= UINT8_MAX; }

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

FaceSum sum_of_cube_faces(const MeshView& mesh) {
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
        : tables_(tables), scene_(scene), mesher_(tables), faces_(max_baseline_faces) {
        for (const auto& [around, y] : scene.chunks) {
            inputs_.emplace_back(Neighbourhood(around, y, *tables_), tables_->kinds(0));
            runs_.emplace_back(inputs_.back().flat);
        }
    }

    // Gives how many times faster ours is than the per-block mesher.
    Result<double> run(Report& report) {
        FARVOX_TRY(check());
        add(report, "chunks", static_cast<double>(inputs_.size()));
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
        light_ns_ = median(lit) - median(ours);
        add(report, "light_ns_per_block", light_ns_);
        add(report, "per_block_ns_per_block", median(per_block));
        add(report, "runs_ns_per_block", median(by_runs));
        report.add("speedup_over_runs_" + scene_.name, median_ratio(by_runs, ours));
        report.add("speedup_" + scene_.name, median_ratio(per_block, ours));
        return median_ratio(per_block, ours);
    }

    // After run(): the cost of light, as a share of its mean in some runs of another build.
    Result<> compare_light(std::span<const nlohmann::json> others, Report& report) const {
        double sum = 0;
        for (const nlohmann::json& other : others) {
            const auto figure = [&](const char* key) { return other.value(scene_.name + "_" + key, 0.0); };
            if (figure("per_block_faces") != counts_.faces) {
                return fail("the other build's {} is not the same scene", scene_.name);
            }
            sum += figure("lit_ns_per_block") - figure("ns_per_block");
        }
        add(report, "light_before_ns_per_block", sum / static_cast<double>(others.size()));
        report.add("light_share_" + scene_.name, light_ns_ * static_cast<double>(others.size()) / sum);
        return {};
    }

    // Ours with each instruction set that the processor has.
    Result<> compare_instruction_sets(Report& report) {
        struct Entry {
            InstructionSet set;
            std::vector<double> unlit;
            std::vector<double> lit;
        };
        std::vector<InstructionSet> sets(instruction_sets.begin(), instruction_sets.end());
        sets.push_back({"avx512_vbmi", HWY_AVX3_DL});
        std::vector<Entry> entries;
        for (const InstructionSet& set : sets) {
            if ((hwy::SupportedTargets() & set.targets) != 0) {
                entries.push_back({set});
            }
        }

        Result<> outcome;
        for (int round = 0; round < mesh_rounds / 4 && outcome; ++round) {
            for (Entry& entry : entries) {
                hwy::SetSupportedTargetsForTest(entry.set.targets);
                mesher_ = Mesher(tables_);
                outcome = outcome && round == 0 ? check() : outcome;
                time([&](size_t n) { mesh(n, true); }); // its scratch space is new
                entry.unlit.push_back(time([&](size_t n) { mesh(n, false); }));
                entry.lit.push_back(time([&](size_t n) { mesh(n, true); }));
            }
        }
        hwy::SetSupportedTargetsForTest(0);
        mesher_ = Mesher(tables_);

        for (const Entry& entry : entries) {
            add(report, fmt::format("{}_ns_per_block", entry.set.name), median(entry.unlit));
            add(report, fmt::format("{}_light_ns_per_block", entry.set.name), median(entry.lit) - median(entry.unlit));
        }
        return outcome;
    }

    // Meshing cannot be quicker than copying the rows and the quads, nor light than copying the field that it fills.
    void add_limits(Report& report, double bytes_per_ns) const {
        double bytes = counts_.quads * sizeof(Quad);
        for (const auto& [around, y] : scene_.chunks) {
            bytes += static_cast<double>(around.centre().find(y)->memory_bytes());
        }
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
        mesh_ = mesher_.mesh(Neighbourhood(around, y, *tables_), {.lit = lit});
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
            if (!input.fits_bytes()) {
                return fail("chunk {} of {} has more kinds of cube than the baselines can number", n, scene_.name);
            }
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

    MeshTablesPtr tables_;
    const MeshScene& scene_;
    Mesher mesher_;
    MeshView mesh_;
    std::vector<BaselineInput> inputs_;
    std::vector<RunChunk> runs_;
    std::vector<BaselineFace> faces_;
    Counts counts_;
    double light_ns_ = 0;
};

Result<nlohmann::json> run_other_build(const BenchOptions& options) {
    if (options.before.find('\'') != std::string::npos) {
        return fail("the path after --before may not have an apostrophe");
    }
    return json_output_of(
        fmt::format("'{}' mesh --json --seed {}", std::filesystem::absolute(options.before).string(), options.seed));
}

// Real terrain and the town, on each instruction set, and between two runs of another build if there is one.
Result<> run_main_scenes(const Generator& generator, const MeshTablesPtr& tables, const BenchOptions& options,
                         Report& report) {
    const std::array scenes{terrain_scene(generator), town_scene(tables->registry())};
    std::array contests{Contest(tables, scenes[0]), Contest(tables, scenes[1])};
    std::vector<nlohmann::json> others;
    if (!options.before.empty()) {
        others.push_back(FARVOX_TRY(run_other_build(options)));
    }
    for (Contest& contest : contests) {
        FARVOX_TRY(contest.run(report));
    }
    if (!options.before.empty()) {
        others.push_back(FARVOX_TRY(run_other_build(options)));
    }

    const double copy_speed = copied_bytes_per_second() / 1e9;
    report.add("copy_gb_per_s", copy_speed);
    for (Contest& contest : contests) {
        FARVOX_TRY(others.empty() ? Result<>() : contest.compare_light(others, report));
        FARVOX_TRY(contest.compare_instruction_sets(report));
        contest.add_limits(report, copy_speed);
    }
    return {};
}

} // namespace

Result<Report> bench_mesh(const BenchOptions& options) {
    const Result<GeneratorPtr> generator = load_generator(options.seed);
    FARVOX_TRY(generator);
    const auto tables = std::make_shared<const MeshTables>((*generator)->registry(), (*generator)->biomes());

    Report report;
    if (!options.builds.empty()) {
        const MeshScene builds = FARVOX_TRY(builds_scene(options.builds, tables->registry()));
        FARVOX_TRY(Contest(tables, builds).run(report));
    }
    FARVOX_TRY(run_main_scenes(**generator, tables, options, report));

    double product = 1;
    const std::vector<MeshScene> scenes = five_scenes(tables->registry());
    for (const MeshScene& scene : scenes) {
        const Result<double> speedup = Contest(tables, scene).run(report);
        FARVOX_TRY(speedup);
        product *= *speedup;
    }
    report.add("speedup", std::pow(product, 1.0 / static_cast<double>(scenes.size())));
    FARVOX_TRY(Contest(tables, checkerboard_scene(tables->registry())).run(report));

    // The GPU is given quads as they are.
    report.add("bytes_per_quad", sizeof(Quad));
    for (const int bytes : plain_quad_bytes) {
        report.add(fmt::format("bytes_per_quad_share_of_{}", bytes), double{sizeof(Quad)} / bytes);
    }
    return report;
}

} // namespace farvox
