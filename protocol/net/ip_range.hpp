// Ranges of IP addresses, and what an address says of where its holder is.
#pragma once

#include "common/base/result.hpp"
#include "common/platform/network.hpp"

#include <string>
#include <string_view>

namespace farvox {

class IpRange {
public:
    static constexpr int all_bits = 128;
    static constexpr int bits_before_ipv4 = 96;

    // Those that share their first `bits` with `ip`, counted of all 128 also for IPv4.
    IpRange(const Ip& ip, int bits);

    const Ip& first() const { return first_; }
    Ip last() const;
    int bits() const { return bits_; }

    // A range holds addresses of its own version alone.
    bool contains(const Ip& ip) const { return ip.is_v4() == first_.is_v4() && IpRange(ip, bits_) == *this; }

    bool operator==(const IpRange&) const = default;

private:
    Ip first_;
    int bits_;
};

// What one customer of a provider has: an IPv4 address, or a /64 of IPv6, within which a machine picks any address
// that it likes. Bans and limits go by this.
IpRange subscriber_of(const Ip& ip);

// Reads "192.0.2.0/24" or "2001:db8::/48". An address alone, which may have a port, stands for its subscriber.
Result<IpRange> parse_ip_range(std::string_view text);

// One IPv4 address is written without "/32".
std::string to_string(const IpRange& range);

bool is_loopback(const Ip& ip);

// Whether the internet routes it: it is not loopback, private, link-local, shared by a provider, or for many at once.
bool is_public(const Ip& ip);

// Whether it is this machine's, on one of its networks, or one that the internet does not route.
bool is_nearby(const Ip& ip);

} // namespace farvox
