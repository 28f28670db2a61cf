// Joins a world of 30,000 edited chunks that has no terrain.db, while another player keeps arriving on new ground.
#include "client/core/io_thread.hpp"
#include "client/core/session.hpp"
#include "server/world/world_folder.hpp"
#include "tests/bench/bench_server.hpp"
#include "tests/bench/benchmarks.hpp"

#include <future>
#include <thread>

namespace farvox {
namespace cold {
namespace {

using client::Client;
using client::Session;

constexpr int32_t edited_chunks = 30'000;
constexpr int32_t side_columns = 174;
constexpr int32_t landmark_spacing = 8; // in columns
constexpr int32_t buried_y = -2;
constexpr int32_t landmark_y = 60;

constexpr int arrivals = 30;
constexpr Duration arrival_interval = std::chrono::milliseconds(260); // within the rate of commands
constexpr Duration look_interval = std::chrono::milliseconds(50);
constexpr Duration patience = std::chrono::minutes(5);

// One in each column of a square around the origin. Most are under the ground, where the generator has the most to do,
// and a few are landmarks in the sky, which show at every level.
ChunkKey edited_chunk(int32_t number) {
    const int32_t x = number % side_columns - side_columns / 2;
    const int32_t z = number / side_columns - side_columns / 2;
    return {0, x, x % landmark_spacing == 0 && z % landmark_spacing == 0 ? landmark_y : buried_y, z};
}

Result<> build_world(uint64_t seed, const std::string& folder) {
    const std::unique_ptr<server::WorldFolder> world = FARVOX_TRY(server::WorldFolder::open(folder, seed));
    const StateId brick = FARVOX_TRY(world->generator->registry()->parse("brick"));
    const ChunkPtr landmark = share(Chunk(brick));
    const ChunkPtr buried = share(world->generator->chunk({0, 0, buried_y, 0})->with(std::array{CellEdit{0, brick}}));

    server::Commit commit{.sequence = 1};
    for (int32_t number = 0; number < edited_chunks; ++number) {
        const ChunkKey key = edited_chunk(number);
        commit.chunks.push_back({key, key.y == landmark_y ? landmark : buried, mix_bits(number + 1)});
    }
    world->store->submit(std::move(commit));
    return world->store->wait_until_saved(patience);
}

bool shows_landmarks(const Client& viewer) {
    for (int32_t number = 0; number < edited_chunks; ++number) {
        const ChunkKey key = edited_chunk(number);
        for (int level = 1; key.y == landmark_y && level <= max_level; ++level) {
            const ColumnPtr column = viewer.world().column(column_of(key.block(), level));
            if (column && column->at(chunk_of(key.block(), level).y, local_of(key.block(), level)) == air) {
                return false;
            }
        }
    }
    return true;
}

Result<std::unique_ptr<Session>> connect_to(Address address, const std::string& profile,
                                            client::ClientOptions options) {
    std::shared_ptr<client::IoThread> io = FARVOX_TRY(client::IoThread::start());
    return Session::connect(
        std::move(io),
        {.address = to_string(address), .profile = profile, .use_cache = false, .client = std::move(options)});
}

// Over loopback, so that no round trip hides the wait for a worker. The places are the same in every call.
Result<std::vector<double>> ground_waits_ms(Session& scout) {
    std::vector<double> waits;
    for (int32_t arrival = 1; arrival <= arrivals; ++arrival) {
        const BlockPos place{100'000 + 5000 * arrival, 900, 0};
        const auto has_arrived = [&](Client& client) {
            return client.world().block(place) && client.progress().ground;
        };
        const TimePoint start = clock_now();
        scout.lock()->command(fmt::format("tp scout {} {} {}", place.x, place.y, place.z));
        if (!scout.wait(has_arrived, patience)) {
            return fail("the scout's ground did not come");
        }
        waits.push_back(to_milliseconds(clock_now() - start));
        std::this_thread::sleep_until(start + arrival_interval);
    }
    return waits;
}

Result<Report> watch_far_view(const BenchServer& server, const ViewSettings& view) {
    const TimePoint start = clock_now();
    const std::unique_ptr<Session> viewer =
        FARVOX_TRY(connect_to(server.relay().address(), server.profile_folder(), {.name = "viewer", .view = view}));

    Report report;
    const auto time_until = [&](const char* key, const auto& done) -> Result<> {
        const auto is_done = [&] {
            const Session::Locked client = viewer->lock();
            return client->joined() && done(*client);
        };
        for (; !is_done(); std::this_thread::sleep_for(look_interval)) {
            if (clock_now() > start + patience || viewer->lock()->phase() == client::Phase::closed) {
                return fail("the viewer never got as far as {}", key);
            }
        }
        report.add(key, to_seconds(clock_now() - start));
        return {};
    };
    FARVOX_TRY(time_until("horizon_s", [](const Client& client) { return client.progress().horizon; }));
    FARVOX_TRY(time_until("complete_s", [](const Client& client) { return client.progress().complete(); }));
    FARVOX_TRY(time_until("refined_s", shows_landmarks));
    return report;
}

struct Run {
    Report far_view;
    std::vector<double> ground_ms;
};

Result<Run> run_once(const BenchOptions& options, bool with_viewer) {
    const TemporaryFolder profile;
    const Identity admin = FARVOX_TRY(client::load_profile_identity(profile.path()));
    const std::unique_ptr<BenchServer> server = FARVOX_TRY(BenchServer::start(
        options.seed, {"--spawn", "0,900,0", "--backup-every", "off", "--admins", format_key(admin.public_key())},
        std::bind_front(build_world, options.seed)));
    const std::unique_ptr<Session> scout =
        FARVOX_TRY(connect_to(server->address(), profile.path(), {.name = "scout", .view = {.distance = 32}}));
    if (!scout->wait([](Client& client) { return client.joined() && client.progress().complete(); }, patience)) {
        return fail("the scout could not join");
    }

    std::future<Result<std::vector<double>>> waits = std::async(std::launch::async, ground_waits_ms, std::ref(*scout));
    Run run;
    if (with_viewer) {
        run.far_view = FARVOX_TRY(watch_far_view(*server, options.view));
    }
    run.ground_ms = FARVOX_TRY(waits.get());
    return run;
}

} // namespace
} // namespace cold

Result<Report> bench_cold(const BenchOptions& options) {
    const cold::Run quiet = FARVOX_TRY(cold::run_once(options, false));
    const cold::Run busy = FARVOX_TRY(cold::run_once(options, true));

    Report report = busy.far_view;
    report.add("ground_ms", median(busy.ground_ms));
    report.add("worst_ground_ms", percentile(busy.ground_ms, 1));
    report.add("quiet_ground_ms", median(quiet.ground_ms));
    report.add("quiet_worst_ground_ms", percentile(quiet.ground_ms, 1));
    return report;
}

} // namespace farvox
