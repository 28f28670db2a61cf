#include "protocol/net/address.hpp"

#include "protocol/net/socket_address.hpp"

#include <arpa/inet.h>
#include <netdb.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <memory>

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

std::optional<uint32_t> parse_ip(std::string_view text) {
    in_addr ip{};
    return inet_pton(AF_INET, std::string(text).c_str(), &ip) == 1 ? std::optional(ntohl(ip.s_addr)) : std::nullopt;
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
    addrinfo wanted{};
    wanted.ai_family = AF_INET;
    wanted.ai_socktype = SOCK_DGRAM;

    addrinfo* first = nullptr;
    const int error = getaddrinfo(server.host.c_str(), nullptr, &wanted, &first);
    if (error != 0) {
        return Error{"unknown host \"" + server.host + "\" (" + gai_strerror(error) +
                     "); check its spelling and your connection"};
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, &freeaddrinfo);
    return Address{from_socket_address(*first->ai_addr).ip, server.port};
}

} // namespace farvox
