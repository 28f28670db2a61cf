// Converts between an Address and the form that socket calls take. Only the back ends include it.
#pragma once

#include "common/platform/network.hpp"

#include FARVOX_SOCKET_API

#include <cstring>

namespace farvox {

inline Ip ip_from(const in_addr& ip) {
    Ip result = any_ipv4;
    std::memcpy(&result.bytes[Ip::v4_offset], &ip, sizeof(ip));
    return result;
}

inline Ip ip_from(const in6_addr& ip) {
    Ip result;
    std::memcpy(result.bytes.data(), &ip, sizeof(ip));
    return result;
}

// `Form` is in_addr or in6_addr.
template <typename Form>
Form ip_as(const Ip& ip) {
    Form result{};
    std::memcpy(&result, &ip.bytes[ip.bytes.size() - sizeof(result)], sizeof(result));
    return result;
}

// Room for an address of either version.
union SocketAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;

    socklen_t size() const { return any.sa_family == AF_INET ? sizeof(v4) : sizeof(v6); }
};

// On Windows, a socket that serves both versions takes an IPv4 address only in its mapped form.
inline SocketAddress to_socket_address(const Address& address, int socket_family = AF_UNSPEC) {
    SocketAddress result{};
    if (address.ip.is_v4() && socket_family != AF_INET6) {
        result.v4 = {.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = ip_as<in_addr>(address.ip)};
    } else {
        result.v6 = {
            .sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_addr = ip_as<in6_addr>(address.ip)};
        result.v6.sin6_scope_id = address.device;
    }
    return result;
}

// `address` is the start of one that is as long as its family says.
inline Address from_socket_address(const sockaddr* address) {
    SocketAddress copy{};
    std::memcpy(&copy, address, address->sa_family == AF_INET ? sizeof(copy.v4) : sizeof(copy.v6));
    return address->sa_family == AF_INET
               ? Address{ip_from(copy.v4.sin_addr), ntohs(copy.v4.sin_port)}
               : Address{ip_from(copy.v6.sin6_addr), ntohs(copy.v6.sin6_port), copy.v6.sin6_scope_id};
}

} // namespace farvox
