// The events of using items and of fighting.
#pragma once

#include "server/rules/blocks/using.hpp"
#include "server/rules/events.hpp"

namespace farvox::server {

struct AimedBlock {
    BlockPos pos;
    Face face = Face::up;
    StateId state = air;
};

// The place button has gone down on an item that has a use.
struct UseItemEvent {
    const Player& player;
    Slot slot = 0;
    const ItemStack& stack;
    std::optional<AimedBlock> aimed;
};

// Only told, so that the item's behaviour runs.
struct ItemBehaviourEvent {
    const UseItemEvent& use;
    std::optional<Duration> held_for; // when the button comes up again
    BehaviourOutcome& outcome;
    bool& is_refused;
};

// Only told, within a tick of any change to the items that a player wears.
struct EquipEvent {
    const Player& player;
    Slot slot = 0;
    ItemId before = no_item;
    ItemId after = no_item;
};

// Only asked: two players who may both fight are about to.
struct PvpEvent {
    const Player& attacker;
    const Player& victim;
};

// Only told: the shield in that slot has taken all of an attack.
struct ShieldEvent {
    const Player& player;
    const Harm& harm;
    Slot slot = 0;
};

// Only told: a shot has met a block or a body. A listener may remove either entity.
struct LandedEvent {
    const Entity& entity;
    std::optional<AimedBlock> block;
    const Entity* target = nullptr;
};

} // namespace farvox::server
