#include "server/scripting/testing/test_server.hpp"

#include "server/game/content_checks.hpp"

namespace farvox::server {
namespace {

constexpr size_t most_testers = 100;

} // namespace

Result<std::unique_ptr<TestServer>> TestServer::start(const std::string& folder, ScriptSettings::Log log,
                                                      bool for_tests, message::WorldRules rules, TestLand land) {
    std::unique_ptr<TestServer> server(new TestServer());
    TestServer& self = *server;
    self.network_.quality.delay = {};
    self.folder_ = FARVOX_TRY(WorldFolder::open(folder, land.seed, land.terrain, {.check = check_game_content}));
    self.folder_->store->write_only_when_waited_for();
    self.link_ = std::make_unique<ServerLink>(self.network_.listen(), Tester::identity_of("the server"), most_testers,
                                              most_testers);

    // The date moves with the ticks, so that a test can wait for a day.
    const auto date = [&self, start = self.now_, today = unix_time_now()] {
        return today + std::chrono::duration_cast<std::chrono::seconds>(self.now_ - start).count();
    };
    GameSettings settings{.mode = rules.mode,
                          .difficulty = rules.difficulty,
                          .max_players = most_testers,
                          .spawn = land.terrain == TerrainType::noise ? std::nullopt : std::optional(BlockPos{0, 0, 0}),
                          .wall_clock = date};
    settings.moderation.max_per_address = most_testers;
    settings.keep = std::bind_front(&SettingSources::keep, &self.setting_sources_);
    self.game_ = FARVOX_TRY(Game::start({*self.folder_, *self.link_, *self.executor_}, settings, self.now_));
    self.backups_ =
        std::make_unique<BackupScheduler>(*self.folder_->store, UpkeepSettings{.backup_folder = "backups"}, [] {});
    self.commands_ = std::make_unique<CommandService>(*self.game_, *self.backups_, folder + "/audit.log", [] {});
    self.live_settings_ =
        std::make_unique<LiveSettings>(*self.game_, ServerSettings{.game = settings}, self.setting_sources_);
    FARVOX_TRY(self.commands_->registry().add(self.live_settings_->command()));
    self.scripts_ = FARVOX_TRY(ScriptHost::start(
        *self.game_, {.has_clock = true, .log = std::move(log), .tests = for_tests ? &self : nullptr}));
    self.scripts_->serve_commands(&self.commands_->registry());
    return server;
}

TestServer::~TestServer() = default;

void TestServer::step() {
    now_ += tick_duration;
    for (const auto& [line, reply] : std::exchange(lines_, {})) {
        commands_->run_for_console({line}, reply);
    }
    backups_->deliver();
    game_->service(now_);
    static_cast<void>(folder_->store->wait_until_saved({})); // the game learns of a failure by itself
    for (const std::shared_ptr<Tester>& tester : testers_) {
        tester->service(now_);
    }
}

std::shared_ptr<Tester> TestServer::connect(const std::string& name) {
    return testers_.emplace_back(std::make_shared<Tester>(network_.connect(), name));
}

void TestServer::run_command(std::string line, CommandReply reply) {
    lines_.emplace_back(std::move(line), std::move(reply));
}

} // namespace farvox::server
