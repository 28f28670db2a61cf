// What the files that open sockets share.
#pragma once

#include "common/platform/socket_address.hpp"
#include "common/platform/windows/system.hpp"

namespace farvox {

inline SocketAddress own_address_of(SystemHandle socket) {
    SocketAddress own{};
    int size = sizeof(own);
    getsockname(socket_of(socket), &own.any, &size);
    return own;
}

inline bool set_option(SystemHandle socket, int level, int option, int value) {
    return setsockopt(socket_of(socket), level, option, reinterpret_cast<const char*>(&value), sizeof(value)) == 0;
}

// A socket that children do not inherit. At any_ip it serves IPv4 and IPv6 alike,
// or IPv4 alone on a system without IPv6.
FileHandle bind_new_socket(int type, const Address& local);

} // namespace farvox
