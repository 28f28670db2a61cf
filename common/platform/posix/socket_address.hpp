// Converts between an Address and the form that socket calls take.
#pragma once

#include "common/platform/network.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <bit>
#include <cstring>

namespace farvox {

inline Ip ip_from(const in_addr& ip) {
    const auto parts = std::bit_cast<std::array<uint8_t, 4>>(ip);
    return Ip::v4(parts[0], parts[1], parts[2], parts[3]);
}

inline Ip ip_from(const in6_addr& ip) {
    Ip result;
    std::memcpy(result.bytes.data(), &ip, sizeof(ip));
    return result;
}

inline in_addr to_ipv4(const Ip& ip) {
    in_addr result{};
    std::memcpy(&result, &ip.bytes[Ip::v4_offset], sizeof(result));
    return result;
}

inline in6_addr to_ipv6(const Ip& ip) {
    in6_addr result{};
    std::memcpy(&result, ip.bytes.data(), sizeof(result));
    return result;
}

// Room for an address of either version. Linux takes an IPv4 one on a socket that serves both.
union SocketAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;

    socklen_t size() const { return any.sa_family == AF_INET ? sizeof(v4) : sizeof(v6); }
};

inline SocketAddress to_socket_address(const Address& address) {
    if (address.ip.is_v4()) {
        return {.v4 = {.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = to_ipv4(address.ip)}};
    }
    return {.v6 = {.sin6_family = AF_INET6,
                   .sin6_port = htons(address.port),
                   .sin6_addr = to_ipv6(address.ip),
                   .sin6_scope_id = address.device}};
}

inline bool is_internet_address(const sockaddr* address) {
    return address != nullptr && (address->sa_family == AF_INET || address->sa_family == AF_INET6);
}

// `address` is the start of one that is as long as its family says.
inline Address from_socket_address(const sockaddr* address) {
    SocketAddress copy{};
    if (address->sa_family == AF_INET) {
        std::memcpy(&copy.v4, address, sizeof(copy.v4));
        return {ip_from(copy.v4.sin_addr), ntohs(copy.v4.sin_port)};
    }
    std::memcpy(&copy.v6, address, sizeof(copy.v6));
    return {ip_from(copy.v6.sin6_addr), ntohs(copy.v6.sin6_port), copy.v6.sin6_scope_id};
}

} // namespace farvox
