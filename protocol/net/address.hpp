// How addresses are read from what a user typed, looked up, and written.
#pragma once

#include "common/base/result.hpp"
#include "common/platform/network.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace farvox {

constexpr uint16_t default_port = 27450;

// An address before its name is looked up.
struct HostPort {
    std::string host; // A name in lower case, or an address in its shortest form and without brackets.
    uint16_t port = default_port;

    bool operator==(const HostPort&) const = default;
};

// An IPv6 address goes in brackets.
std::string to_string(const Address& address);
std::string to_string(const HostPort& server);

HostPort host_port_of(const Address& address);

// Reads "HOST", "HOST:PORT", "[IPV6]", "[IPV6]:PORT", or an IPv6 address alone.
Result<HostPort> parse_host_port(std::string_view text);

// The addresses to try, in that order: IPv4 first, since a server from 1.0 has no other, and then each version in
// turn. Blocks while the system's resolver works, unless the host is an address.
Result<std::vector<Address>> resolve_all(const HostPort& server);

// The first of those.
Result<Address> resolve(const HostPort& server);

} // namespace farvox
