#include "server/app/server.hpp"

#include "common/base/version.hpp"
#include "protocol/net/enet_transport.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/console.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/settings_file.hpp"
#include "server/app/stop_signals.hpp"
#include "server/game/game.hpp"

#include <algorithm>
#include <bit>

namespace farvox {
namespace {

constexpr Duration longest_goodbye = std::chrono::milliseconds(500);

// What the loop waits on.
enum Source : uint64_t { network, stop_signal, control_socket, console };

uint64_t random_seed() {
    std::array<uint8_t, sizeof(uint32_t)> bytes{}; // Short enough to tell a friend.
    fill_random(bytes);
    return std::bit_cast<uint32_t>(bytes);
}

Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, std::optional<uint64_t> wanted_seed) {
    Result<std::unique_ptr<WorldFolder>> world = WorldFolder::open(folder, wanted_seed.value_or(random_seed()));
    FARVOX_TRY(world);

    const uint64_t seed = (*world)->store->origin().seed;
    log::info("farvox-server {} opened the world in {}, with seed {}", version(), folder, static_cast<int64_t>(seed));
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
    Server(Game& game, ServerLink& link, Waiter& waiter, ServerStatus status)
        : game_(game), link_(link), waiter_(waiter), status_(std::move(status)), console_(waiter, Source::console),
          commands_{game, [this] { stopping_ = true; }} {
        game_.set_command_handler([this](const Player& player, const std::string& line, const Game::Reply& reply) {
            run_command(commands_, {player.info.name, player.is_admin}, line, reply);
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
            const std::span<const uint64_t> ready = waiter_.wait(due - clock_now());
            const auto is_ready = [&](Source source) { return std::ranges::count(ready, source) > 0; };

            due = game_.service(clock_now());
            if (is_ready(Source::control_socket)) {
                control_->service(run_as_admin);
            }
            console_.service(is_ready(Source::console), run_as_admin);
            stopping_ = stopping_ || is_ready(Source::stop_signal);
        }
    }

private:
    void publish_status() {
        status_.players = static_cast<uint32_t>(game_.players().size());
        link_.set_status(status_);
    }

    Game& game_;
    ServerLink& link_;
    Waiter& waiter_;
    ServerStatus status_;
    Console console_;
    std::unique_ptr<ControlSocket> control_;
    CommandContext commands_;
    bool stopping_ = false;
};

// Lets the players hear why their connections end.
void finish_goodbyes(ServerLink& link) {
    Result<Waiter> waiter = Waiter::create();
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
    const Result<FileHandle> signals = catch_stop_signals();
    Result<Waiter> waiter = Waiter::create();
    FARVOX_TRY(signals);
    FARVOX_TRY(waiter);
    waiter->watch(signals->get(), Source::stop_signal);

    // The port comes first, so that a start which fails on it has touched no file.
    Result<std::unique_ptr<Transport>> transport = listen_enet(settings.address, settings.game.max_players);
    FARVOX_TRY(transport);
    const Result<std::unique_ptr<WorldFolder>> world = open_world(folder, settings.seed);
    FARVOX_TRY(world);
    const Result<Identity> identity = Identity::load_or_create(folder + "/server.key");
    FARVOX_TRY(identity);

    ServerLink link(*std::move(transport), *identity, settings.game.max_players);
    const std::unique_ptr<Executor> workers = make_worker_pool();
    const Result<std::unique_ptr<Game>> game =
        Game::start({**world, link, *workers, [&] { waiter->wake(); }}, settings.game, clock_now());
    FARVOX_TRY(game);

    const auto max_players = static_cast<uint32_t>(settings.game.max_players);
    Server server(**game, link, *waiter, {settings.name, std::string(version()), protocol_version, 0, max_players});
    server.listen_for_ctl(folder);
    log::info("the server's key is {}", format_key(identity->public_key()));
    log::info("listening on {}", to_string(link.local_address()));
    log::set_level(settings.log_level); // Only now, since scripts wait for the line above.
    server.run();

    const Result<> saved = (*game)->shut_down(clock_now());
    finish_goodbyes(link);
    if (!saved) {
        return fail("the last changes could not be saved: {}", saved.error().message);
    }
    log::info("everything is saved; stopping");
    return {};
}

} // namespace farvox
