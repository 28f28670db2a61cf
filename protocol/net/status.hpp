// The status query: one padded datagram on the game port, which even a full server answers.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/clock.hpp"
#include "common/base/result.hpp"
#include "protocol/net/address.hpp"

#include <optional>
#include <string>
#include <vector>

namespace farvox {

struct ServerStatus {
    std::string name;
    std::string version;
    uint32_t protocol = 0;
    uint32_t players = 0;
    uint32_t max_players = 0;
};

// Asks a few times until an answer comes, and blocks for at most `timeout`.
Result<ServerStatus> query_status(const Address& server, Duration timeout);

// True for a query of the full padded size. No ENet datagram looks like one.
bool is_status_query(ByteView datagram);

// The reply is never larger than the query, so a forged sender gains nothing from it.
Bytes answer_status_query(ByteView query, const ServerStatus& status);

} // namespace farvox
