// What a server sends about entities other than players. protocol/schema/server.fbs says what each message means.
#pragma once

#include "common/entity/entity_kind.hpp"
#include "common/entity/pose.hpp"
#include "common/sim/items.hpp"

namespace farvox {

struct EntityState {
    EntityId id = no_entity;
    KindId kind = 0;
    Pose pose;
    bool moving = false;
    ItemStack items; // that a drop is, or that another kind holds

    bool operator==(const EntityState&) const = default;
};

struct EntityMove {
    EntityId id = no_entity;
    Pose pose; // it arrives rounded to a 128th of a block and a 256th of a turn
};

namespace message {

struct Entities {
    uint32_t tick = 0;
    std::vector<EntityId> hidden;
    std::vector<EntityState> shown;
};

struct EntityMoves {
    uint32_t tick = 0;
    BlockPos origin; // within 255 blocks of every move
    std::vector<EntityMove> moves;
};

} // namespace message

} // namespace farvox
