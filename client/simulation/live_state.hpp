// What a running game holds that world.db lacks, or has only roughly: wild creatures, shots in flight, and each body
// to the last bit.
#pragma once

#include "server/game/game.hpp"

namespace farvox::simulation {

struct LiveCreature {
    std::string maker;
    std::string name_tag;
    server::Owner owner;
    EntityLook look;
    EntityAction action;
    glm::dvec3 home{0};
    std::optional<server::HerdPlace> herd;
    std::string harmed_by;
};

struct LiveEntity {
    EntityId id = no_entity;
    KindId kind = 0;
    Body body;
    Gaze gaze;
    ItemStack items;
    server::Cause cause;
    TimePoint ready_at;
    uint16_t health = 0;
    std::string data;
    bool is_wild = false;
    bool is_in_flight = false;
    bool moving = false;
    std::optional<LiveCreature> creature;
};

struct LiveDig {
    BlockPos pos;
    Duration left{};
};

struct LivePlayer {
    std::string name;
    Body body;
    EntityId mount = no_entity;
    int ticks_until_harm = 0;
    server::CombatState combat; // without what is under way
    bool is_passenger = false;
    std::optional<LiveDig> dig{};
};

struct LiveState {
    server::GameSettings settings; // with which a game starts at this time of day and in this weather
    std::vector<LiveEntity> entities;
    std::vector<LivePlayer> players; // in the order in which they joined
    server::Projectiles projectiles;
};

// Has the game's next service commit all that world.db can hold.
void commit_everything(server::Game& game);

LiveState capture_live_state(server::Game& game);

// Into a game that has started from the world.db of that moment: the first before anyone joins, and the second once
// all have.
void restore_entities(server::Game& game, const LiveState& state);
void restore_players(server::Game& game, const LiveState& state);

// Once each player's client has asked for its dig again: that then has only so long to go as it had.
void restore_digs(server::Game& game, const LiveState& state);

// Tells a player where their body is, ahead of the tick's own word.
void tell_body(server::Game& game, const server::Player& player);

// And all else about them that has changed.
void tell_players(server::Game& game);

} // namespace farvox::simulation
