#include "common/platform/tcp.hpp"

#include "common/platform/posix/descriptor.hpp"
#include "common/platform/socket_address.hpp"

#include <netinet/tcp.h>

namespace farvox {
namespace {

bool set_tcp_option(const FileHandle& socket, int level, int option, int value) {
    return setsockopt(descriptor_of(socket), level, option, &value, sizeof(value)) == 0;
}

} // namespace

FileHandle listen_tcp(const Address& local) {
    const SocketAddress address = to_socket_address(local);
    FileHandle listener = owning(socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (!listener && local.ip == any_ip) {
        return listen_tcp({any_ipv4, local.port});
    }
    const bool listens = listener && set_tcp_option(listener, SOL_SOCKET, SO_REUSEADDR, 1) &&
                         (local.ip.is_v4() || set_tcp_option(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
                         bind(descriptor_of(listener), &address.any, address.size()) == 0 &&
                         listen(descriptor_of(listener), SOMAXCONN) == 0;
    return listens ? std::move(listener) : FileHandle();
}

TcpCaller accept_tcp(const FileHandle& listener) {
    SocketAddress peer{};
    socklen_t size = sizeof(peer);
    FileHandle socket = owning(accept4(descriptor_of(listener), &peer.any, &size, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!socket) {
        return {};
    }
    set_tcp_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    return {std::move(socket), from_socket_address(&peer.any)};
}

} // namespace farvox
