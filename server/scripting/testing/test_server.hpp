// The real server for a mod's tests: a world in a folder of its own, no sockets, and a clock that moves when told.
#pragma once

#include "protocol/net/simulated_network.hpp"
#include "server/admin/command_service.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/callback.hpp"
#include "server/scripting/script_host.hpp"
#include "server/scripting/testing/tester.hpp"
#include "server/settings/live_settings.hpp"
#include "server/upkeep/backup_scheduler.hpp"

namespace farvox::server {

// Of a new world.
struct TestLand {
    TerrainType terrain = TerrainType::flat;
    uint64_t seed = 1;
};

class TestServer {
public:
    // Opens the world in `folder`, or makes it. `log` gets what the mods print, and their errors. They have
    // farvox.test only `for_tests`.
    static Result<std::unique_ptr<TestServer>> start(const std::string& folder, ScriptSettings::Log log, bool for_tests,
                                                     message::WorldRules rules, TestLand land = {});
    TestServer(const TestServer&) = delete;
    TestServer& operator=(const TestServer&) = delete;
    ~TestServer();

    // One tick.
    void step();

    Result<> stop() { return game_->shut_down(now_); }

    // It starts to join.
    std::shared_ptr<Tester> connect(const std::string& name);

    // Between ticks, as the console's commands run. `reply` is called then or later.
    void run_command(std::string line, CommandReply reply);

    message::WorldRules rules() const { return game_->rules(); }
    ScriptHost& scripts() { return *scripts_; }

private:
    TestServer() = default;

    TimePoint now_ = TimePoint() + std::chrono::hours(1);
    SimulatedNetwork network_{now_, 1};
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    std::unique_ptr<WorldFolder> folder_;
    std::unique_ptr<ServerLink> link_;
    SettingSources setting_sources_; // what `set` changes lasts until the server restarts
    std::unique_ptr<Game> game_;
    std::unique_ptr<BackupScheduler> backups_;
    std::unique_ptr<LiveSettings> live_settings_;
    std::unique_ptr<CommandService> commands_;
    std::unique_ptr<ScriptHost> scripts_;
    std::vector<std::shared_ptr<Tester>> testers_;
    std::vector<std::pair<std::string, CommandReply>> lines_;
};

// What a test's script keeps: the cases that its file has declared. A server restarts between the stages of a case.
struct TestCases {
    struct Case {
        std::string name;
        TestLand land;
        std::vector<LuaReference> stages;
    };

    std::vector<Case> cases;
};

} // namespace farvox::server
