// When a client is spoken to. What it is told in one tick shares a datagram, which costs more than all that is in it.
#pragma once

#include "protocol/net/transport.hpp"

namespace farvox {

// Among more players than this, what need not hurry waits for the client's next snapshot.
constexpr size_t most_players_without_crowd = 32;

// Nobody watches through a bot's eyes.
constexpr uint32_t ticks_per_bots_turn = 2;

constexpr bool is_bots_turn(PeerId peer, uint32_t tick) {
    return (tick + peer) % ticks_per_bots_turn == 0;
}

} // namespace farvox
