// IPv4 addresses, the system's resolver, and this machine's network devices.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farvox {

constexpr uint32_t any_ip = 0;
constexpr uint32_t loopback_ip = 0x7F000001;

struct Address {
    uint32_t ip = any_ip; // The first number of the dotted form is the top byte.
    uint16_t port = 0;

    bool operator==(const Address&) const = default;
};

// Nothing unless the text is four numbers with dots between them.
std::optional<uint32_t> parse_ip(std::string_view text);

struct HostLookup {
    std::optional<uint32_t> ip;
    std::string failure; // The resolver's own words.
};

HostLookup look_up_host(const std::string& host);

struct LocalNetwork {
    uint32_t own_ip = any_ip;
    uint32_t broadcast_ip = any_ip;
};

// One for each device that is connected and can broadcast.
std::vector<LocalNetwork> local_networks();

} // namespace farvox
