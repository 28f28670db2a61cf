// Converts between an Address and the form that socket calls take. For this module and the tests only.
#pragma once

#include "common/platform/network.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <bit>

namespace farvox {

inline sockaddr to_socket_address(const Address& address) {
    sockaddr_in internet{};
    internet.sin_family = AF_INET;
    internet.sin_addr.s_addr = htonl(address.ip);
    internet.sin_port = htons(address.port);
    return std::bit_cast<sockaddr>(internet);
}

inline Address from_socket_address(const sockaddr& address) {
    const auto internet = std::bit_cast<sockaddr_in>(address);
    return {ntohl(internet.sin_addr.s_addr), ntohs(internet.sin_port)};
}

} // namespace farvox
