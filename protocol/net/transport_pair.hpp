// Two transports as one, so that a server which listens on loopback can later listen on the network too.
#pragma once

#include "protocol/net/transport.hpp"

#include <array>
#include <memory>

namespace farvox {

// The lowest bit of a peer's id says which of the two has it. Whoever adds the second must also wait on its handle.
class TransportPair final : public Transport {
public:
    explicit TransportPair(std::unique_ptr<Transport> first) : members_{std::move(first), nullptr} {}

    void add_second(std::unique_ptr<Transport> second) { members_[1] = std::move(second); }
    const Transport* second() const { return members_[1].get(); }

    // They take turns, so that neither starves the other.
    std::optional<TransportEvent> poll() override {
        for (size_t turn = 0; turn < members_.size(); ++turn) {
            last_polled_ ^= 1U;
            if (auto event = members_[last_polled_] ? members_[last_polled_]->poll() : std::nullopt) {
                event->peer = (event->peer << 1U) | last_polled_;
                return event;
            }
        }
        return std::nullopt;
    }

    bool send(PeerId peer, uint8_t lane, Delivery delivery, ByteView bytes) override {
        return member_of(peer).send(peer >> 1U, lane, delivery, bytes);
    }

    // It leaves through the one that gave the last event, which it answers.
    void send_datagram(const Address& to, ByteView bytes) override { member_of(last_polled_).send_datagram(to, bytes); }

    void flush() override {
        for (const std::unique_ptr<Transport>& member : members_) {
            if (member) {
                member->flush();
            }
        }
    }

    void disconnect(PeerId peer, uint32_t code) override { member_of(peer).disconnect(peer >> 1U, code); }
    void drop(PeerId peer, uint32_t code) override { member_of(peer).drop(peer >> 1U, code); }
    TransportStats stats(PeerId peer) const override { return member_of(peer).stats(peer >> 1U); }
    Address local_address() const override { return members_[0]->local_address(); }
    int wait_handle() const override { return members_[0]->wait_handle(); }

private:
    Transport& member_of(PeerId peer) const { return *members_[peer & 1U]; }

    std::array<std::unique_ptr<Transport>, 2> members_;
    uint32_t last_polled_ = 0;
};

} // namespace farvox
