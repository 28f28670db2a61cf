// Unencrypted connections that carry packets on numbered lanes: ENet in the game, or a simulation in tests.
#pragma once

#include "common/base/bytes.hpp"
#include "common/platform/file_handle.hpp"
#include "protocol/net/address.hpp"

#include <optional>

namespace farvox {

// Names one connection. A transport never gives the same id twice, and never 0.
using PeerId = uint32_t;

constexpr uint8_t lane_count = 5;

// Both kinds arrive in the order sent within their lane.
enum class Delivery : uint8_t { reliable, unreliable };

struct TransportEvent {
    enum class Kind : uint8_t {
        connected,
        packet,
        disconnected,
        datagram, // A status query, which belongs to no connection.
    };

    Kind kind = Kind::packet;
    PeerId peer = 0;
    Address address{}; // Of `connected` and `datagram`.
    uint8_t lane = 0;
    ByteView bytes{};  // Valid until the next poll.
    uint32_t code = 0; // What the other side gave to disconnect or drop; 0 after a time-out.
};

struct TransportStats {
    uint32_t round_trip_ms = 0;
    size_t unacknowledged_bytes = 0; // Of reliable packets, queued or in flight.
    size_t unacknowledged_packets = 0;
    uint32_t recent_sends = 0; // These two count pieces of packets, and may restart from zero together.
    uint32_t recent_resends = 0;
};

// A second socket, through which a server opens to others while it runs.
struct Entrance {
    Address address;
    SystemHandle wait_handle = SystemHandle::none;
};

// Used by one thread at a time. Calls that name a peer which is gone do nothing.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    // Sends, receives and resends without blocking, and gives the next event. What it sends may wait for a flush, or
    // for the next poll after one that gave nothing.
    virtual std::optional<TransportEvent> poll() = 0;

    // Queues a packet for the next flush or poll. False if the packet cannot be taken.
    virtual bool send(PeerId peer, uint8_t lane, Delivery delivery, ByteView bytes) = 0;
    virtual void send_datagram(const Address& to, ByteView bytes) = 0;
    virtual void flush() = 0;

    // Ends the connection once everything queued has arrived. A `disconnected` event follows on both sides.
    virtual void disconnect(PeerId peer, uint32_t code) = 0;

    // Ends the connection now, with no event on this side. The other side is told once, unreliably.
    virtual void drop(PeerId peer, uint32_t code) = 0;

    virtual TransportStats stats(PeerId peer) const = 0;
    virtual Address local_address() const = 0;

    // What a Waiter watches to learn that poll has work, or none when there is no socket.
    virtual SystemHandle wait_handle() const = 0;

    // There is at most one. Those who came by it hear nothing once it is closed.
    virtual Result<Entrance> open_entrance(const Address& /*address*/) { return fail("this server has no sockets"); }
    virtual void close_entrance() {}
    virtual bool came_by_entrance(PeerId /*peer*/) const { return false; }
};

} // namespace farvox
