// What happens to a client, for the game and for bots to react to.
#pragma once

#include "protocol/wire/server_messages.hpp"

namespace farvox::client {

namespace event {

// `from` is empty when the server itself speaks.
using Chat = message::Chat;

// For a command, `text` is what it printed. For a refusal it is the reason in words.
using Answer = message::Answer;

// The server has turned the player's head.
using Turned = message::Turn;

struct Joined {
    PlayerInfo player;
};

struct Left {
    PlayerInfo player;
};

// Confirmed by the server. A change of a great many blocks at once comes without events.
struct BlockChanged {
    BlockPos pos;
    StateId before = air;
    StateId after = air;
};

// Health was lost. With `died`, the inventory lies where it happened and the player is back at their bed or the spawn.
struct Hurt {
    std::string cause;
    uint8_t health = 0;
    bool died = false;
    std::string attacker;             // a player's name or an entity's kind, if one did it
    std::string death_text;           // with `died`, a sentence that says how
    std::optional<glm::dvec3> from{}; // of an attack
};

// The inventory holds more of an item than it did.
struct Gained {
    ItemStack items;
};

struct FormOpened {
    std::string name;
};

// Only with ClientOptions::effect_events.
using Sound = message::PlaySound;
using Particles = message::EmitParticles;
using HitLanded = message::HitLanded;

} // namespace event

using ClientEvent =
    std::variant<event::Chat, event::Answer, event::Joined, event::Left, event::BlockChanged, event::Hurt,
                 event::Gained, event::Turned, event::FormOpened, event::Sound, event::Particles, event::HitLanded>;

} // namespace farvox::client
