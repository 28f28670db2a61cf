#include "protocol/net/ip_range.hpp"

#include "protocol/net/address.hpp"

#include <algorithm>
#include <charconv>

namespace farvox {
namespace {

constexpr int ipv6_subscriber_bits = 64;

uint8_t mask_of(size_t byte, int bits) {
    return static_cast<uint8_t>(0xFF00U >> static_cast<unsigned>(std::clamp(bits - 8 * static_cast<int>(byte), 0, 8)));
}

IpRange ipv4_range(uint8_t first, uint8_t second, int bits) {
    return {Ip::v4(first, second, 0, 0), IpRange::bits_before_ipv4 + bits};
}

// It may be written as the log shows it, with a port.
std::optional<Ip> read_ip(std::string_view text) {
    const Result<HostPort> host = parse_host_port(text);
    return host ? parse_ip(host->host.substr(0, host->host.find('%'))) : std::nullopt;
}

} // namespace

IpRange::IpRange(const Ip& ip, int bits) : first_(ip), bits_(bits) {
    for (size_t byte = 0; byte < first_.bytes.size(); ++byte) {
        first_.bytes[byte] &= mask_of(byte, bits);
    }
}

Ip IpRange::last() const {
    Ip last = first_;
    for (size_t byte = 0; byte < last.bytes.size(); ++byte) {
        last.bytes[byte] |= static_cast<uint8_t>(~mask_of(byte, bits_));
    }
    return last;
}

IpRange subscriber_of(const Ip& ip) {
    return {ip, ip.is_v4() || ip == loopback_ipv6 ? IpRange::all_bits : ipv6_subscriber_bits};
}

Result<IpRange> parse_ip_range(std::string_view text) {
    const size_t slash = text.find('/');
    const std::optional<Ip> ip = read_ip(text.substr(0, slash));
    if (!ip) {
        return fail("\"{}\" is not an address or a range, such as 192.0.2.7, 192.0.2.0/24 or 2001:db8::/48", text);
    }
    if (slash == std::string_view::npos) {
        return subscriber_of(*ip);
    }
    const int implied = ip->is_v4() ? IpRange::bits_before_ipv4 : 0;
    int bits = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + slash + 1, end, bits);
    if (error != std::errc() || stop != end || bits < 0 || bits > IpRange::all_bits - implied) {
        return fail("the number after the slash in \"{}\" must be from 0 to {}", text, IpRange::all_bits - implied);
    }
    return IpRange(*ip, implied + bits);
}

std::string to_string(const IpRange& range) {
    const bool is_v4 = range.first().is_v4();
    if (is_v4 && range.bits() == IpRange::all_bits) {
        return format_ip(range.first());
    }
    return fmt::format("{}/{}", format_ip(range.first()), range.bits() - (is_v4 ? IpRange::bits_before_ipv4 : 0));
}

bool is_loopback(const Ip& ip) {
    return ip == loopback_ipv6 || ipv4_range(127, 0, 8).contains(ip);
}

bool is_public(const Ip& ip) {
    if (!ip.is_v4()) {
        // A provider with no IPv4 of its own puts that internet into the last 32 bits of 64:ff9b::/96.
        if (IpRange({{0, 0x64, 0xFF, 0x9B}}, IpRange::bits_before_ipv4).contains(ip)) {
            return is_public(Ip::v4(ip.bytes[12], ip.bytes[13], ip.bytes[14], ip.bytes[15]));
        }
        return IpRange({{0x20}}, 3).contains(ip);
    }
    const std::array unrouted{ipv4_range(0, 0, 8),      ipv4_range(10, 0, 8),     ipv4_range(100, 64, 10),
                              ipv4_range(127, 0, 8),    ipv4_range(169, 254, 16), ipv4_range(172, 16, 12),
                              ipv4_range(192, 168, 16), ipv4_range(192, 0, 24),   ipv4_range(198, 18, 15),
                              ipv4_range(224, 0, 3)};
    return std::ranges::none_of(unrouted, [&](const IpRange& range) { return range.contains(ip); });
}

bool is_nearby(const Ip& ip) {
    return !is_public(ip) || std::ranges::any_of(local_networks(), [&](const LocalNetwork& network) {
        return IpRange(network.own_ip, network.prefix_bits).contains(ip);
    });
}

} // namespace farvox
