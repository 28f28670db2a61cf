// The life of one link, the same at both ends: handshake, encrypted messages, and closing with a reason.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/bundle.hpp"
#include "protocol/net/handshake.hpp"
#include "protocol/net/send_budget.hpp"

#include <deque>

namespace farvox {

// Its owner passes on the transport's events, and after each call takes the events that are waiting.
class LinkConnection {
public:
    LinkConnection(Transport& transport, const Identity& identity, const HandshakeOptions& options);

    void on_connected(PeerId peer, const Address& address);
    std::optional<LinkEvent> on_packet(uint8_t lane, ByteView packet);
    void on_disconnected(uint32_t code);

    // Gives up on a handshake or a goodbye that takes too long.
    void check_deadline(TimePoint now);

    bool has_event() const { return connected_event_ || closed_event_ || (phase_ == Phase::open && !early_.empty()); }
    std::optional<LinkEvent> take_event();

    void send(Channel channel, ByteView message);

    // Keeps a message for the world channel until the next send on any channel, or until a bundle's worth waits.
    void hold(ByteView message);
    void send_held();

    SendBudget::Verdict judge_bulk(TimePoint now);

    // Says why, after what is queued.
    void close(CloseReason reason, std::string_view text);

    // Does not wait for anything.
    void abort(CloseReason reason);

    bool was_established() const { return cipher_.has_value(); }
    bool is_finished() const { return phase_ == Phase::finished; }
    PeerId peer() const { return peer_; }
    const Address& address() const { return address_; }
    LinkStats stats() const;

private:
    enum class Phase : uint8_t {
        connecting,
        handshaking,
        open,
        draining, // The other side said goodbye. Its last messages on other lanes may still be on the way.
        closing,  // We said goodbye, and wait for that to arrive.
        finished,
    };

    struct EarlyPacket {
        uint8_t lane = 0;
        Bytes bytes;
    };

    void enter(Phase phase);
    void advance_handshake(uint8_t lane, ByteView packet);
    std::optional<LinkEvent> open_packet(uint8_t lane, ByteView packet);
    void receive_control(ByteView message);
    std::optional<LinkEvent> next_of_bundle();
    void send_now(Channel channel, ByteView message);
    bool transmit(uint8_t lane, ByteView packet);
    void report_closed(CloseReason reason, std::string_view text);

    Transport& transport_;
    LinkRole role_;
    PeerId peer_ = 0;
    Address address_;
    PublicKey peer_key_{};

    Phase phase_ = Phase::connecting;
    std::optional<TimePoint> phase_start_; // Set by the first check of the deadline.
    std::optional<Handshake> handshake_;
    std::optional<Cipher> cipher_;
    std::deque<EarlyPacket> early_; // Packets that overtook the client's proof on another lane.
    std::optional<control::Close> farewell_;

    bool connected_event_ = false;
    std::optional<control::Close> closed_event_;

    bool peer_reads_bundles_ = false;
    BundleWriter held_;
    BundleReader unread_; // Of the packet that was opened last.
    SendBudget budget_;
    uint64_t bytes_sent_ = 0;
    uint64_t bytes_received_ = 0;
    uint64_t packets_sent_ = 0; // Reliable ones.
};

} // namespace farvox
