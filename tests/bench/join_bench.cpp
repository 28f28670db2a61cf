// Joins a new world over an ordinary link and meshes the whole view, and then does it again with a warm cache.
#include "server/world/world_folder.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/headless_player.hpp"

namespace farvox {

using namespace server;

namespace {

// Both ways, acknowledgements and resends included.
double traffic(const BenchServer& server) {
    const RelayTotals totals = server.relay().totals();
    return static_cast<double>(totals.bytes_to_clients + totals.bytes_to_server);
}

Result<> check_world(const std::vector<ColumnPtr>& columns, const Generator& generator) {
    for (const ColumnPtr& column : columns) {
        const Column expected = generator.column(column->key);
        const auto arrived = [&](const PlacedChunk& placed) {
            const ChunkPtr chunk = column->find(placed.y);
            return chunk && *chunk == *placed.chunk;
        };
        if (*column->record != *expected.record || !std::ranges::all_of(expected.chunks, arrived)) {
            return fail("column {}, {} of level {} is not what the generator makes", column->key.x, column->key.z,
                        column->key.level);
        }
    }
    return {};
}

// `prefix` starts the keys of its figures.
Result<> join(const BenchServer& server, const BenchOptions& options, const std::string& prefix, Report& report) {
    const double traffic_before = traffic(server);
    const Duration cpu_before = process_cpu_time();
    const TimePoint start = clock_now();
    const auto add_time = [&](const char* key) { report.add(prefix + key, to_seconds(clock_now() - start)); };

    Result<std::unique_ptr<HeadlessPlayer>> connected = HeadlessPlayer::connect(server, options.view);
    FARVOX_TRY(connected);
    HeadlessPlayer& player = **connected;

    FARVOX_TRY(player.play_until("the ground", [&] { return player.sees_ground(); }));
    add_time("ground_s");
    FARVOX_TRY(player.play_until("the horizon", [&] { return player.sees_horizon(); }));
    add_time("horizon_s");
    FARVOX_TRY(player.play_until("the whole view", [&] { return player.sees_everything(); }));
    add_time("complete_s");
    report.add(prefix + "bytes", traffic(server) - traffic_before);
    report.add(prefix + "client_cpu_s", to_seconds(process_cpu_time() - cpu_before));

    const std::vector<ColumnPtr> columns = player.client()->world().columns();
    const SceneStats stats = player.scene().stats();
    report.add(prefix + "columns", static_cast<double>(columns.size()));
    report.add(prefix + "columns_meshed", static_cast<double>(stats.columns_meshed));
    report.add(prefix + "mesh_bytes", static_cast<double>(stats.mesh_bytes));

    if (!options.input.empty()) {
        const std::unique_ptr<WorldFolder> world = FARVOX_TRY(WorldFolder::open(options.input, std::nullopt));
        return check_world(columns, *world->generator);
    }
    const Result<GeneratorPtr> generator = load_generator(options.seed);
    FARVOX_TRY(generator);
    return check_world(columns, **generator);
}

} // namespace

Result<Report> bench_join(const BenchOptions& options) {
    const auto copy_world = [&](const Path& folder) -> Result<> {
        std::error_code error;
        if (!options.input.empty() && std::filesystem::create_directory(folder, error)) {
            std::filesystem::copy(Path(options.input) / "world.db", folder, error);
        }
        return error ? fail("cannot copy the world in {}: {}", options.input, error.message()) : Result<>();
    };
    const Result<std::unique_ptr<BenchServer>> server = BenchServer::start(options.seed, {}, copy_world);
    FARVOX_TRY(server);

    Report report;
    FARVOX_TRY(join(**server, options, "", report));
    FARVOX_TRY(join(**server, options, "rejoin_", report));
    report.add("largest_datagram", static_cast<double>((*server)->relay().totals().largest_datagram));
    return report;
}

} // namespace farvox
