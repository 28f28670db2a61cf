// A UDP relay on loopback that behaves like a real link: delay, jitter, loss and a rate limit.
#pragma once

#include "common/base/result.hpp"
#include "protocol/net/address.hpp"

#include <memory>

namespace farvox {

// Each applies to both directions, and to each client separately.
struct LinkConditions {
    uint32_t round_trip_ms = 0;
    uint32_t jitter_ms = 0;        // Up to this much more each way, at random, so datagrams overtake each other.
    double loss = 0;               // The share of datagrams that vanish.
    uint32_t bytes_per_second = 0; // Counting IP and UDP headers; 0 for no limit.
    uint32_t buffer_ms = 200;      // Datagrams that would wait longer than this for the rate limit are dropped.
    uint32_t seed = 1;
};

// UDP payload that entered the relay, whether or not it came out.
struct RelayTotals {
    uint64_t bytes_to_clients = 0;
    uint64_t bytes_to_server = 0;
    uint64_t datagrams_dropped = 0;
    size_t largest_datagram = 0;
};

// Runs on its own thread. Clients connect to address() instead of to the server.
class Relay {
public:
    static Result<std::unique_ptr<Relay>> start(const Address& server, const LinkConditions& conditions);
    ~Relay();

    Address address() const;
    RelayTotals totals() const;

    // Takes effect with the next datagram. A loss of 1 cuts the link.
    void set_conditions(const LinkConditions& conditions);

private:
    class Engine;

    explicit Relay(std::unique_ptr<Engine> engine);

    std::unique_ptr<Engine> engine_;
};

} // namespace farvox
