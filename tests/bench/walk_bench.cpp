// Long walks by X and Z over real terrain, by one bot in survival, in lockstep with its server.

#include "client/lockstep/bot_simulation.hpp"
#include "common/base/log.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/bench/benchmarks.hpp"

#include <random>

namespace farvox {
namespace {

constexpr int walks_per_world = 10;
constexpr double walk_blocks = 1000;

// A walk may end beside a tree that stands on its goal.
constexpr double beside_a_tree = 3;

struct WalkTally {
    std::vector<double> arrival_seconds; // of the simulation's time
    int walks = 0;
    int beside = 0;
    int hurt = 0;
    double simulated_seconds = 0;
};

// Nothing if it did not arrive, and then it says why on standard error.
std::optional<double> distance_after_walk(bot::Bot& walker, bot::Spot goal, uint64_t seed) {
    const bot::Cell from = walker.block_position();
    try {
        walker.walk_to(goal);
    } catch (const bot::Failure& failure) {
        fmt::print(stderr, "seed {}, from ({}, {}, {}): {}: {}\n", seed, from.x, from.y, from.z, failure.reason(),
                   failure.what());
        return std::nullopt;
    }
    return std::hypot(walker.block_position().x - goal.x, walker.block_position().z - goal.z);
}

// Each walk starts where the last one ended, or after a failure at the spawn, and takes a direction by chance.
Result<> walk_in_world(uint64_t seed, WalkTally& tally) {
    const TemporaryFolder files;
    const auto simulation = FARVOX_TRY(lockstep::BotSimulation::start(
        {.folder = files.file("world"), .world_seed = seed}, {.mode = GameMode::survival}));
    bot::Bot& walker = simulation->join("walker");
    const bot::Cell spawn = walker.block_position();

    std::mt19937 random(static_cast<uint32_t>(seed));
    for (int n = 0; n < walks_per_world; ++n, ++tally.walks) {
        const bot::Cell from = walker.block_position();
        const glm::dvec3 way = Gaze::from_degrees(static_cast<double>(random() % 360), 0).direction() * walk_blocks;
        const bot::Spot goal{from.x + static_cast<int32_t>(way.x), from.z + static_cast<int32_t>(way.z)};

        const int health = walker.health();
        const TimePoint start = simulation->lockstep().now();
        const std::optional<double> left = distance_after_walk(walker, goal, seed);
        const double seconds = to_seconds(simulation->lockstep().now() - start);
        tally.simulated_seconds += seconds;
        tally.hurt += walker.health() < health ? 1 : 0;
        if (!left) {
            FARVOX_TRY(simulation->command(fmt::format("tp walker {} {} {}", spawn.x, spawn.y, spawn.z)));
            simulation->step(ticks_per_second);
        } else if (*left > beside_a_tree) {
            return fail("on seed {} a walk to ({}, {}) reported success {} blocks away", seed, goal.x, goal.z, *left);
        } else {
            tally.arrival_seconds.push_back(seconds);
            tally.beside += *left > 0 ? 1 : 0;
        }
    }
    return {};
}

} // namespace

Result<Report> bench_walks(const BenchOptions& options) {
    log::set_level(log::Level::warn);
    WalkTally tally;
    const Duration start = process_cpu_time();
    for (int world = 0; world < options.worlds; ++world) {
        FARVOX_TRY(walk_in_world(options.seed + static_cast<uint64_t>(world), tally));
    }
    if (tally.arrival_seconds.empty()) {
        return fail("none of {} walks arrived", tally.walks);
    }

    Report report;
    report.add("walks", tally.walks);
    report.add("arrived", static_cast<double>(tally.arrival_seconds.size()));
    report.add("arrived_beside", tally.beside);
    report.add("hurt", tally.hurt);
    report.add("walk_s_p50", median(tally.arrival_seconds));
    report.add("walk_s_max", percentile(tally.arrival_seconds, 1));
    report.add("times_real_time", tally.simulated_seconds / to_seconds(process_cpu_time() - start));
    return report;
}

} // namespace farvox
