#include "protocol/net/address.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace farvox {
namespace {

constexpr size_t max_host_length = 253;

bool is_host_character(unsigned char character) {
    return std::isalnum(character) != 0 || character == '.' || character == '-' || character == '_';
}

} // namespace

std::string format_ip(uint32_t ip) {
    const auto part = [&](unsigned shift) { return (ip >> shift) & 0xFFU; };
    return fmt::format("{}.{}.{}.{}", part(24), part(16), part(8), part(0));
}

std::string to_string(const Address& address) {
    return fmt::format("{}:{}", format_ip(address.ip), address.port);
}

std::string to_string(const HostPort& server) {
    return server.host + ":" + std::to_string(server.port);
}

Result<HostPort> parse_host_port(std::string_view text) {
    const std::string quoted = "\"" + std::string(text) + "\"";
    if (std::ranges::count(text, ':') > 1) {
        return Error{quoted + " looks like an IPv6 address; use an IPv4 address or a host name"};
    }

    const size_t colon = text.find(':');
    HostPort server{.host = std::string(text.substr(0, colon))};
    if (server.host.empty() || server.host.size() > max_host_length ||
        !std::ranges::all_of(server.host, is_host_character)) {
        return Error{quoted + " is not an address; write HOST or HOST:PORT, such as localhost:27450"};
    }
    for (char& character : server.host) {
        character = static_cast<char>(std::tolower(character));
    }

    if (colon != std::string_view::npos) {
        const char* end = text.data() + text.size();
        const auto [rest, error] = std::from_chars(text.data() + colon + 1, end, server.port);
        if (error != std::errc() || rest != end || server.port == 0) {
            return Error{"the port in " + quoted + " must be a number from 1 to 65535"};
        }
    }
    return server;
}

Result<Address> resolve(const HostPort& server) {
    const HostLookup found = look_up_host(server.host);
    if (!found.ip) {
        return fail("unknown host \"{}\" ({}); check its spelling and your connection", server.host, found.failure);
    }
    return Address{*found.ip, server.port};
}

} // namespace farvox
