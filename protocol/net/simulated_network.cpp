#include "protocol/net/simulated_network.hpp"

#include <algorithm>
#include <array>

namespace farvox {

class SimulatedNetwork::Endpoint final : public Transport {
public:
    explicit Endpoint(SimulatedNetwork& network) : network_(network) {}

    ~Endpoint() override {
        while (!routes_.empty()) {
            drop(routes_.begin()->first, 0);
        }
        if (network_.server_ == this) {
            network_.server_ = nullptr;
        }
    }

    void connect_to(Endpoint& server, PeerId peer) {
        routes_[peer].inbox = server.inbox_;
        server.routes_[peer].inbox = inbox_;
        const TimePoint arrival = network_.now_ + 2 * network_.quality.delay;
        const TransportEvent connected{
            .kind = TransportEvent::Kind::connected, .peer = peer, .address = {loopback_ip, 1}};
        inbox_->emplace(arrival, Packet{connected});
        server.inbox_->emplace(arrival, Packet{connected});
    }

    std::optional<TransportEvent> poll() override {
        while (!inbox_->empty() && inbox_->begin()->first <= network_.now_) {
            read_ = std::move(inbox_->extract(inbox_->begin()).mapped());
            if (read_.sender) {
                read_.sender->unacknowledged_bytes -= read_.bytes.size();
                --read_.sender->unacknowledged_packets;
            }
            if (routes_.contains(read_.event.peer)) {
                if (read_.event.kind == TransportEvent::Kind::disconnected) {
                    routes_.erase(read_.event.peer);
                }
                read_.event.bytes = read_.bytes;
                return read_.event;
            }
        }
        return std::nullopt;
    }

    bool send(PeerId peer, uint8_t lane, Delivery delivery, ByteView bytes) override {
        const auto found = routes_.find(peer);
        if (found == routes_.end() || (delivery == Delivery::unreliable && network_.is_lost())) {
            return found != routes_.end();
        }
        Route& route = found->second;
        Packet packet{{.peer = peer, .lane = lane}, {bytes.begin(), bytes.end()}};
        if (delivery == Delivery::reliable) {
            packet.sender = route.stats;
            route.stats->unacknowledged_bytes += bytes.size();
            ++route.stats->unacknowledged_packets;
        }
        route.last_arrival[lane] = std::max(route.last_arrival[lane], network_.now_ + network_.travel_time(delivery));
        route.inbox->emplace(route.last_arrival[lane], std::move(packet));
        return true;
    }

    void disconnect(PeerId peer, uint32_t code) override {
        if (const auto found = routes_.find(peer); found != routes_.end()) {
            const TimePoint after_all = std::max(std::ranges::max(found->second.last_arrival), network_.now_);
            const Packet end{{.kind = TransportEvent::Kind::disconnected, .peer = peer, .code = code}};
            found->second.inbox->emplace(after_all, end);
            inbox_->emplace(after_all + network_.quality.delay, end);
        }
    }

    // What is still on its way is lost, since the end arrives first.
    void drop(PeerId peer, uint32_t code) override {
        if (const auto route = routes_.extract(peer)) {
            route.mapped().inbox->emplace(
                network_.now_, Packet{{.kind = TransportEvent::Kind::disconnected, .peer = peer, .code = code}});
        }
    }

    TransportStats stats(PeerId peer) const override {
        const auto found = routes_.find(peer);
        TransportStats stats = found == routes_.end() ? TransportStats() : *found->second.stats;
        stats.round_trip_ms = static_cast<uint32_t>(to_milliseconds(2 * network_.quality.delay));
        return stats;
    }

    void send_datagram(const Address& /*to*/, ByteView /*bytes*/) override {}
    void flush() override {}
    Address local_address() const override { return {loopback_ip, 1}; }
    SystemHandle wait_handle() const override { return SystemHandle::none; }

private:
    struct Route {
        std::shared_ptr<Inbox> inbox; // the other side's
        std::shared_ptr<TransportStats> stats = std::make_shared<TransportStats>();
        std::array<TimePoint, lane_count> last_arrival{};
    };

    SimulatedNetwork& network_;
    std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
    std::map<PeerId, Route> routes_;
    Packet read_;
};

std::unique_ptr<Transport> SimulatedNetwork::listen() {
    auto endpoint = std::make_unique<Endpoint>(*this);
    server_ = endpoint.get();
    last_peer_ = 0;
    return endpoint;
}

std::unique_ptr<Transport> SimulatedNetwork::connect() {
    auto endpoint = std::make_unique<Endpoint>(*this);
    if (server_ != nullptr) {
        endpoint->connect_to(*server_, ++last_peer_);
    }
    return endpoint;
}

Duration SimulatedNetwork::travel_time(Delivery delivery) {
    Duration time = quality.delay + quality.jitter * (random_() % 101) / 100;
    while (delivery == Delivery::reliable && is_lost()) {
        time += 2 * quality.delay;
    }
    return time;
}

} // namespace farvox
