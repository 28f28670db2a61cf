// What happens to a client, for the game and for bots to react to.
#pragma once

#include "protocol/wire/server_messages.hpp"

namespace farvox {

namespace event {

// `from` is empty when the server itself speaks.
using Chat = message::Chat;

// For a command, `text` is what it printed. For a refusal it is the reason in words.
using Answer = message::Answer;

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

} // namespace event

using ClientEvent = std::variant<event::Chat, event::Answer, event::Joined, event::Left, event::BlockChanged>;

} // namespace farvox
