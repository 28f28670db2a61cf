// Joins a world of 30,000 edited chunks that has no terrain.db, while other players keep arriving on new ground.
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

constexpr int arrivals = 25;
constexpr Duration arrival_interval = std::chrono::milliseconds(400);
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

// An admin who is sent to new ground again and again: to the same places in every run.
struct Scout {
    std::string name;
    int32_t z = 0;
    std::unique_ptr<Session> session;

    Result<> join(Address address, const std::string& profile) {
        session = FARVOX_TRY(connect_to(address, profile, {.name = name, .view = {.distance = 32}, .is_bot = true}));
        const auto sees_all = [](Client& client) { return client.joined() && client.progress().complete(); };
        return session->wait(sees_all, patience) ? Result<>() : fail("{} could not join", name);
    }

    Result<std::vector<double>> ground_waits_ms(TimePoint first) const {
        std::vector<double> waits;
        for (int32_t arrival = 0; arrival < arrivals; ++arrival) {
            const BlockPos place{100'000 + 5000 * arrival, 900, z};
            const auto has_arrived = [&](Client& client) {
                return client.world().block(place) && client.progress().ground;
            };
            std::this_thread::sleep_until(first + arrival * arrival_interval);
            const TimePoint start = clock_now();
            session->lock()->command(fmt::format("tp {} {} {} {}", name, place.x, place.y, place.z));
            if (!session->wait(has_arrived, patience)) {
                return fail("the ground of {} did not come", name);
            }
            waits.push_back(to_milliseconds(clock_now() - start));
        }
        return waits;
    }
};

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
    std::vector<double> ground_ms;          // over the ordinary link
    std::vector<double> loopback_ground_ms; // where no round trip hides the wait for a worker
};

Result<Run> run_once(const BenchOptions& options, bool with_viewer) {
    const TemporaryFolder profile;
    const Identity admin = FARVOX_TRY(client::load_profile_identity(profile.path()));
    const std::unique_ptr<BenchServer> server = FARVOX_TRY(BenchServer::start(
        options.seed, {"--spawn", "0,900,0", "--backup-every", "off", "--admins", format_key(admin.public_key())},
        std::bind_front(build_world, options.seed)));
    Scout remote{"remote", 0};
    Scout local{"local", 10'000};
    FARVOX_TRY(remote.join(server->relay().address(), profile.path()));
    FARVOX_TRY(local.join(server->address(), profile.path()));

    const TimePoint start = clock_now();
    auto remote_waits = std::async(std::launch::async, &Scout::ground_waits_ms, &remote, start);
    auto local_waits = std::async(std::launch::async, &Scout::ground_waits_ms, &local, start + arrival_interval / 2);
    Run run;
    if (with_viewer) {
        run.far_view = FARVOX_TRY(watch_far_view(*server, options.view));
    }
    run.ground_ms = FARVOX_TRY(remote_waits.get());
    run.loopback_ground_ms = FARVOX_TRY(local_waits.get());
    return run;
}

} // namespace
} // namespace cold

Result<Report> bench_cold(const BenchOptions& options) {
    const cold::Run quiet = FARVOX_TRY(cold::run_once(options, false));
    const cold::Run busy = FARVOX_TRY(cold::run_once(options, true));

    Report report = busy.far_view;
    for (const auto& [prefix, run] : {std::pair{std::string(), &busy}, {"quiet_", &quiet}}) {
        report.add(prefix + "ground_ms", median(run->ground_ms));
        report.add(prefix + "loopback_ground_ms", median(run->loopback_ground_ms));
        report.add(prefix + "worst_loopback_ground_ms", percentile(run->loopback_ground_ms, 1));
    }
    return report;
}

} // namespace farvox
