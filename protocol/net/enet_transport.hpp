// The real transport: ENet over UDP.
#pragma once

#include "common/base/result.hpp"
#include "protocol/net/transport.hpp"

#include <memory>

namespace farvox {

// Port 0 picks a free port. There is room beyond `max_players` for handshakes, so a full server can say that it is.
Result<std::unique_ptr<Transport>> listen_enet(const Address& address, size_t max_players);

// Starts to connect. The transport's only peer is the server.
Result<std::unique_ptr<Transport>> connect_enet(const Address& server);

} // namespace farvox
