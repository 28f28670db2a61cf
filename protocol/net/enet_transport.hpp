// The real transport: ENet over UDP.
#pragma once

#include "common/base/result.hpp"
#include "protocol/net/transport.hpp"

#include <memory>
#include <span>

namespace farvox {

// any_ip is all addresses of both versions. Port 0 picks a free port. There is room beyond `max_players` for
// handshakes, so a full server can say that it is.
Result<std::unique_ptr<Transport>> listen_enet(const Address& address, size_t max_players);

// Starts to connect to one server, at its addresses in the order of resolve_all. The first to answer is the only peer.
Result<std::unique_ptr<Transport>> connect_enet(std::span<const Address> addresses);

inline Result<std::unique_ptr<Transport>> connect_enet(const Address& server) {
    return connect_enet(std::span(&server, 1));
}

} // namespace farvox
