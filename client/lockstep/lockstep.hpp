// The real server and real clients on one thread and one made-up clock, with no sockets, over real SQLite files.
#pragma once

#include "client/core/client.hpp"
#include "client/lockstep/simulated_workers.hpp"
#include "protocol/net/simulated_network.hpp"
#include "server/game/game.hpp"
#include "server/scripting/script_host.hpp"

#include <list>

namespace farvox::lockstep {

struct LockstepOptions {
    std::string folder;      // of the world, which is made if there is none
    uint64_t world_seed = 1; // this and the next count only for a new world
    server::TerrainType terrain = server::TerrainType::noise;
    uint32_t chance_seed = 1; // of what the network, the workers and the disk do by chance
    Duration time_step = tick_duration;
    bool is_scratch =
        false; // the world is thrown away afterwards: its salt follows from its seed, and nothing is synced
};

// Time passes only in step() and the calls that run. Each step serves the server and then every client.
class Lockstep {
public:
    Lockstep(LockstepOptions options, server::GameSettings game_settings);
    Lockstep(const Lockstep&) = delete;
    Lockstep& operator=(const Lockstep&) = delete;
    ~Lockstep();

    // Opens the world with `settings`. All that follows needs a running server.
    Result<> start();

    // The stages of start(), for whoever has something to do in between. end_game() takes back the last two, as a
    // crash does, and leaves the world open.
    Result<> open_world();
    Result<> start_game(server::DerivedContent derived = {});
    Result<> start_scripts(int64_t random_seed);
    void end_game();

    // Both drop every client. A crash keeps only what was committed.
    Result<> stop();
    void crash();

    // Starts to connect. The client lives until it is disconnected, or the server stops.
    client::Client& connect(const Identity& identity, client::ClientOptions options);
    void disconnect(client::Client& client);

    // A client that is stalled is not serviced.
    void stall(const client::Client* client) { stalled_ = client; }

    void step();

    // What a step does once the clock has moved. By themselves they carry messages and jobs, and let no time pass.
    void serve();
    void serve_clients();

    // While no game runs.
    void set_clock(TimePoint now);

    void run_for(Duration duration);

    // False if `done` did not hold within `limit`.
    bool run_until(const std::function<bool()>& done, Duration limit = std::chrono::minutes(1));

    server::Game& game() { return *game_; }
    server::ScriptHost& scripts() { return *scripts_; }
    ServerLink& link() { return *link_; }
    server::WorldFolder& folder() { return *folder_; }
    const std::string& world_path() const { return options_.folder; }
    TimePoint now() const { return now_; }

    SimulatedNetwork network;
    SimulatedWorkers workers;
    server::GameSettings settings;
    uint32_t steps_per_write = 1; // on average, so that commits wait for the disk
    std::function<void()> before_step = [] {};
    std::function<void()> after_step = [] {};

private:
    LockstepOptions options_;
    TimePoint now_ = TimePoint() + std::chrono::hours(1);
    std::mt19937 random_;
    uint32_t rounds_ = 0;
    server::CompiledLua compiled_;
    std::unique_ptr<server::WorldFolder> folder_;
    std::unique_ptr<ServerLink> link_;
    std::unique_ptr<server::Game> game_;
    std::unique_ptr<server::ScriptHost> scripts_;
    std::list<client::Client> clients_;
    const client::Client* stalled_ = nullptr;
};

// A key that follows from a name, so that runs repeat. Anyone can work it out: it is for simulations alone.
Identity identity_of(std::string_view name);

} // namespace farvox::lockstep
