// The server's end of the encrypted links to all of its clients.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/limits.hpp"
#include "protocol/net/link.hpp"
#include "protocol/net/link_guard.hpp"
#include "protocol/net/status.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>

namespace farvox {

class LinkConnection;

// How many handshakes a server lets run at once.
size_t max_handshakes_for(size_t max_players);

// Since the server started.
struct LinkTotals {
    uint64_t bytes_sent = 0; // Of messages, without encryption, headers and resends.
    uint64_t bytes_received = 0;
    uint64_t refused_connections = 0; // By the limits on handshakes and addresses.
};

// Has no thread and reads no clock. A peer becomes known through a `connected` event once it has proved its key, and
// then gets exactly one `closed` event, whichever side ends the link. Calls that name a closed peer do nothing.
class ServerLink {
public:
    ServerLink(std::unique_ptr<Transport> transport, const Identity& identity, size_t max_players,
               size_t connections_per_address = limits::connections_per_address);
    ServerLink(const ServerLink&) = delete;
    ServerLink& operator=(const ServerLink&) = delete;
    ~ServerLink();

    // Call until it gives nothing, whenever wait_handle() can be read or max_wait() has passed.
    std::optional<LinkEvent> poll(TimePoint now);
    Duration max_wait() const;

    // Always queues, whatever the budget. A peer whose backlog passes the limit is closed as too_slow.
    void send(PeerId peer, Channel channel, ByteView bytes);
    void flush();

    // On the world channel and in order, but it waits to share a packet with the next message to this peer, or for
    // send_held().
    void send_with_next(PeerId peer, ByteView bytes);
    void send_held(PeerId peer);

    // Called at the start of each send(): the last chance to put messages ahead of that one, with send_with_next().
    void set_before_send(std::function<void(PeerId)> before_send) { before_send_ = std::move(before_send); }

    size_t connection_count() const { return connections_.size(); }

    // Whether terrain may be sent now without delaying small messages. Acknowledgements free the budget, so ask again
    // after every round of polling, not only once a tick.
    bool may_send_bulk(PeerId peer);

    // What was sent before still arrives, and then the reason. An empty text stands for describe(reason).
    void close(PeerId peer, CloseReason reason, std::string_view text = {});

    // Closes every link and refuses new ones. Poll until idle() to see the reasons delivered.
    void shut_down(CloseReason reason = CloseReason::shutting_down, std::string_view text = {});
    bool idle() const { return connections_.empty(); }

    // For new connections.
    void set_connections_per_address(size_t most) { guard_.set_connections_per_address(most); }

    // As Transport has them. Closing says `farewell` once to those who came by it.
    Result<Entrance> open_entrance(const Address& address) { return transport_->open_entrance(address); }
    void close_entrance(std::string_view farewell);

    // What status queries are told.
    const ServerStatus& status() const { return status_; }
    void set_status(ServerStatus status) { status_ = std::move(status); }

    const Identity& identity() const { return identity_; }
    LinkStats stats(PeerId peer) const;
    const LinkTotals& totals() const { return totals_; }
    Address address_of(PeerId peer) const;
    Address local_address() const { return transport_->local_address(); }
    SystemHandle wait_handle() const { return transport_->wait_handle(); }

private:
    LinkConnection* find(PeerId peer) const;
    void accept(const TransportEvent& event);
    std::optional<LinkEvent> handle(const TransportEvent& event);
    std::optional<LinkEvent> take_waiting_event();
    void review(const LinkConnection& connection);
    void expire_connections();

    std::unique_ptr<Transport> transport_;
    Identity identity_;
    LinkGuard guard_;
    LinkTotals totals_;
    ServerStatus status_;
    std::function<void(PeerId)> before_send_;
    std::unordered_map<PeerId, std::unique_ptr<LinkConnection>> connections_;
    std::deque<PeerId> to_review_; // Connections that have events waiting, or are finished.
    size_t events_this_round_ = 0;
    TimePoint now_{};
    TimePoint next_expiry_{};
    std::optional<TimePoint> paced_at_; // When bulk was last held back only to keep its pace.
    std::optional<CloseReason> shut_down_for_;
};

} // namespace farvox
