// Looks at a raw datagram before ENet does, for commands that would make ENet hold memory that it does not count.
#pragma once

#include "common/base/bytes.hpp"

namespace farvox {

enum class Screening : uint8_t { pass, connect_request, discard };

// ENet bounds only the payload that waits in a peer's queues. So this discards packets too short to be encrypted,
// fragments whose count is out of proportion to their packet (each costs a bitmap), and unreliable fragments (which
// ENet never subtracts from its count when they are abandoned).
Screening screen_datagram(ByteView datagram);

// Makes a connect request that passed the screen say that its sender's last session was `session`. ENet then gives the
// new connection another one.
void name_last_session(std::span<uint8_t> request, uint8_t session);

// The place among a host's peers of the one that a datagram is for, which passed the screen.
size_t peer_slot_of(ByteView datagram);

// Whether it carries all or a part of the reliable packet that comes next on a lane. `awaited` has ENet's sequence
// number of that packet for each lane.
bool carries_awaited_packet(ByteView datagram, std::span<const uint16_t> awaited);

// Two of ENet's datagrams for one peer as one, in `room`. Empty if they do not fit, or the first awaits an answer.
ByteView join_datagrams(ByteView first, ByteView second, std::span<uint8_t> room);

} // namespace farvox
