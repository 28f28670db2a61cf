// Tells each player where their body is, and where the others are.
#pragma once

#include "server/players/players.hpp"

namespace farvox {

// A snapshot fits one datagram. It has the nearest players, some of the others nearby in turn, and a few of all the
// rest in turn: so the further away someone is, the less often they are told of.
void send_snapshots(Players& players, uint32_t tick);

} // namespace farvox
