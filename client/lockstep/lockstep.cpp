#include "client/lockstep/lockstep.hpp"

#include "server/game/content_checks.hpp"

#include <algorithm>

namespace farvox::lockstep {

using client::Client;

Identity identity_of(std::string_view name) {
    Identity::Seed seed{};
    std::ranges::copy(name.substr(0, seed.size()), seed.begin());
    return Identity(seed);
}

Lockstep::Lockstep(LockstepOptions options, server::GameSettings game_settings)
    : network(now_, options.chance_seed), workers(options.chance_seed), settings(std::move(game_settings)),
      options_(std::move(options)), random_(options_.chance_seed) {
    FARVOX_ASSERT(options_.time_step > Duration::zero());
}

Lockstep::~Lockstep() {
    crash();
}

Result<> Lockstep::start() {
    FARVOX_ASSERT(!game_);
    crash(); // lets go of what a start that failed has opened
    folder_ = FARVOX_TRY(server::WorldFolder::open(options_.folder, options_.world_seed, options_.terrain,
                                                   {.check = server::check_game_content}));
    folder_->store->write_only_when_waited_for();
    folder_->terrain->write_only_when_asked();
    link_ = std::make_unique<ServerLink>(network.listen(), identity_of("the server"), settings.max_players);
    game_ = FARVOX_TRY(server::Game::start({*folder_, *link_, workers}, settings, now_));
    scripts_ = FARVOX_TRY(server::ScriptHost::start(*game_, {.random_seed = options_.chance_seed}));
    return {};
}

Result<> Lockstep::stop() {
    Result<> saved = game_->shut_down(now_);
    crash();
    return saved;
}

void Lockstep::crash() {
    clients_.clear();
    scripts_.reset();
    game_.reset();
    link_.reset();
    folder_.reset();
}

Client& Lockstep::connect(const Identity& identity, client::ClientOptions options) {
    return clients_.emplace_back(std::make_unique<ClientLink>(network.connect(), identity, std::nullopt),
                                 std::move(options));
}

void Lockstep::disconnect(Client& client) {
    clients_.remove_if([&](const Client& other) { return &other == &client; });
}

void Lockstep::step() {
    FARVOX_ASSERT(game_);
    now_ += options_.time_step;
    before_step();
    game_->service(now_);
    workers.step();
    folder_->terrain->write_queued();
    if (random_() % steps_per_write == 0) {
        static_cast<void>(folder_->store->wait_until_saved({})); // the game learns of a failure by itself
    }
    for (Client& client : clients_) {
        while (&client != stalled_ && client.service(now_)) {
        }
    }
}

void Lockstep::run_for(Duration duration) {
    run_until([] { return false; }, duration);
}

bool Lockstep::run_until(const std::function<bool()>& done, Duration limit) {
    for (const TimePoint end = now_ + limit; !done(); step()) {
        if (now_ >= end) {
            return false;
        }
    }
    return true;
}

} // namespace farvox::lockstep
