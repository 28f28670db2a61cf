#include "client/simulation/live_state.hpp"

#include "server/rules/creatures/riding.hpp"
#include "server/rules/items/belongings.hpp"

#include <algorithm>

namespace farvox::simulation {
namespace {

using server::Entity;
using server::Game;
using server::Player;

LiveEntity capture(const Entity& entity) {
    LiveEntity live{entity.id,       entity.kind,   entity.body, entity.gaze,    entity.items,        entity.cause,
                    entity.ready_at, entity.health, entity.data, entity.is_wild, entity.is_in_flight, entity.moving};
    if (const server::Creature* creature = entity.creature.get()) {
        live.creature = {creature->maker,  creature->name_tag, creature->owner, creature->look,
                         creature->action, creature->home,     creature->herd,  creature->harmed_by};
    }
    return live;
}

LivePlayer capture(const Player& player, TimePoint now) {
    LivePlayer live{player.info.name, player.mover.body(), player.mount, player.ticks_until_harm, player.combat};
    live.combat.use.reset();
    live.combat.pending_hits.clear();
    if (player.dig) {
        live.dig = {std::get<message::SetBlock>(player.actions.front()).pos, player.dig->ends_at - now};
    }
    return live;
}

// Ticks count from 0 in the new game, so what began in one has begun just now.
std::unique_ptr<server::Creature> revive(const LiveCreature& live) {
    auto creature = std::make_unique<server::Creature>();
    creature->maker = live.maker;
    creature->name_tag = live.name_tag;
    creature->owner = live.owner;
    creature->look = live.look;
    creature->action = live.action.loops ? EntityAction{live.action.animation, 0, true} : EntityAction();
    creature->herd = live.herd;
    creature->harmed_by = live.harmed_by;
    return creature;
}

void remount(Game& game, const LivePlayer& live) {
    Player* player = game.play().players.find(live.name);
    if (Entity* creature = game.entities().find(live.mount); creature != nullptr && player != nullptr) {
        static_cast<void>(server::mount(game.play(), *player, *creature)); // or else they stand where they rode
    }
}

} // namespace

void commit_everything(Game& game) {
    for (auto& [peer, player] : game.play().players.all()) {
        player.must_save = true;
    }
    game.mod_world().calls.save_age();
    game.when_saved([](const Result<>& /*saved*/) {});
}

LiveState capture_live_state(Game& game) {
    LiveState state{.settings = game.settings(), .projectiles = game.play().projectiles};
    state.settings.time_of_day = game.day_clock().time_of_day;
    state.settings.weather = game.day_clock().weather;
    for (const Entity* entity : game.entities().by_rising_id()) {
        if (entity->layer != server::Layer::players) {
            state.entities.push_back(capture(*entity));
        }
    }
    for (const auto& [peer, player] : game.players()) {
        state.players.push_back(capture(player, game.now()));
        if (const Entity* mount = game.entities().find(player.mount)) {
            state.players.back().is_passenger = mount->creature->passenger.value_or(Rider()).player == player.info.id;
        }
    }
    return state;
}

// Their rows are passed over later, since they are in memory by then.
void restore_entities(Game& game, const LiveState& state) {
    server::Entities& entities = game.entities();
    for (const LiveEntity& live : state.entities) {
        Entity made{.id = live.id,
                    .kind = live.kind,
                    .body = live.body,
                    .gaze = live.gaze,
                    .items = live.items,
                    .cause = live.cause,
                    .ready_at = live.ready_at,
                    .health = live.health,
                    .data = live.data,
                    .creature = live.creature ? revive(*live.creature) : nullptr,
                    .is_in_flight = live.is_in_flight};
        Entity& entity = live.is_wild ? entities.spawn_wild(std::move(made)) : entities.load(std::move(made));
        entity.body = live.body;
        entity.moving = live.moving;
        if (live.creature) {
            entity.creature->home = live.creature->home;
        }
        entities.moved(entity);
    }
    game.play().projectiles = state.projectiles;
}

// Whoever gets on first steers.
void restore_players(Game& game, const LiveState& state) {
    for (const bool passengers : {false, true}) {
        for (const LivePlayer& live : state.players) {
            if (live.is_passenger == passengers) {
                remount(game, live);
            }
        }
    }
    for (const LivePlayer& live : state.players) {
        Player* player = game.play().players.find(live.name);
        FARVOX_ASSERT(player != nullptr);
        if (player->mover.body().riding == live.body.riding) {
            player->entity.body = live.body;
            game.entities().moved(player->entity);
        }
        player->ticks_until_harm = live.ticks_until_harm;
        player->combat = live.combat;
    }
}

void restore_digs(Game& game, const LiveState& state) {
    for (const LivePlayer& live : state.players) {
        if (Player* player = game.play().players.find(live.name); live.dig && player != nullptr && player->dig) {
            player->dig->ends_at = game.now() + live.dig->left;
            player->dig->body_ends_at = player->mover.clock() + live.dig->left;
        }
    }
}

void tell_body(Game& game, const Player& player) {
    game.play().players.send(player, Channel::motion,
                             message::Snapshot{.tick = game.tick_number(),
                                               .next_input = player.mover.next_input(),
                                               .body = player.mover.body(),
                                               .teleports = player.mover.teleports()});
}

void tell_players(Game& game) {
    server::Players& players = game.play().players;
    players.tell_news();
    game.tell_entities();
    for (auto& [peer, player] : players.all()) {
        game.overrides().tell(player, game.now());
        game.screens().tell(player, game.now());
        server::tell_belongings(game.play(), player);
        tell_body(game, player);
    }
}

} // namespace farvox::simulation
