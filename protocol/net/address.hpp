// IPv4 addresses, and how they are read from what a user typed.
#pragma once

#include "common/base/result.hpp"

#include <string>
#include <string_view>

namespace farvox {

constexpr uint16_t default_port = 27450;
constexpr uint32_t any_ip = 0;
constexpr uint32_t loopback_ip = 0x7F000001;

constexpr bool is_loopback(uint32_t ip) {
    return ip >> 24U == loopback_ip >> 24U;
}

struct Address {
    uint32_t ip = any_ip; // The first number of the dotted form is the top byte.
    uint16_t port = 0;

    bool operator==(const Address&) const = default;
};

// An address before its name is looked up.
struct HostPort {
    std::string host; // In lower case.
    uint16_t port = default_port;
};

std::string format_ip(uint32_t ip);
std::string to_string(const Address& address);
std::string to_string(const HostPort& server);

// Nothing unless the text is four numbers with dots between them.
std::optional<uint32_t> parse_ip(std::string_view text);

// Reads "HOST" or "HOST:PORT".
Result<HostPort> parse_host_port(std::string_view text);

// Blocks while the system's resolver works, unless the host is a dotted address.
Result<Address> resolve(const HostPort& server);

} // namespace farvox
