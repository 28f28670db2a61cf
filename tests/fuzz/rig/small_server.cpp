#include "tests/fuzz/rig/small_server.hpp"

#include "protocol/net/client_link.hpp"
#include "server/admin/command_service.hpp"
#include "server/scripting/script.hpp"
#include "server/settings/live_settings.hpp"
#include "server/upkeep/backup_scheduler.hpp"
#include "tests/fuzz/rig/pipe.hpp"

namespace farvox::fuzz {
namespace {

constexpr int ticks_for_a_command = 40;
constexpr int inputs_per_game = 100;

std::unique_ptr<WorldFolder> open_small_world(const std::string& folder, const ModTexts& mod) {
    if (!mod.empty()) {
        write_mod(folder, "probe", mod);
    }
    std::unique_ptr<WorldFolder> world = *WorldFolder::open(folder, 1);
    world->store->write_only_when_waited_for();
    FARVOX_ASSERT(world->store->give_up_durability());
    return world;
}

void copy_database(sql::Database& from, sql::Database& to) {
    FARVOX_ASSERT(to.copy_from(from, [] { return Result<>(); }));
}

} // namespace

// What a restart throws away.
struct SmallServer::Running {
    int inputs = 0;
    int open_commands = 0;
    Result<std::string> answer = std::string();
    std::string script_errors;

    Pipe pipe;
    ServerLink link{pipe.end(Pipe::server), Identity({2}), 2};
    SettingSources sources;
    std::unique_ptr<Game> game;
    std::optional<BackupScheduler> backups;
    std::optional<LiveSettings> settings;
    std::optional<CommandService> commands;
    std::unique_ptr<ScriptHost> scripts;
    std::optional<ClientLink> client;
};

SmallServer::SmallServer(GameMode mode, const ModTexts& mod)
    : mode_(mode), folder_(open_small_world(files_.file("world"), mod)),
      file_(*sql::Database::open(files_.file("world/world.db"), sql::Access::write)) {
    FARVOX_ASSERT(file_.run_script("PRAGMA synchronous = OFF") && start());
    FARVOX_ASSERT(command("fill 8 1999 8 24 1999 24 stone"));
    BlockPos pos = furniture;
    for (const char* block : {"chest", "sign", "door", "bed", "furnace"}) {
        FARVOX_ASSERT(command(fmt::format("setblock {} {} {} {}", pos.x++, pos.y, pos.z, block)));
    }
    keep_world();
}

SmallServer::~SmallServer() = default;

void SmallServer::keep_world() {
    FARVOX_ASSERT(game().shut_down(now_));
    running_.reset();
    copy_database(file_, kept_);
    FARVOX_ASSERT(start());
}

Result<> SmallServer::restart(const std::function<void(sql::Database&)>& change) {
    running_.reset();
    if (!folder_->store->wait_until_saved({})) {
        folder_.reset(); // the store would keep trying that commit
        derived_ = {};
    }
    std::error_code ignored;
    std::filesystem::remove_all(files_.file("world/backups"), ignored);
    copy_database(kept_, file_);
    if (!folder_) {
        folder_ = open_small_world(files_.file("world"), {});
    }
    change(file_);
    return start();
}

Result<> SmallServer::start() {
    running_ = std::make_unique<Running>();
    Running& run = *running_;
    GameSettings settings{
        .mode = mode_, .max_view = limits::min_view_blocks, .spawn = spawn, .admins = {ada_.public_key()}};
    settings.keep = std::bind_front(&SettingSources::keep, &run.sources);
    run.game = FARVOX_TRY(Game::start({*folder_, run.link, *executor_, {}, derived_}, settings, now_));
    derived_ = run.game->derived_content();

    run.backups.emplace(*folder_->store, UpkeepSettings{.history_days = 1, .backup_folder = "backups"}, [] {});
    run.commands.emplace(*run.game, *run.backups, files_.file("world/audit.log"), [] {});
    run.settings.emplace(*run.game, ServerSettings{.game = settings}, run.sources);
    FARVOX_TRY(run.commands->registry().add(run.settings->command()));

    const auto note_error = [&run](log::Level level, std::string_view line) {
        run.script_errors += level == log::Level::error ? fmt::format("{}\n", line) : "";
    };
    run.scripts = FARVOX_TRY(ScriptHost::start(*run.game, {.log = note_error, .compiled = &compiled_}));
    run.scripts->serve_commands(&run.commands->registry());
    return {};
}

void SmallServer::begin_input() {
    if (++running_->inputs > inputs_per_game || is_busy()) {
        FARVOX_ASSERT(restart());
    }
}

bool SmallServer::is_busy() const {
    return running_->open_commands > 0;
}

void SmallServer::connect(bool join) {
    running_->client.reset();
    running_->pipe.connect();
    running_->client.emplace(running_->pipe.end(Pipe::client), ada_, std::nullopt);
    tick(2);
    if (join) {
        send(Channel::world, encode_message(message::Join{.name = "ada",
                                                          .view = {.distance = 16, .detail = 16, .depth = 16},
                                                          .has_cache = true,
                                                          .shows_forms = true}));
        tick();
        static_cast<void>(game().teleport("ada", spawn));
        tick();
    }
}

void SmallServer::send(Channel channel, ByteView message) {
    running_->client->send(channel, message);
}

void SmallServer::tick(int count) {
    std::optional<ClientLink>& client = running_->client;
    for (; count > 0; --count) {
        now_ += tick_duration;
        for (int round = 0; round < 2; ++round) {
            running_->backups->deliver();
            game().service(now_);
            while (const std::optional<LinkEvent> event = client ? client->poll(now_) : std::nullopt) {
                // Whatever has been done to it, an honest client must be able to read what the server then says.
                if (event->kind == LinkEvent::Kind::message) {
                    static_cast<void>(*decode_server_message(event->bytes));
                }
            }
        }
        static_cast<void>(folder_->store->wait_until_saved({}));
    }
}

Result<std::string> SmallServer::command(std::string_view line) {
    Running& run = *running_;
    ++run.open_commands;
    run.answer = fail("it is not done yet");
    const OnlinePlayer ada{.name = "ada", .key = ada_.public_key(), .role = Role::admin, .feet = feet_in(spawn)};
    run.commands->run_for(ada, std::string(line), [&run](const auto& outcome) {
        FARVOX_ASSERT(--run.open_commands >= 0);
        run.answer = outcome;
    });
    for (int ticks = 0; is_busy() && ticks < ticks_for_a_command; ++ticks) {
        tick();
    }
    return run.answer;
}

Result<> SmallServer::run_code(std::string_view code) {
    const std::shared_ptr<Script> probe = scripts().find("probe");
    const std::string whole =
        fmt::format("local ada, at = farvox.player('ada'), {{x = 20, y = 2000, z = 20}} {}", code);
    Result<> done = probe->call({}, [&](lua_State* lua) {
        if (luaL_loadbufferx(lua, whole.data(), whole.size(), "=input", "t") != LUA_OK) {
            lua_error(lua);
        }
        lua_call(lua, 0, 0);
    });
    do {
        tick();
    } while (!probe->has_credit() && !probe->has_stopped());
    return done;
}

void SmallServer::assert_no_script_failed() const {
    if (!running_->script_errors.empty()) {
        assertion_failed(running_->script_errors.c_str(), __FILE__, __LINE__);
    }
}

Game& SmallServer::game() {
    return *running_->game;
}

ScriptHost& SmallServer::scripts() {
    return *running_->scripts;
}

} // namespace farvox::fuzz
