// What a server sends about entities other than players, sounds and particles. protocol/schema/server.fbs says what
// each message means.
#pragma once

#include "common/entity/entity_kind.hpp"
#include "common/entity/pose.hpp"
#include "common/sim/items/items.hpp"
#include "common/sim/movement/riding.hpp"

namespace farvox {

struct EntityState {
    EntityId id = no_entity;
    KindId kind = 0;
    Pose pose;
    bool moving = false;
    ItemStack items;     // that a drop is, or that another kind holds
    uint16_t health = 0; // 0 for what cannot be hurt
    std::string name_tag;
    EntityAction action;
    EntityLook look;
    Watched watched;
    std::string owner; // a player's name, or empty
    std::optional<Rider> rider;
    std::optional<Rider> passenger;

    bool operator==(const EntityState&) const = default;
};

struct EntityMove {
    EntityId id = no_entity;
    Pose pose; // it arrives rounded to a 128th of a block and a 256th of a turn
};

// What a player does that their pose does not tell: "swing", "hurt", "die", or an action of their model.
struct PlayerAction {
    uint32_t player = 0;
    std::string animation;

    bool operator==(const PlayerAction&) const = default;
};

namespace message {

struct Entities {
    uint32_t tick = 0;
    std::vector<EntityId> hidden;
    std::vector<EntityState> shown;
    std::vector<EntityId> died; // of `hidden`
    std::vector<PlayerAction> player_actions;
};

struct EntityMoves {
    uint32_t tick = 0;
    BlockPos origin; // within 255 blocks of every move
    std::vector<EntityMove> moves;
};

struct PlaySound {
    std::string name;
    std::optional<glm::dvec3> position; // nothing for a sound in the player's own head
    float volume = 1;
    float pitch = 1;
};

struct EmitParticles {
    std::string name;
    glm::dvec3 position{0};
    uint16_t count = 0;    // 0 for the effect's own
    glm::vec3 velocity{0}; // on top of its own
};

struct Ride {
    EntityId entity = no_entity;
    Mount mount;
};

} // namespace message

} // namespace farvox
