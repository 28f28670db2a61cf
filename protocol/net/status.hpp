// The status query: one padded datagram on the game port, which even a full server answers.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/clock.hpp"
#include "common/base/result.hpp"
#include "protocol/net/address.hpp"

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace farvox {

// A server that is to be found on the local network listens on one of this many ports, from default_port up.
constexpr uint16_t local_network_ports = 8;

struct ServerStatus {
    std::string name;
    std::string version;
    uint32_t protocol = 0;
    uint32_t players = 0;
    uint32_t max_players = 0;
    std::string motd{};
    bool needs_password = false;
    uint64_t run_id = 0; // Random for each run, so that a server that answers at two addresses can be listed once.
    bool needs_invitation = false;
};

struct StatusReply {
    Address address; // Of whoever answered, which after a broadcast is not the address that was asked.
    ServerStatus status;
    double round_trip_ms = 0;
};

// Asks all at once, and again until each has answered. Calls `on_reply` once for each address that answers. Blocks
// until all that were asked have, until `timeout`, or until `stop`. Fails if no query could be sent.
Result<> query_statuses(std::span<const Address> servers, Duration timeout,
                        const std::function<void(const StatusReply&)>& on_reply, const std::stop_token& stop = {});

// The first reply from any of one server's addresses.
Result<StatusReply> query_status(std::span<const Address> addresses, Duration timeout);
Result<ServerStatus> query_status(const Address& server, Duration timeout);

// The local network's ports at one IP address.
std::vector<Address> local_addresses_at(const Ip& ip, uint32_t device = 0);

// The same for this machine, and for everyone on each network that it is on: by broadcast in IPv4, and else in IPv6.
std::vector<Address> local_network_addresses();

// True for a query of the full padded size. No ENet datagram looks like one.
bool is_status_query(ByteView datagram);

// The reply is never larger than the query, so a forged sender gains nothing from it.
Bytes answer_status_query(ByteView query, const ServerStatus& status);

} // namespace farvox
