// A network in memory, on the simulation's clock, with seeded delay, jitter and loss.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/transport.hpp"

#include <map>
#include <random>

namespace farvox {

struct LinkQuality {
    Duration delay = std::chrono::milliseconds(5); // one way
    Duration jitter{};
    double loss = 0; // a reliable packet that is lost comes a round trip later, so lanes overtake each other
};

class SimulatedNetwork {
public:
    SimulatedNetwork(const TimePoint& now, uint32_t seed) : now_(now), random_(seed) {}

    // Replaces the server that was listening, whose clients hear no more of it.
    std::unique_ptr<Transport> listen();
    std::unique_ptr<Transport> connect();

    LinkQuality quality;

private:
    class Endpoint;

    struct Packet {
        TransportEvent event;
        Bytes bytes;
        std::shared_ptr<TransportStats> sender; // of a reliable packet, which counts until it is read
    };

    using Inbox = std::multimap<TimePoint, Packet>;

    Duration travel_time(Delivery delivery);
    bool is_lost() { return static_cast<double>(random_()) < quality.loss * std::mt19937::max(); }

    const TimePoint& now_;
    std::mt19937 random_;
    Endpoint* server_ = nullptr;
    PeerId last_peer_ = 0;
};

} // namespace farvox
