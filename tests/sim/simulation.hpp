// The real server and real clients on one thread and one made-up clock, over real SQLite files.
#pragma once

#include "client/core/client.hpp"
#include "server/game/game.hpp"
#include "tests/sim/simulated_network.hpp"
#include "tests/sim/simulated_workers.hpp"
#include "tests/support/temporary_folder.hpp"

#include <cstdlib>
#include <list>

namespace farvox {

using namespace client;
using namespace server;

using namespace std::chrono_literals;

// The top of a stone platform, high above any terrain, on which players start.
constexpr BlockPos stage_spawn{16, 2000, 16};

constexpr BlockPos near_spawn(int x, int y, int z) {
    return {stage_spawn.x + x, stage_spawn.y + y, stage_spawn.z + z};
}

// For the tests that are driven by a seed. FARVOX_SEEDS sets it outright.
inline uint32_t seed_count(uint32_t usually = 2) {
    if (const char* count = std::getenv("FARVOX_SEEDS")) {
        return static_cast<uint32_t>(std::stoul(count));
    }
    return std::getenv("FARVOX_LONG") != nullptr ? 60 : usually;
}

constexpr ViewSettings small_view{.distance = 32, .detail = 64, .depth = 32};

class Simulation {
public:
    explicit Simulation(uint32_t seed = 1, GameSettings game_settings = {.spawn = stage_spawn});
    ~Simulation();

    // Starts to connect. The name decides the key.
    Client& connect(const std::string& name, ViewSettings view = small_view, bool use_cache = false);
    Client& connect(const Identity& identity, ClientOptions options);

    // Connects, and runs until the view is complete.
    Client& join(const std::string& name, ViewSettings view = small_view, bool use_cache = false);

    void disconnect(Client& client);

    // A client that is stalled is not serviced.
    void stall(const Client* client) { stalled_ = client; }

    void run_for(Duration duration);

    // False if `done` did not hold within `limit`.
    bool run_until(const std::function<bool()>& done, Duration limit = 60s);

    // Runs until the request is answered.
    Outcome outcome(Client& client, RequestId id);

    // Runs until the client is there and its view is complete.
    void teleport(Client& client, const std::string& name, BlockPos feet);

    // Both drop every client. A crash keeps only what was committed.
    void stop();
    void crash();
    void start();

    StateId state(std::string_view text) const { return *game_->registry().parse(text); }
    void fill(BlockPos corner, BlockPos other_corner, std::string_view text);

    // Empty if the client's columns, chunks, signs and drops equal the saved world at every level; otherwise the first
    // difference.
    std::string difference_from_server(const Client& client);

    Game& game() { return *game_; }
    ServerLink& link() { return *link_; }
    WorldFolder& folder() { return *folder_; }
    std::string world_path() const { return files_.file("world"); }
    std::string cache_path(const std::string& name) const { return files_.file("cache-" + name); }
    TimePoint now() const { return now_; }

    SimulatedNetwork network;
    SimulatedWorkers workers;
    GameSettings settings;
    uint32_t steps_per_write = 1; // on average, so that commits wait for the disk

private:
    void step();

    TimePoint now_ = TimePoint() + 1h;
    TemporaryFolder files_;
    std::mt19937 random_;
    std::unique_ptr<WorldFolder> folder_;
    std::unique_ptr<ServerLink> link_;
    std::unique_ptr<Game> game_;
    std::list<Client> clients_;
    const Client* stalled_ = nullptr;
};

Identity identity_of(std::string_view name);

} // namespace farvox
