#include "client/lockstep/lockstep.hpp"

#include "server/game/content_checks.hpp"

#include <algorithm>

namespace farvox::lockstep {

using client::Client;

// A transaction costs more than its few rows. The cache finds what waits, too.
constexpr uint32_t rounds_per_terrain_write = 64;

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
    FARVOX_TRY(open_world());
    FARVOX_TRY(start_game());
    return start_scripts(options_.chance_seed);
}

Result<> Lockstep::open_world() {
    crash(); // lets go of what a start that failed has opened
    const uint64_t salt = options_.is_scratch ? mix_bits(options_.world_seed) | 1U : 0;
    folder_ = FARVOX_TRY(server::WorldFolder::open(options_.folder, options_.world_seed, options_.terrain,
                                                   {.check = server::check_game_content}, salt));
    folder_->store->write_only_when_waited_for();
    folder_->terrain->write_only_when_asked();
    return options_.is_scratch ? folder_->store->give_up_durability() : Result<>();
}

Result<> Lockstep::start_game(server::DerivedContent derived) {
    link_ = std::make_unique<ServerLink>(network.listen(), identity_of("the server"), settings.max_players);
    game_ = FARVOX_TRY(server::Game::start({*folder_, *link_, workers, {}, std::move(derived)}, settings, now_));
    return {};
}

Result<> Lockstep::start_scripts(int64_t random_seed) {
    scripts_ = FARVOX_TRY(server::ScriptHost::start(*game_, {.random_seed = random_seed, .compiled = &compiled_}));
    return {};
}

void Lockstep::end_game() {
    clients_.clear();
    scripts_.reset();
    game_.reset();
    link_.reset();
}

void Lockstep::set_clock(TimePoint now) {
    FARVOX_ASSERT(!game_);
    now_ = now;
}

Result<> Lockstep::stop() {
    Result<> saved = game_->shut_down(now_);
    crash();
    return saved;
}

void Lockstep::crash() {
    end_game();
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
    serve();
    after_step();
}

void Lockstep::serve() {
    game_->service(now_);
    workers.step();
    if (!options_.is_scratch || ++rounds_ % rounds_per_terrain_write == 0) {
        folder_->terrain->write_queued();
    }
    if (random_() % steps_per_write == 0) {
        static_cast<void>(folder_->store->wait_until_saved({})); // the game learns of a failure by itself
    }
    serve_clients();
}

void Lockstep::serve_clients() {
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
