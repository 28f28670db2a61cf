#include "client/lockstep/bot_simulation.hpp"

#include "client/bot/driver.hpp"
#include "server/admin/command_service.hpp"
#include "server/upkeep/backup_scheduler.hpp"

namespace farvox::lockstep {
namespace {

constexpr Duration longest_command = std::chrono::hours(1);

// A wait runs the simulation, where over a network it would sleep.
class LockstepConnection final : public bot::Connection {
public:
    LockstepConnection(Lockstep& lockstep, const bot::Options& options)
        : lockstep_(lockstep), identity_(identity_of(options.name)),
          client_(lockstep.connect(identity_, bot::client_options(options))) {}

    LockstepConnection(const LockstepConnection&) = delete;
    LockstepConnection& operator=(const LockstepConnection&) = delete;
    ~LockstepConnection() override { lockstep_.disconnect(client_); }

    void with_client(const std::function<void(client::Client&)>& use) override { use(client_); }

    bool wait(const std::function<bool(client::Client&)>& done, Duration timeout) override {
        bool held = false;
        const auto is_over = [&] {
            held = done(client_);
            return held || client_.phase() == client::Phase::closed;
        };
        lockstep_.run_until(is_over, timeout);
        return held;
    }

    std::string public_key() const override { return format_key(identity_.public_key()); }
    std::optional<std::span<const Asset>> assets_at_hand() override { return lockstep_.game().content().assets; }

private:
    Lockstep& lockstep_;
    Identity identity_;
    client::Client& client_;
};

} // namespace

// Nothing is backed up on a schedule, so the scheduler's thread sleeps unless a command asks for a backup.
struct BotSimulation::Commands {
    explicit Commands(Lockstep& lockstep)
        : backups(*lockstep.folder().store, {.backup_folder = "backups"}, [] {}),
          service(lockstep.game(), backups, lockstep.world_path() + "/audit.log", [] {}), scripts(lockstep.scripts()) {
        scripts.serve_commands(&service.registry());
    }

    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands() { scripts.serve_commands(nullptr); }

    server::BackupScheduler backups;
    server::CommandService service;
    server::ScriptHost& scripts;
};

Result<std::unique_ptr<BotSimulation>> BotSimulation::start(LockstepOptions options, server::GameSettings settings) {
    std::unique_ptr<BotSimulation> simulation(new BotSimulation(std::move(options), std::move(settings)));
    FARVOX_TRY(simulation->start_server());
    return simulation;
}

// With no delay, a request is answered in the step after it was made.
BotSimulation::BotSimulation(LockstepOptions options, server::GameSettings settings)
    : lockstep_(std::move(options), std::move(settings)) {
    lockstep_.network.quality.delay = {};
    lockstep_.before_step = [this] { commands_->backups.deliver(); };
}

BotSimulation::~BotSimulation() = default;

Result<> BotSimulation::start_server() {
    FARVOX_TRY(lockstep_.start());
    commands_ = std::make_unique<Commands>(lockstep_);
    return {};
}

bot::Bot& BotSimulation::join(const std::string& name, bot::Options options) {
    options.name = name;
    auto connection = std::make_unique<LockstepConnection>(lockstep_, options);
    const auto clock = [this] { return lockstep_.now(); };
    auto driver = std::make_unique<bot::Driver>(std::move(connection), clock, "the simulation", std::move(options));
    return *bots_.emplace_back(bot::Driver::make_bot(std::move(driver)));
}

Result<std::string> BotSimulation::command(const std::string& line) {
    const auto answer = std::make_shared<std::optional<Result<std::string>>>();
    commands_->service.run_for_console({line}, [answer](const Result<std::string>& reply) { answer->emplace(reply); });
    if (!lockstep_.run_until([&] { return answer->has_value(); }, longest_command)) {
        return fail("'{}' was not done within an hour of the simulation's time", line);
    }
    return answer->value();
}

void BotSimulation::step(int ticks) {
    lockstep_.run_for(ticks * tick_duration);
}

Result<> BotSimulation::restart(Ending ending) {
    for (const std::unique_ptr<bot::Bot>& bot : bots_) {
        bot->close();
    }
    commands_.reset();
    if (ending == Ending::crash) {
        lockstep_.crash();
    } else {
        FARVOX_TRY(lockstep_.stop());
    }
    return start_server();
}

} // namespace farvox::lockstep
