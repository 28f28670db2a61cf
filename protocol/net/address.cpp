#include "protocol/net/address.hpp"

#include "protocol/net/ip_range.hpp"
#include "protocol/net/limits.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace farvox {
namespace {

constexpr size_t max_host_length = 253;

bool is_host_character(unsigned char character) {
    return std::isalnum(character) != 0 || character == '.' || character == '-' || character == '_';
}

bool is_name(std::string_view text) {
    return !text.empty() && text.size() <= max_host_length && std::ranges::all_of(text, is_host_character);
}

std::optional<std::string> read_name(std::string_view text) {
    std::string name(text);
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return is_name(name) ? std::optional(name) : std::nullopt;
}

// One address has many spellings, and a pinned key must count for all of them.
std::optional<std::string> read_ipv6(std::string_view text) {
    const size_t percent = std::min(text.find('%'), text.size());
    const std::optional<Ip> ip = parse_ip(text.substr(0, percent));
    const std::string_view device = text.substr(percent);
    if (!ip || text.find(':') == std::string_view::npos ||
        (!device.empty() && (ip->is_v4() || !is_name(device.substr(1))))) {
        return std::nullopt;
    }
    return format_ip(*ip) + std::string(device);
}

// The host, and what follows it.
std::pair<std::optional<std::string>, std::string_view> read_host(std::string_view text) {
    if (const size_t end = text.find(']'); text.starts_with('[') && end != std::string_view::npos) {
        return {read_ipv6(text.substr(1, end - 1)), text.substr(end + 1)};
    }
    if (std::ranges::count(text, ':') > 1) {
        return {read_ipv6(text), {}};
    }
    const size_t colon = std::min(text.find(':'), text.size());
    return {read_name(text.substr(0, colon)), text.substr(colon)};
}

} // namespace

HostPort host_port_of(const Address& address) {
    return {format_ip(address.ip) + (address.device != 0 ? fmt::format("%{}", address.device) : ""), address.port};
}

std::string to_string(const Address& address) {
    return to_string(host_port_of(address));
}

std::string to_string(const HostPort& server) {
    const bool is_ipv6 = server.host.find(':') != std::string::npos;
    return (is_ipv6 ? "[" + server.host + "]" : server.host) + ":" + std::to_string(server.port);
}

Result<HostPort> parse_host_port(std::string_view text) {
    const auto [host, rest] = read_host(text);
    if (!host || (!rest.empty() && !rest.starts_with(':'))) {
        return fail("\"{}\" is not an address; write HOST or HOST:PORT, such as localhost:27450 or [::1]:27450", text);
    }
    HostPort server{.host = *host};
    if (!rest.empty()) {
        const char* end = rest.data() + rest.size();
        const auto [stop, error] = std::from_chars(rest.data() + 1, end, server.port);
        if (error != std::errc() || stop != end || server.port == 0) {
            return fail("the port in \"{}\" must be a number from 1 to 65535", text);
        }
    }
    return server;
}

Result<std::vector<Address>> resolve_all(const HostPort& server) {
    const HostLookup found = look_up_host(server.host);
    if (found.addresses.empty()) {
        return fail("unknown host \"{}\" ({}); check its spelling and your connection", server.host, found.failure);
    }
    std::array<std::vector<Address>, 2> by_version;
    for (const Address& address : found.addresses) {
        by_version[address.ip.is_v4() ? 0 : 1].push_back({address.ip, server.port, address.device});
    }
    std::vector<Address> addresses;
    for (size_t turn = 0; turn < limits::addresses_per_host / 2; ++turn) {
        for (const std::vector<Address>& version : by_version) {
            if (turn < version.size() && std::ranges::count(addresses, version[turn]) == 0) {
                addresses.push_back(version[turn]);
            }
        }
    }
    // A socket that is to stay on loopback has one address, and so one version.
    if (is_loopback(addresses.front().ip)) {
        addresses.resize(1);
    }
    return addresses;
}

Result<Address> resolve(const HostPort& server) {
    const std::vector<Address> addresses = FARVOX_TRY(resolve_all(server));
    return addresses.front();
}

} // namespace farvox
