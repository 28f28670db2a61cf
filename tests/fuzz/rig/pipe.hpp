// Two transports joined in memory, with no delay and no loss.
#pragma once

#include "protocol/net/transport.hpp"

#include <array>
#include <deque>

namespace farvox::fuzz {

// Outlives its ends.
class Pipe {
public:
    enum Side : uint8_t { client, server };

    std::unique_ptr<Transport> end(Side side) { return std::make_unique<End>(*this, side); }

    // Starts the next connection. What the client had yet to read of the last one is lost.
    PeerId connect() {
        inboxes_[client].clear();
        const TransportEvent event{.kind = TransportEvent::Kind::connected, .peer = ++last_peer_};
        deliver(client, event);
        deliver(server, event);
        return last_peer_;
    }

    void deliver(Side to, TransportEvent event) {
        event.address = {loopback_ip, 1};
        if (to == server || event.peer == last_peer_) {
            inboxes_[to].push_back({event, {event.bytes.begin(), event.bytes.end()}});
        }
    }

private:
    struct Parcel {
        TransportEvent event;
        Bytes bytes;
    };

    class End final : public Transport {
    public:
        End(Pipe& pipe, Side side) : pipe_(pipe), side_(side), other_(side == client ? server : client) {}

        std::optional<TransportEvent> poll() override {
            std::deque<Parcel>& inbox = pipe_.inboxes_[side_];
            if (inbox.empty()) {
                return std::nullopt;
            }
            read_ = std::move(inbox.front());
            inbox.pop_front();
            read_.event.bytes = read_.bytes;
            return read_.event;
        }

        bool send(PeerId peer, uint8_t lane, Delivery /*delivery*/, ByteView bytes) override {
            pipe_.deliver(other_, {.peer = peer, .lane = lane, .bytes = bytes});
            return true;
        }

        void disconnect(PeerId peer, uint32_t code) override {
            drop(peer, code);
            pipe_.deliver(side_, {.kind = TransportEvent::Kind::disconnected, .peer = peer, .code = code});
        }

        void drop(PeerId peer, uint32_t code) override {
            pipe_.deliver(other_, {.kind = TransportEvent::Kind::disconnected, .peer = peer, .code = code});
        }

        void send_datagram(const Address& /*to*/, ByteView /*bytes*/) override {}
        void flush() override {}
        TransportStats stats(PeerId /*peer*/) const override { return {}; }
        Address local_address() const override { return {loopback_ip, 1}; }
        SystemHandle wait_handle() const override { return SystemHandle::none; }

    private:
        Pipe& pipe_;
        Side side_;
        Side other_;
        Parcel read_;
    };

    std::array<std::deque<Parcel>, 2> inboxes_;
    PeerId last_peer_ = 0;
};

} // namespace farvox::fuzz
