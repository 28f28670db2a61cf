#include "server/app/server.hpp"

#include "common/asset/installed.hpp"
#include "common/base/version.hpp"
#include "common/platform/process.hpp"
#include "common/platform/stop_signals.hpp"
#include "protocol/net/enet_transport.hpp"
#include "protocol/net/turns.hpp"
#include "server/admin/command_service.hpp"
#include "server/admin/console.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/backup_alerts.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/game_readings.hpp"
#include "server/app/restart_countdown.hpp"
#include "server/app/secrets.hpp"
#include "server/app/settings_file.hpp"
#include "server/game/game.hpp"
#include "server/inviting/invitations.hpp"
#include "server/livemap/live_map.hpp"
#include "server/scripting/script_host.hpp"
#include "server/upkeep/backup_scheduler.hpp"
#include "server/upkeep/history_pruner.hpp"
#include "server/web/metrics_server.hpp"

#include <algorithm>
#include <bit>
#include <thread>

namespace farvox::server {
namespace {

constexpr Duration longest_goodbye = std::chrono::milliseconds(500);
constexpr Duration readings_interval = std::chrono::milliseconds(250);

constexpr Duration gathering_per_player = std::chrono::microseconds(40);
constexpr Duration longest_gathering = std::chrono::milliseconds(12);

constexpr Duration trim_interval = std::chrono::seconds(10);

// What the loop waits on.
enum Source : uint64_t { network, stop_signal, control_socket, console };

template <typename Number>
Number random_number() {
    std::array<uint8_t, sizeof(Number)> bytes{};
    fill_random(bytes);
    return std::bit_cast<Number>(bytes);
}

ServerStatus status_from(const ServerSettings& settings) {
    return {.name = settings.name,
            .version = std::string(version()),
            .protocol = protocol_version,
            .max_players = static_cast<uint32_t>(settings.game.max_players),
            .motd = settings.game.motd,
            .needs_password = !settings.game.moderation.password.empty(),
            .run_id = random_number<uint64_t>()};
}

// Null where the setting is off.
Result<std::unique_ptr<MetricsServer>> start_metrics(const std::string& folder, const std::optional<Address>& address) {
    if (!address) {
        return nullptr;
    }
    std::unique_ptr<MetricsServer> metrics = FARVOX_TRY(MetricsServer::listen(*address, folder));
    log::info("serving http://{}/metrics and /healthz", to_string(metrics->address()));
    return metrics;
}

// What the server keeps from its players, and from whoever is given its world.
struct Secrets {
    Identity identity;
    std::string password;
    std::string audit_folder;
};

Result<Secrets> load_secrets(const WorldStore& store, const ServerSettings& settings) {
    const std::string& password = settings.game.moderation.password;
    if (settings.key_file.empty()) {
        const Identity identity = FARVOX_TRY(Identity::load_or_create((Path(store.folder()) / key_file_name).string()));
        return Secrets{identity, password, store.folder()};
    }

    const OutsideSecrets outside(store.folder(), settings.key_file);
    const uint64_t salt = store.origin().stamp_salt;
    FARVOX_TRY(outside.check_outside());
    if (const Result<> moved = outside.move_out(salt); !moved) {
        log::warn("{} still holds a secret: {}", store.folder(), moved.error().message);
    }
    const Identity identity = FARVOX_TRY(Identity::load_or_create(outside.key_of(salt).string()));
    std::error_code ignored; // the audit log reports it
    create_directories(outside.folder_of(salt), ignored);
    const std::string kept_password = FARVOX_TRY(outside.password(salt));
    return Secrets{identity, password.empty() ? kept_password : password, outside.folder_of(salt).string()};
}

// A local world's folder must not be left with the password.
Result<> write_kept_setting(const WorldStore& store, const std::string& key_file, std::string_view name,
                            std::string_view text) {
    FARVOX_TRY(write_setting(store.folder(), name, text));
    const bool is_secret = name == "password" && !key_file.empty();
    return is_secret ? OutsideSecrets(store.folder(), key_file).move_out(store.origin().stamp_salt) : Result<>();
}

// Everything that happens between opening the world and closing it.
class Server {
public:
    struct Parts {
        Game& game;
        ScriptHost& scripts;
        ServerLink& link;
        Waiter& waiter;
        Executor& workers;
        BackupScheduler& backups;
        Invitations& invitations;
        RestartCountdown& restart;
        std::unique_ptr<MetricsServer>& metrics; // null while it is off
    };

    Server(const Parts& parts, const std::string& audit_folder, ServerStatus status)
        : game_(parts.game), scripts_(parts.scripts), link_(parts.link), waiter_(parts.waiter), workers_(parts.workers),
          metrics_(parts.metrics), status_(std::move(status)), console_(waiter_, Source::console),
          backups_(parts.backups), invitations_(parts.invitations), restart_(parts.restart),
          commands_(game_, backups_, audit_folder + "/audit.log", [this] { stopping_ = true; }) {
        link_.set_status(status_);
        waiter_.watch(link_.wait_handle(), Source::network);
        scripts_.serve_commands(&commands_.registry());
    }

    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server() { scripts_.serve_commands(nullptr); }

    // Adds the commands that need more than a game, and has what lives outside the game follow `set`.
    void follow(LiveSettings& settings, const std::string& folder) {
        for (const Command& command : {settings.command(), invitations_.command(), restart_.command()}) {
            const Result<> added = commands_.registry().add(command);
            FARVOX_ASSERT(added);
        }
        settings.follow({"public_address"}, [this](const ServerSettings& changed) {
            invitations_.set_public_address(changed.public_address);
            return Result<>();
        });
        settings.follow({"name", "motd", "max_players", "password"}, [this](const ServerSettings& changed) {
            const ServerStatus before = std::exchange(status_, status_from(changed));
            status_.run_id = before.run_id;
            status_.players = before.players;
            link_.set_status(status_);
            return Result<>();
        });
        settings.follow({"max_per_address"}, [this](const ServerSettings& changed) {
            link_.set_connections_per_address(changed.game.moderation.max_per_address);
            return Result<>();
        });
        settings.follow({"backup_every", "backup_keep", "backup_folder"}, [this](const ServerSettings& changed) {
            backups_.change_settings(changed.upkeep);
            return Result<>();
        });
        settings.follow({"metrics"}, [this, folder](const ServerSettings& changed) -> Result<> {
            if (!metrics_ || metrics_->address() != changed.metrics) {
                metrics_ = FARVOX_TRY(start_metrics(folder, changed.metrics));
            }
            return {};
        });
        settings.follow({"web"}, [this](const ServerSettings& changed) -> Result<> {
            if (live_map_.address() != changed.web) {
                std::optional<PreparedSite> site = FARVOX_TRY(PreparedSite::at(changed.web));
                serve_map(std::move(site));
            }
            return {};
        });
        settings.follow({"log_level"}, [](const ServerSettings& changed) {
            log::set_level(changed.log_level);
            return Result<>();
        });
    }

    void serve_map(std::optional<PreparedSite> site) { live_map_.serve(std::move(site), status_.name); }

    void listen_for_ctl(const std::string& folder) {
        if (Result<std::unique_ptr<ControlSocket>> made =
                ControlSocket::listen(folder, waiter_, Source::control_socket)) {
            control_ = *std::move(made);
        } else {
            log::warn("ctl will not work: {}", made.error().message);
        }
    }

    Ending run() {
        const CommandRunner run_as_admin = [this](const CommandRequest& request, const CommandReply& reply) {
            commands_.run_for_console(request, reply);
            waiter_.wake(); // Another round sends what the command caused.
        };

        for (TimePoint due = clock_now(); !stopping_ && !restart_.is_over();) {
            publish_status();
            publish_readings();
            const std::span<const uint64_t> ready = waiter_.wait(due - clock_now());
            const auto is_ready = [&](Source source) { return std::ranges::count(ready, source) > 0; };

            backups_.deliver();
            commands_.retry_audit_log();
            invitations_.service();
            const TimePoint next_call = restart_.service(clock_now());
            due = std::min(game_.service(clock_now()), next_call);
            if (is_ready(Source::control_socket)) {
                control_->service(run_as_admin);
            }
            console_.service(is_ready(Source::console), run_as_admin);
            stopping_ = stopping_ || is_ready(Source::stop_signal);
            let_packets_gather();
            trim_heap();
        }
        return stopping_ ? Ending::stop : Ending::restart;
    }

private:
    // A round visits every connection, so with many of them it pays to let packets gather between rounds.
    void let_packets_gather() const {
        if (const size_t players = game_.players().size(); players > most_players_without_crowd) {
            std::this_thread::sleep_for(std::min(gathering_per_player * static_cast<int>(players), longest_gathering));
        }
    }

    // Each thread's arena keeps the most pages that it ever needed, though never all at once, so left alone the sum
    // rises for hours. Handing the free ones back takes a while on a large heap, and so is a worker's job.
    void trim_heap() {
        if (const TimePoint now = clock_now(); now >= next_trim_) {
            workers_.run(ground_priority + 1, release_free_memory);
            next_trim_ = now + trim_interval;
        }
    }

    void publish_status() {
        const bool needs_invitation = game_.moderation().is_invite_only();
        const size_t seen = game_.play().players.count_seen();
        if (status_.players != seen || status_.needs_invitation != needs_invitation) {
            status_.needs_invitation = needs_invitation;
            status_.players = static_cast<uint32_t>(seen);
            link_.set_status(status_);
        }
    }

    void publish_readings() {
        const TimePoint now = clock_now();
        if (now < next_readings_) {
            return;
        }
        next_readings_ = now + readings_interval;
        const BackupStatus backups = backups_.status();
        backup_alerts_.update(backups, game_, link_);
        live_map_.publish(status_.name, now);
        if (metrics_ != nullptr) {
            Readings readings = take_readings(game_, link_.totals(), backups, now);
            add_mod_readings(readings, scripts_.statuses());
            metrics_->publish(std::move(readings));
        }
    }

    Game& game_;
    ScriptHost& scripts_;
    ServerLink& link_;
    Waiter& waiter_;
    Executor& workers_;
    std::unique_ptr<MetricsServer>& metrics_;
    TimePoint next_readings_{};
    TimePoint next_trim_ = clock_now() + trim_interval;
    ServerStatus status_;
    BackupAlerts backup_alerts_;
    Console console_;
    std::unique_ptr<ControlSocket> control_;
    BackupScheduler& backups_;
    Invitations& invitations_;
    RestartCountdown& restart_;
    CommandService commands_;
    LiveMap live_map_{game_, workers_};
    bool stopping_ = false;
};

// Lets the players hear why their connections end.
void finish_goodbyes(ServerLink& link) {
    std::optional<Waiter> waiter = Waiter::create();
    if (!waiter || !waiter->watch(link.wait_handle(), Source::network)) {
        return;
    }
    for (const TimePoint end = clock_now() + longest_goodbye; clock_now() < end;) {
        if (link.poll(clock_now())) {
            continue;
        }
        if (link.idle()) {
            return;
        }
        waiter->wait(link.max_wait());
    }
}

void announce(const Listening& listening, const ServerSettings& settings) {
    log::info("the server's key is {}", listening.key);
    log::info("listening on {}", listening.address);
    if (settings.prints_report) {
        print_start_report(listening);
    }
}

GameSettings with_installed(GameSettings settings) {
    settings.installed_catalogue = read_installed_catalogue();
    return settings;
}

} // namespace

// Whoever was to read it may have gone.
void print_start_report(const Result<Listening>& report) {
    static_cast<void>(std::puts(format_start_report(report).c_str()));
    static_cast<void>(std::fflush(stdout));
}

Result<Ending> serve(const std::string& folder, ServerSettings settings, SettingSources sources,
                     const std::function<Result<>()>& check_restart) {
    const FileHandle signals = catch_stop_signals();
    std::optional<Waiter> waiter = Waiter::create();
    if (!signals || !waiter || !waiter->watch(signals.get(), Source::stop_signal)) {
        return fail("cannot wait for signals and the network: {}", last_system_error());
    }

    // The ports come first, so that a start which fails on one has touched no file.
    std::unique_ptr<Transport> transport = FARVOX_TRY(listen_enet(settings.address, settings.game.max_players));
    std::unique_ptr<MetricsServer> metrics = FARVOX_TRY(start_metrics(folder, settings.metrics));
    std::optional<PreparedSite> web_map = FARVOX_TRY(PreparedSite::at(settings.web));
    FARVOX_TRY(prepare_folder(folder, settings));
    const std::unique_ptr<WorldFolder> world = FARVOX_TRY(open_to_serve(folder, settings));
    const Secrets secrets = FARVOX_TRY(load_secrets(*world->store, settings));
    settings.game.moderation.password = secrets.password;
    sources.write = std::bind_front(write_kept_setting, std::cref(*world->store), settings.key_file);
    settings.game.keep = std::bind_front(&SettingSources::keep, &sources);
    const std::string own_difficulty = FARVOX_TRY(world->store->load_difficulty());
    const Result<Difficulty> own = parse_difficulty(own_difficulty);
    settings.game.difficulty = settings.difficulty.value_or(own ? *own : Difficulty::peaceful);

    ServerLink link(std::move(transport), secrets.identity, settings.game.max_players,
                    settings.game.moderation.max_per_address);
    const std::unique_ptr<Executor> workers = make_worker_pool(settings.workers);
    log::info("workers: {}", workers->worker_count());
    const auto wake = [&] { waiter->wake(); };
    const std::unique_ptr<Game> game =
        FARVOX_TRY(Game::start({*world, link, *workers, wake}, with_installed(settings.game), clock_now()));
    const std::unique_ptr<ScriptHost> scripts =
        FARVOX_TRY(ScriptHost::start(*game, {.random_seed = random_number<int64_t>(), .has_clock = true}));

    std::optional<HistoryPruner> pruner(std::in_place, *world->store, settings.upkeep.history_lifetime_s());
    BackupScheduler backups(*world->store, settings.upkeep, wake);
    LiveSettings live_settings(*game, settings, sources);
    live_settings.follow({"history_days"}, [&](const ServerSettings& changed) {
        pruner.emplace(*world->store, changed.upkeep.history_lifetime_s());
        return Result<>();
    });
    Invitations invitations({*game, link, *waiter, Source::network}, secrets.audit_folder);
    RestartCountdown restart(*game, check_restart, wake);
    Server server({*game, *scripts, link, *waiter, *workers, backups, invitations, restart, metrics},
                  secrets.audit_folder, status_from(settings));
    server.follow(live_settings, folder);
    server.serve_map(std::move(web_map));
    server.listen_for_ctl(folder);
    invitations.start(settings.public_address, settings.upnp);
    announce({to_string(link.local_address()), format_key(secrets.identity.public_key())}, settings);
    log::set_level(settings.log_level); // Only now, since scripts wait for the line that says where it listens.
    const Ending ending = server.run();
    if (ending == Ending::restart) {
        link.shut_down(CloseReason::restarting, restart.farewell());
    }
    invitations.dismiss_guests();

    if (const std::string cause = game->stats().save_error; !cause.empty()) {
        log::error("saving fails, so the stop waits up to 30 s for you to mend that: {}", cause);
    }
    const Result<> saved = game->shut_down(clock_now());
    finish_goodbyes(link);
    if (!saved) {
        return fail(saved.error().code, "the last changes could not be saved: {}", saved.error().message);
    }
    log::info("everything is saved; {}", ending == Ending::restart ? "restarting" : "stopping");
    return ending;
}

} // namespace farvox::server
