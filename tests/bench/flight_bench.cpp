// Flies in a straight line over new terrain, and samples both sides' memory and the main thread's work on the way.
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/headless_player.hpp"

#include <numeric>

namespace farvox {
namespace {

constexpr int sample_count = 20;
constexpr const char* start_above_the_peaks = "0,1000,0";

// A flight that was held up by missing terrain says little about memory.
constexpr double least_share_of_distance = 0.8;

struct Samples {
    std::vector<double> seconds;
    std::vector<double> client_mb;
    std::vector<double> server_mb;
    std::vector<double> mesh_mb;
    std::vector<double> columns;

    Result<> take(double at_s, const BenchServer& server, const Scene& scene) {
        const Result<size_t> server_bytes = server.resident_bytes();
        FARVOX_TRY(server_bytes);
        const SceneStats stats = scene.stats();

        seconds.push_back(at_s);
        client_mb.push_back(static_cast<double>(resident_bytes()) / 1e6);
        server_mb.push_back(static_cast<double>(*server_bytes) / 1e6);
        mesh_mb.push_back(static_cast<double>(stats.mesh_bytes) / 1e6);
        columns.push_back(0);
        for (const LevelStats& level : stats.levels) {
            columns.back() += static_cast<double>(level.columns);
        }
        fmt::print(stderr, "{:4.0f} s: client {:.0f} MB, server {:.0f} MB\n", at_s, client_mb.back(), server_mb.back());
        return {};
    }
};

// The mean of the last quarter over that of the quarter before.
double late_growth(const std::vector<double>& series) {
    const auto quarter = static_cast<ptrdiff_t>(series.size() / 4);
    return std::accumulate(series.end() - quarter, series.end(), 0.0) /
           std::accumulate(series.end() - 2 * quarter, series.end() - quarter, 0.0);
}

} // namespace

Result<Report> bench_flight(const BenchOptions& options) {
    const Result<std::unique_ptr<BenchServer>> server =
        BenchServer::start(options.seed, {"--spawn", start_above_the_peaks});
    FARVOX_TRY(server);
    Result<std::unique_ptr<HeadlessPlayer>> connected = HeadlessPlayer::connect(**server, options.view);
    FARVOX_TRY(connected);
    HeadlessPlayer& player = **connected;

    FARVOX_TRY(player.play_until("the server's welcome", [&] { return player.joined(); }));
    player.client()->set_input({.fly = true});
    FARVOX_TRY(player.play_until("the whole view", [&] { return player.sees_everything(); }));
    player.client()->set_input({.forward = Input::full, .fly_speed = static_cast<uint8_t>(options.speed), .fly = true});

    Samples samples;
    std::vector<double> update_ms;
    std::vector<double> update_wall_ms;
    const TimePoint start = clock_now();
    for (int sample = 1; sample <= sample_count; ++sample) {
        const double due_s = options.seconds * sample / sample_count;
        while (clock_now() < start + from_seconds(due_s)) {
            player.pace();
            const TimePoint started = clock_now();
            const Duration before = thread_cpu_time();
            FARVOX_TRY(player.update());
            update_ms.push_back(to_milliseconds(thread_cpu_time() - before));
            update_wall_ms.push_back(to_milliseconds(clock_now() - started));
        }
        FARVOX_TRY(samples.take(due_s, **server, player.scene()));
    }

    const double distance = -player.client()->self().body().position.z;
    if (distance < least_share_of_distance * options.speed * options.seconds) {
        return fail("the flight was held up: it covered {:.0f} blocks in {} s", distance, options.seconds);
    }

    Report report;
    report.add("blocks_flown", distance);
    report.add("seconds", samples.seconds);
    report.add("client_mb", samples.client_mb);
    report.add("server_mb", samples.server_mb);
    report.add("mesh_mb", samples.mesh_mb);
    report.add("columns", samples.columns);
    report.add("client_late_growth", late_growth(samples.client_mb));
    report.add("server_late_growth", late_growth(samples.server_mb));
    report.add("update_cpu_ms_p50", median(update_ms));
    report.add("update_cpu_ms_p99", percentile(update_ms, 0.99));
    report.add("update_wall_ms_p99", percentile(update_wall_ms, 0.99));
    return report;
}

} // namespace farvox
