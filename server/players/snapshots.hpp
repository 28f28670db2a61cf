// Tells each player where their body is, and where the others are.
#pragma once

#include "server/players/players.hpp"

namespace farvox {

// A snapshot fits one datagram: it has the nearest players, and a few of all the others in turn.
void send_snapshots(Players& players, uint32_t tick);

} // namespace farvox
