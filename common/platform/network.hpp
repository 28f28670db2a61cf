// IP addresses of both versions, the system's resolver, and this machine's network devices.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farvox {

// An IPv4 address is held as IPv6 maps it, ::ffff:a.b.c.d, so that one type and one socket serve both.
struct Ip {
    static constexpr size_t v4_offset = 12;

    std::array<uint8_t, 16> bytes{};

    static constexpr Ip v4(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
        return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, a, b, c, d}};
    }

    constexpr bool is_v4() const {
        return std::equal(bytes.begin(), bytes.begin() + v4_offset, v4(0, 0, 0, 0).bytes.begin());
    }

    auto operator<=>(const Ip&) const = default;
};

constexpr Ip any_ip{}; // of both versions
constexpr Ip any_ipv4 = Ip::v4(0, 0, 0, 0);
constexpr Ip loopback_ip = Ip::v4(127, 0, 0, 1);
constexpr Ip loopback_ipv6{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

struct Address {
    Ip ip = any_ip;
    uint16_t port = 0;
    uint32_t device = 0; // The number of the network device, for an IPv6 address that counts on one link alone.

    bool operator==(const Address&) const = default;
};

// Nothing unless the text is four numbers with dots between them, or an IPv6 address without brackets.
std::optional<Ip> parse_ip(std::string_view text);

// Dotted, or in the short form of RFC 5952.
std::string format_ip(const Ip& ip);

struct HostLookup {
    std::vector<Address> addresses; // Without ports.
    std::string failure;            // The resolver's own words.
};

// Takes a name, or an address, which may end in %DEVICE.
HostLookup look_up_host(const std::string& host);

struct LocalNetwork {
    Ip own_ip;
    int prefix_bits = 0; // Of all 128, also for IPv4.
    uint32_t device = 0;
};

// One for each address of each device that is connected and can broadcast.
std::vector<LocalNetwork> local_networks();

} // namespace farvox

template <>
struct std::hash<farvox::Ip> {
    size_t operator()(const farvox::Ip& ip) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(ip.bytes.data()), ip.bytes.size()});
    }
};
