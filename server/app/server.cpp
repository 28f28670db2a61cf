#include "server/app/server.hpp"

#include "common/base/version.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/process.hpp"
#include "common/platform/stop_signals.hpp"
#include "protocol/net/enet_transport.hpp"
#include "server/admin/backup_scheduler.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/console.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/game_readings.hpp"
#include "server/app/settings_file.hpp"
#include "server/game/game.hpp"
#include "server/web/metrics_server.hpp"

#include <algorithm>
#include <bit>
#include <thread>

namespace farvox::server {
namespace {

constexpr Duration longest_goodbye = std::chrono::milliseconds(500);
constexpr Duration readings_interval = std::chrono::milliseconds(250);

constexpr size_t players_without_gathering = 32;
constexpr Duration gathering_per_player = std::chrono::microseconds(40);
constexpr Duration longest_gathering = std::chrono::milliseconds(12);

// By then the game has let go of all that the last player saw.
constexpr Duration time_to_unload = std::chrono::seconds(40);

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
    Result<std::unique_ptr<MetricsServer>> metrics = MetricsServer::listen(*address, folder);
    FARVOX_TRY(metrics);
    log::info("serving http://{}/metrics and /healthz", to_string((*metrics)->address()));
    return metrics;
}

Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, std::optional<uint64_t> wanted_seed) {
    std::error_code missing;
    const bool is_new = std::filesystem::file_size(folder + "/world.db", missing) == 0 || missing;
    const bool was_used = file_exists(folder + "/terrain.db");
    Result<std::unique_ptr<WorldFolder>> world = WorldFolder::open(folder, wanted_seed);
    FARVOX_TRY(world);

    const uint64_t seed = (*world)->store->origin().seed;
    log::info("farvox-server {} {} the world in {}, with seed {}", version(), is_new ? "made" : "opened", folder,
              static_cast<int64_t>(seed));
    if (is_new && was_used) {
        log::warn("{} had a terrain.db and no world; if its world.db was lost, stop the server and restore a backup",
                  folder);
    }
    if (wanted_seed && *wanted_seed != seed) {
        log::warn("the seed setting is ignored, since a world keeps the seed that it was made with");
    }
    if (const Result<> created = create_settings_file(folder); !created) {
        log::warn("{}", created.error().message);
    }
    return world;
}

// Everything that happens between opening the world and closing it.
class Server {
public:
    struct Parts {
        Game& game;
        ServerLink& link;
        Waiter& waiter;
        BackupScheduler& backups;
        MetricsServer* metrics = nullptr;
    };

    Server(const Parts& parts, const std::string& folder, ServerStatus status)
        : game_(parts.game), link_(parts.link), waiter_(parts.waiter), metrics_(parts.metrics),
          status_(std::move(status)), console_(waiter_, Source::console),
          commands_{game_, folder, [this] { stopping_ = true; }, parts.backups} {
        link_.set_status(status_);
        game_.set_command_handler([this](const Player& player, const std::string& line, const Game::Reply& reply) {
            run_command(commands_, {player.info.name, player.role, format_key(player.key)}, line, reply);
        });
        waiter_.watch(link_.wait_handle(), Source::network);
    }

    void listen_for_ctl(const std::string& folder) {
        if (Result<std::unique_ptr<ControlSocket>> made =
                ControlSocket::listen(folder, waiter_, Source::control_socket)) {
            control_ = *std::move(made);
        } else {
            log::warn("ctl will not work: {}", made.error().message);
        }
    }

    void run() {
        const CommandRunner run_as_admin = [this](std::string_view line, const CommandReply& reply) {
            run_command(commands_, {}, line, reply);
            waiter_.wake(); // Another round sends what the command caused.
        };

        for (TimePoint due = clock_now(); !stopping_;) {
            publish_status();
            publish_readings();
            const std::span<const uint64_t> ready = waiter_.wait(due - clock_now());
            const auto is_ready = [&](Source source) { return std::ranges::count(ready, source) > 0; };

            commands_.backups.deliver();
            due = game_.service(clock_now());
            if (is_ready(Source::control_socket)) {
                control_->service(run_as_admin);
            }
            console_.service(is_ready(Source::console), run_as_admin);
            stopping_ = stopping_ || is_ready(Source::stop_signal);
            let_packets_gather();
            shrink_once_deserted();
        }
    }

private:
    // A round visits every connection, so with many of them it pays to let packets gather between rounds.
    void let_packets_gather() const {
        if (const size_t players = game_.players().size(); players > players_without_gathering) {
            std::this_thread::sleep_for(std::min(gathering_per_player * static_cast<int>(players), longest_gathering));
        }
    }

    // malloc keeps what a crowd needed. Handing it back takes some milliseconds, so it waits until nobody can feel
    // that.
    void shrink_once_deserted() {
        if (!game_.players().empty()) {
            shrinks_at_ = clock_now() + time_to_unload;
        } else if (clock_now() >= shrinks_at_) {
            release_free_memory();
            shrinks_at_ = TimePoint::max();
        }
    }

    void publish_status() {
        if (status_.players != game_.players().size()) {
            status_.players = static_cast<uint32_t>(game_.players().size());
            link_.set_status(status_);
        }
    }

    void publish_readings() {
        if (const TimePoint now = clock_now(); metrics_ != nullptr && now >= next_readings_) {
            metrics_->publish(take_readings(game_, link_.totals(), now));
            next_readings_ = now + readings_interval;
        }
    }

    Game& game_;
    ServerLink& link_;
    Waiter& waiter_;
    MetricsServer* metrics_;
    TimePoint next_readings_{};
    TimePoint shrinks_at_ = TimePoint::max();
    ServerStatus status_;
    Console console_;
    std::unique_ptr<ControlSocket> control_;
    CommandContext commands_;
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

} // namespace

Result<> serve(const std::string& folder, const ServerSettings& settings) {
    const FileHandle signals = catch_stop_signals();
    std::optional<Waiter> waiter = Waiter::create();
    if (!signals || !waiter || !waiter->watch(signals.get(), Source::stop_signal)) {
        return fail("cannot wait for signals and the network: {}", last_system_error());
    }

    // The ports come first, so that a start which fails on one has touched no file.
    Result<std::unique_ptr<Transport>> transport = listen_enet(settings.address, settings.game.max_players);
    FARVOX_TRY(transport);
    const Result<std::unique_ptr<MetricsServer>> metrics = start_metrics(folder, settings.metrics);
    FARVOX_TRY(metrics);
    const Result<std::unique_ptr<WorldFolder>> world = open_world(folder, settings.seed);
    FARVOX_TRY(world);
    const Result<Identity> identity = Identity::load_or_create(folder + "/server.key");
    FARVOX_TRY(identity);

    ServerLink link(*std::move(transport), *identity, settings.game.max_players,
                    settings.game.moderation.max_per_address);
    const std::unique_ptr<Executor> workers = make_worker_pool();
    const Result<std::unique_ptr<Game>> game =
        Game::start({**world, link, *workers, [&] { waiter->wake(); }}, settings.game, clock_now());
    FARVOX_TRY(game);

    BackupScheduler backups(*(*world)->store, settings.upkeep, [&] { waiter->wake(); });
    Server server({**game, link, *waiter, backups, metrics->get()}, folder, status_from(settings));
    server.listen_for_ctl(folder);
    log::info("the server's key is {}", format_key(identity->public_key()));
    log::info("listening on {}", to_string(link.local_address()));
    log::set_level(settings.log_level); // Only now, since scripts wait for the line above.
    server.run();

    if (const std::string cause = (*game)->stats().save_error; !cause.empty()) {
        log::error("saving fails, so the stop waits up to 30 s for you to mend that: {}", cause);
    }
    const Result<> saved = (*game)->shut_down(clock_now());
    finish_goodbyes(link);
    if (!saved) {
        return fail("the last changes could not be saved: {}", saved.error().message);
    }
    log::info("everything is saved; stopping");
    return {};
}

} // namespace farvox::server
