#include "protocol/net/client_link.hpp"

#include "protocol/net/link_connection.hpp"

namespace farvox {

ClientLink::ClientLink(std::unique_ptr<Transport> transport, const Identity& identity,
                       const std::optional<PublicKey>& expected_server_key, uint32_t version)
    : transport_(std::move(transport)), identity_(identity),
      connection_(std::make_unique<LinkConnection>(*transport_, identity_,
                                                   HandshakeOptions{LinkRole::client, version, expected_server_key})) {}

ClientLink::~ClientLink() {
    transport_->flush();
    connection_->abort(CloseReason::left);
}

std::optional<LinkEvent> ClientLink::poll(TimePoint now) {
    while (true) {
        if (std::optional<LinkEvent> waiting = connection_->take_event()) {
            return waiting;
        }
        const std::optional<TransportEvent> event = transport_->poll();
        if (!event) {
            connection_->check_deadline(now);
            return connection_->take_event();
        }
        if (std::optional<LinkEvent> message = handle(*event)) {
            return message;
        }
    }
}

void ClientLink::send(Channel channel, ByteView bytes) {
    connection_->send(channel, bytes);
}

void ClientLink::flush() {
    transport_->flush();
}

void ClientLink::close(CloseReason reason, std::string_view text) {
    connection_->close(reason, text);
}

bool ClientLink::idle() const {
    return connection_->is_finished();
}

const Address& ClientLink::server_address() const {
    return connection_->address();
}

LinkStats ClientLink::stats() const {
    return connection_->stats();
}

std::optional<LinkEvent> ClientLink::handle(const TransportEvent& event) {
    if (event.kind == TransportEvent::Kind::connected) {
        connection_->on_connected(event.peer, event.address);
    } else if (event.kind == TransportEvent::Kind::packet) {
        return connection_->on_packet(event.lane, event.bytes);
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        connection_->on_disconnected(event.code);
    }
    return std::nullopt;
}

} // namespace farvox
