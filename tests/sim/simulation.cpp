#include "tests/sim/simulation.hpp"

#include "common/base/log.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr uint64_t world_seed = 7;
constexpr Duration time_step = 5ms;

std::string describe_key(ChunkKey key) {
    return fmt::format("level {}, chunk {} {} {}", key.level, key.x, key.y, key.z);
}

} // namespace

Identity identity_of(std::string_view name) {
    Identity::Seed seed{};
    std::ranges::copy(name.substr(0, seed.size()), seed.begin());
    return Identity(seed);
}

Simulation::Simulation(uint32_t seed, GameSettings game_settings)
    : network(now_, seed), settings(std::move(game_settings)) {
    log::set_level(log::Level::warn);
    start();
    if (settings.spawn == stage_spawn) {
        fill({0, stage_spawn.y - 1, 0}, {47, stage_spawn.y - 1, 47}, "stone");
    }
}

Simulation::~Simulation() {
    crash();
}

void Simulation::start() {
    folder_ = *WorldFolder::open(world_path(), world_seed);
    link_ = std::make_unique<ServerLink>(network.listen(), identity_of("the server"), settings.max_players);
    game_ = *Game::start({*folder_, *link_, *executor_}, settings, now_);
}

void Simulation::stop() {
    FARVOX_ASSERT(game_->shut_down(now_));
    crash();
}

void Simulation::crash() {
    clients_.clear();
    game_.reset();
    link_.reset();
    folder_.reset();
}

Client& Simulation::connect(const std::string& name, ViewSettings view, bool use_cache) {
    return clients_.emplace_back(
        std::make_unique<ClientLink>(network.connect(), identity_of(name), std::nullopt),
        ClientOptions{.name = name, .view = view, .cache_folder = use_cache ? cache_path(name) : ""});
}

Client& Simulation::join(const std::string& name, ViewSettings view, bool use_cache) {
    Client& client = connect(name, view, use_cache);
    FARVOX_ASSERT(run_until([&] { return client.joined() && client.progress().complete(); }));
    run_for(4 * network.quality.delay + 2 * tick_duration); // to land, and to hear of it
    return client;
}

void Simulation::disconnect(Client& client) {
    clients_.remove_if([&](const Client& other) { return &other == &client; });
}

// The writer is a real thread, so each step waits for it: otherwise a seed would not replay.
void Simulation::step() {
    now_ += time_step;
    game_->service(now_);
    while (folder_->store->save_status().error.empty() && !folder_->store->wait_until_saved(10ms)) {
    }
    for (Client& client : clients_) {
        while (&client != stalled_ && client.service(now_)) {
        }
    }
}

void Simulation::run_for(Duration duration) {
    run_until([] { return false; }, duration);
}

bool Simulation::run_until(const std::function<bool()>& done, Duration limit) {
    for (const TimePoint end = now_ + limit; !done(); step()) {
        if (now_ >= end) {
            return false;
        }
    }
    return true;
}

Outcome Simulation::outcome(Client& client, RequestId id) {
    FARVOX_ASSERT(run_until([&] { return client.answer(id).has_value(); }));
    return client.answer(id).value_or(event::Answer()).outcome;
}

void Simulation::teleport(Client& client, const std::string& name, BlockPos feet) {
    FARVOX_ASSERT(game_->teleport(name, feet));
    FARVOX_ASSERT(run_until([&] {
        return client.view().distance_to(chunk_of(feet)) <= View::step_blocks && client.progress().complete();
    }));
    run_for(4 * network.quality.delay + 2 * tick_duration);
}

void Simulation::fill(BlockPos corner, BlockPos other_corner, std::string_view text) {
    bool done = false;
    game_->fill(corner, other_corner, state(text), [&](const Result<int64_t>& changed) { done = *changed >= 0; });
    FARVOX_ASSERT(run_until([&] { return done; }));
}

std::string Simulation::difference_from_server(const Client& client) {
    for (const ColumnPtr& held : client.world().columns()) {
        Column truth = folder_->source->column(held->key)->column;
        if (*held->record != *truth.record || held->floor != truth.floor) {
            return "the record or floor of " + describe_key(held->key.chunk(0));
        }
        for (int32_t y = lowest_chunk(held->key.level); y <= highest_chunk(held->key.level); ++y) {
            if (held->is_buried(y)) {
                continue;
            }
            folder_->source->unbury(truth, y);
            const auto contents = [&](const Column& column) { return column.find(y) ? *column.find(y) : Chunk(); };
            if (contents(*held) != contents(truth)) {
                return describe_key(held->key.chunk(y));
            }
        }
    }
    return "";
}

} // namespace farvox
