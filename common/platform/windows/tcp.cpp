#include "common/platform/tcp.hpp"

#include "common/platform/windows/socket_options.hpp"

namespace farvox {

FileHandle listen_tcp(const Address& local) {
    FileHandle listener = bind_new_socket(SOCK_STREAM, local);
    return listener && stop_blocking(listener) && listen(socket_of(listener), SOMAXCONN) == 0 ? std::move(listener)
                                                                                              : FileHandle();
}

TcpCaller accept_tcp(const FileHandle& listener) {
    SocketAddress peer{};
    int size = sizeof(peer);
    FileHandle socket(static_cast<SystemHandle>(accept(socket_of(listener), &peer.any, &size)));
    if (!socket) {
        return {};
    }
    set_option(socket.get(), IPPROTO_TCP, TCP_NODELAY, 1);
    return {std::move(socket), from_socket_address(&peer.any)};
}

} // namespace farvox
