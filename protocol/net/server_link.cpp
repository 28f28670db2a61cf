#include "protocol/net/server_link.hpp"

#include "protocol/net/link_connection.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

constexpr std::chrono::milliseconds expiry_interval{100};
constexpr std::chrono::milliseconds resend_check_interval{25};
constexpr std::chrono::milliseconds pacing_interval{4};
constexpr std::chrono::milliseconds idle_interval{60'000};

} // namespace

size_t max_handshakes_for(size_t max_players) {
    return std::clamp(max_players, limits::min_unfinished_handshakes, limits::max_unfinished_handshakes);
}

ServerLink::ServerLink(std::unique_ptr<Transport> transport, const Identity& identity, size_t max_players,
                       size_t connections_per_address)
    : transport_(std::move(transport)), identity_(identity),
      guard_(max_handshakes_for(max_players), connections_per_address) {}

ServerLink::~ServerLink() = default;

std::optional<LinkEvent> ServerLink::poll(TimePoint now) {
    now_ = now;

    // A round of polling ends even under a flood, so that the caller gets to its tick.
    while (++events_this_round_ <= limits::max_events_per_poll) {
        if (std::optional<LinkEvent> waiting = take_waiting_event()) {
            return waiting;
        }
        if (const std::optional<TransportEvent> event = transport_->poll()) {
            if (std::optional<LinkEvent> message = handle(*event)) {
                return message;
            }
        } else if (now >= next_expiry_) {
            expire_connections();
        } else {
            break;
        }
    }
    if (std::exchange(events_this_round_, 0) > limits::max_events_per_poll) {
        expire_connections();
    }
    return std::nullopt;
}

void ServerLink::send(PeerId peer, Channel channel, ByteView bytes) {
    if (before_send_) {
        before_send_(peer);
    }
    if (LinkConnection* connection = find(peer)) {
        connection->send(channel, bytes);
        totals_.bytes_sent += bytes.size();
        review(*connection);
    }
}

void ServerLink::send_with_next(PeerId peer, ByteView bytes) {
    if (LinkConnection* connection = find(peer)) {
        connection->hold(bytes);
        totals_.bytes_sent += bytes.size();
        review(*connection);
    }
}

void ServerLink::send_held(PeerId peer) {
    if (LinkConnection* connection = find(peer)) {
        connection->send_held();
        review(*connection);
    }
}

void ServerLink::flush() {
    transport_->flush();
}

bool ServerLink::may_send_bulk(PeerId peer) {
    LinkConnection* connection = find(peer);
    if (connection == nullptr) {
        return false;
    }
    const SendBudget::Verdict verdict = connection->judge_bulk(now_);
    if (verdict == SendBudget::Verdict::wait_a_moment) {
        paced_at_ = now_;
    }
    return verdict == SendBudget::Verdict::send;
}

Duration ServerLink::max_wait() const {
    if (!to_review_.empty()) {
        return Duration::zero();
    }
    if (paced_at_ == now_) {
        return pacing_interval;
    }
    return connections_.empty() ? idle_interval : resend_check_interval;
}

void ServerLink::close(PeerId peer, CloseReason reason, std::string_view text) {
    if (LinkConnection* connection = find(peer)) {
        connection->close(reason, text);
        review(*connection);
    }
}

void ServerLink::close_entrance(std::string_view farewell) {
    std::vector<LinkConnection*> guests;
    for (const auto& [peer, connection] : connections_) {
        if (transport_->came_by_entrance(peer)) {
            close(peer, CloseReason::kicked, farewell);
            guests.push_back(connection.get());
        }
    }
    transport_->flush();
    for (LinkConnection* guest : guests) {
        guest->abort(CloseReason::kicked);
        review(*guest);
    }
    transport_->close_entrance();
}

void ServerLink::shut_down(CloseReason reason, std::string_view text) {
    if (shut_down_for_) {
        return;
    }
    shut_down_for_ = reason;
    for (const auto& [peer, connection] : connections_) {
        close(peer, reason, text);
    }
}

LinkStats ServerLink::stats(PeerId peer) const {
    const LinkConnection* connection = find(peer);
    return connection != nullptr ? connection->stats() : LinkStats();
}

Address ServerLink::address_of(PeerId peer) const {
    const LinkConnection* connection = find(peer);
    return connection != nullptr ? connection->address() : Address();
}

LinkConnection* ServerLink::find(PeerId peer) const {
    const auto found = connections_.find(peer);
    return found != connections_.end() ? found->second.get() : nullptr;
}

void ServerLink::accept(const TransportEvent& event) {
    if (shut_down_for_) {
        transport_->drop(event.peer, static_cast<uint32_t>(*shut_down_for_));
        return;
    }
    if (const LinkGuard::Verdict verdict = guard_.admit(event.peer, event.address.ip, now_);
        verdict != LinkGuard::Verdict::admitted) {
        const CloseReason reason =
            verdict == LinkGuard::Verdict::server_busy ? CloseReason::server_full : CloseReason::too_many_requests;
        transport_->drop(event.peer, static_cast<uint32_t>(reason));
        ++totals_.refused_connections;
        return;
    }
    auto connection =
        std::make_unique<LinkConnection>(*transport_, identity_, HandshakeOptions{.role = LinkRole::server});
    connection->on_connected(event.peer, event.address);
    connections_[event.peer] = std::move(connection);
}

std::optional<LinkEvent> ServerLink::handle(const TransportEvent& event) {
    std::optional<LinkEvent> message;
    if (event.kind == TransportEvent::Kind::datagram) {
        transport_->send_datagram(event.address, answer_status_query(event.bytes, status_));
    } else if (event.kind == TransportEvent::Kind::connected) {
        accept(event);
    } else if (LinkConnection* connection = find(event.peer)) {
        if (event.kind == TransportEvent::Kind::disconnected) {
            connection->on_disconnected(event.code);
        } else if (guard_.allows_packet(event.peer, event.bytes.size(), now_)) {
            message = connection->on_packet(event.lane, event.bytes);
            totals_.bytes_received += message ? message->bytes.size() : 0;
        } else {
            connection->close(CloseReason::too_many_requests, {});
        }
        review(*connection);
    }
    return message;
}

// Connections are destroyed only here, so the bytes of an event last until the next poll whatever the caller does.
std::optional<LinkEvent> ServerLink::take_waiting_event() {
    for (; !to_review_.empty(); to_review_.pop_front()) {
        LinkConnection* connection = find(to_review_.front());
        if (connection == nullptr) {
            continue;
        }
        if (std::optional<LinkEvent> event = connection->take_event()) {
            guard_.establish(event->peer);
            return event;
        }
        if (connection->is_finished()) {
            guard_.release(to_review_.front(), now_);
            connections_.erase(to_review_.front());
        }
    }
    return std::nullopt;
}

void ServerLink::review(const LinkConnection& connection) {
    const bool just_queued = !to_review_.empty() && to_review_.back() == connection.peer();
    if ((connection.has_event() || connection.is_finished()) && !just_queued) {
        to_review_.push_back(connection.peer());
    }
}

void ServerLink::expire_connections() {
    next_expiry_ = now_ + expiry_interval;
    for (const auto& [peer, connection] : connections_) {
        connection->check_deadline(now_);
        review(*connection);
    }
}

} // namespace farvox
