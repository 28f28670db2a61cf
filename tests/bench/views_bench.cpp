// Joins a new world at one view distance after another, to show how each cost grows with the distance.
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/headless_player.hpp"

#include <map>

namespace farvox {
namespace {

constexpr std::array view_distances{256, 819, 2560, 8192, 32768};

// By the name of the figure, in the order of the distances.
using ViewCosts = std::map<std::string, std::vector<double>>;

// Every level that no finer one covers is shown, each has faces, and the client holds just the columns that the view
// wants.
Result<> check_view(const View& view, const SceneStats& stats) {
    for (int level = 0; level < level_count; ++level) {
        const LevelStats& held = stats.levels[level];
        const size_t wanted = level <= view.settings.top_level() ? view.columns(level).size() : 0;
        const bool is_needed = level == 0 || view.settings.reach(level - 1) < view.settings.distance;
        if (held.columns != wanted || (wanted > 0 && is_needed && (held.shown_columns == 0 || held.quads == 0))) {
            return fail("at view {}, level {} has {} of its {} columns, and {} quads", view.settings.distance, level,
                        held.columns, wanted, held.quads);
        }
    }
    return {};
}

Result<> join_with_view(uint64_t seed, const ViewSettings& view, ViewCosts& costs) {
    const Result<std::unique_ptr<BenchServer>> server = BenchServer::start(seed);
    FARVOX_TRY(server);
    const Duration cpu_before = process_cpu_time();
    const TimePoint start = clock_now();

    Result<std::unique_ptr<HeadlessPlayer>> connected = HeadlessPlayer::connect(**server, view);
    FARVOX_TRY(connected);
    HeadlessPlayer& player = **connected;
    FARVOX_TRY(player.play_until("the whole view", [&] { return player.sees_everything(); }));
    costs["complete_s"].push_back(to_seconds(clock_now() - start));
    costs["client_cpu_s"].push_back(to_seconds(process_cpu_time() - cpu_before));

    const SceneStats stats = player.scene().stats();
    const View granted = player.client()->view();
    FARVOX_TRY(check_view(granted, stats));
    const Result<size_t> server_bytes = (*server)->resident_bytes();
    FARVOX_TRY(server_bytes);
    release_free_memory(); // as the game does once a view has loaded

    const RelayTotals traffic = (*server)->relay().totals();
    costs["levels"].push_back(granted.settings.top_level() + 1);
    costs["columns"].push_back(static_cast<double>(player.client()->world().columns().size()));
    costs["quads"].push_back(static_cast<double>(stats.mesh_bytes) / sizeof(Quad));
    costs["traffic_mb"].push_back(static_cast<double>(traffic.bytes_to_clients + traffic.bytes_to_server) / 1e6);
    costs["client_mb"].push_back(static_cast<double>(resident_bytes()) / 1e6);
    costs["server_mb"].push_back(static_cast<double>(*server_bytes) / 1e6);
    return {};
}

} // namespace

Result<Report> bench_views(const BenchOptions& options) {
    ViewCosts costs;
    for (const int distance : view_distances) {
        ViewSettings view = options.view;
        view.distance = distance;
        FARVOX_TRY(join_with_view(options.seed, view.clamped(limits::max_view_blocks), costs));
    }

    Report report;
    report.add("views", std::vector<double>(view_distances.begin(), view_distances.end()));
    for (const auto& [name, series] : costs) {
        report.add(name, series);
    }

    // From 2,560 to 32,768 the area grows 164 times. A cost that follows the logarithm grows as the levels do.
    double worst = 0;
    const auto growth_of = [](const std::vector<double>& series) { return series.back() / series[series.size() - 3]; };
    for (const char* name : {"columns", "quads", "traffic_mb", "client_cpu_s", "client_mb", "server_mb"}) {
        worst = std::max(worst, growth_of(costs[name]));
    }
    report.add("levels_growth", growth_of(costs["levels"]));
    report.add("worst_growth", worst);
    return report;
}

} // namespace farvox
