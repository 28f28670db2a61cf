// IPv4 addresses, and how they are read from what a user typed.
#pragma once

#include "common/base/result.hpp"
#include "common/platform/network.hpp"

#include <string>
#include <string_view>

namespace farvox {

constexpr uint16_t default_port = 27450;

constexpr bool is_loopback(uint32_t ip) {
    return ip >> 24U == loopback_ip >> 24U;
}

// An address before its name is looked up.
struct HostPort {
    std::string host; // In lower case.
    uint16_t port = default_port;
};

std::string format_ip(uint32_t ip);
std::string to_string(const Address& address);
std::string to_string(const HostPort& server);

// Reads "HOST" or "HOST:PORT".
Result<HostPort> parse_host_port(std::string_view text);

// Blocks while the system's resolver works, unless the host is a dotted address.
Result<Address> resolve(const HostPort& server);

} // namespace farvox
