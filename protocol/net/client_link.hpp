// A client's encrypted link to one server.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/link.hpp"

#include <memory>
#include <optional>

namespace farvox {

class LinkConnection;

// Has no thread and reads no clock. Gives `connected` once the server has proved its key, and exactly one `closed`,
// also when it never connected. Destroying an open link tells the server, but unsent messages are lost.
class ClientLink {
public:
    // A server whose key is not `expected_server_key` is refused before it learns who the client is.
    ClientLink(std::unique_ptr<Transport> transport, const Identity& identity,
               const std::optional<PublicKey>& expected_server_key, uint32_t version = protocol_version);
    ClientLink(const ClientLink&) = delete;
    ClientLink& operator=(const ClientLink&) = delete;
    ~ClientLink();

    // Call until it gives nothing, whenever wait_handle() can be read and at least every 50 ms.
    std::optional<LinkEvent> poll(TimePoint now);

    // Does nothing before `connected` or after closing.
    void send(Channel channel, ByteView bytes);
    void flush();

    // What was sent before still arrives if the link is polled until it is idle(), which takes two round trips.
    void close(CloseReason reason = CloseReason::left, std::string_view text = {});
    bool idle() const;

    LinkStats stats() const;
    const Address& server_address() const; // the one that answered
    SystemHandle wait_handle() const { return transport_->wait_handle(); }

private:
    std::optional<LinkEvent> handle(const TransportEvent& event);

    std::unique_ptr<Transport> transport_;
    Identity identity_;
    std::unique_ptr<LinkConnection> connection_;
};

} // namespace farvox
