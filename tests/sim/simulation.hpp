// A Lockstep for tests: a world of its own in a temporary folder, fine steps, and calls that run until they are done.
#pragma once

#include "client/lockstep/lockstep.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/support/mod_writer.hpp"

#include <cstdlib>

namespace farvox {

using namespace client;
using namespace lockstep;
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

// A base of its own, so that the folder outlives the server that uses it.
struct SimulationFiles {
    TemporaryFolder files;
};

class Simulation : private SimulationFiles, public Lockstep {
public:
    explicit Simulation(uint32_t seed = 1, GameSettings game_settings = {.spawn = stage_spawn},
                        const std::map<std::string, ModTexts>& mods = {});

    // Starts to connect. The name decides the key.
    Client& connect(const std::string& name, ViewSettings view = small_view, bool use_cache = false);
    using Lockstep::connect;

    // Connects, and runs until the view is complete.
    Client& join(const std::string& name, ViewSettings view = small_view, bool use_cache = false);

    // Runs until the request is answered.
    Outcome outcome(Client& client, RequestId id);

    // Runs until the client is there and its view is complete.
    void teleport(Client& client, const std::string& name, BlockPos feet);

    // Neither may fail.
    void start() { FARVOX_ASSERT(Lockstep::start()); }
    void stop() { FARVOX_ASSERT(Lockstep::stop()); }

    StateId state(std::string_view text) { return *game().registry().parse(text); }
    void fill(BlockPos corner, BlockPos other_corner, std::string_view text);

    // Empty if the client's columns, chunks, signs and entities equal the saved world at every level; otherwise the
    // first difference.
    std::string difference_from_server(const Client& client);

    std::string cache_path(const std::string& name) const { return files.file("cache-" + name); }
};

std::vector<StoredEntity> all_saved_entities(const WorldStore& store);

} // namespace farvox
