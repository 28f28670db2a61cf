#include "common/platform/sockets.hpp"
#include "common/platform/windows/socket_options.hpp"

namespace farvox {
namespace {

// Before main, since the resolver and other libraries need it too.
[[gnu::constructor]] void start_winsock() {
    WSADATA facts{};
    WSAStartup(MAKEWORD(2, 2), &facts);
}

} // namespace

FileHandle bind_new_socket(int type, const Address& local) {
    const SocketAddress address = to_socket_address(local);
    constexpr DWORD flags = WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT;
    FileHandle opened(static_cast<SystemHandle>(WSASocketW(address.any.sa_family, type, 0, nullptr, 0, flags)));
    if (!opened && local.ip == any_ip) {
        return bind_new_socket(type, {any_ipv4, local.port});
    }

    // An exclusive listener's port cannot be taken again while one of its connections lingers, as after a restart.
    const bool is_exclusive = type == SOCK_DGRAM || local.port == 0;
    const bool is_ready = opened && (!is_exclusive || set_option(opened.get(), SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1)) &&
                          (local.ip.is_v4() || set_option(opened.get(), IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
                          bind(socket_of(opened), &address.any, address.size()) == 0;
    return is_ready ? std::move(opened) : FileHandle();
}

bool stop_blocking(const FileHandle& socket) {
    u_long on = 1;
    return ioctlsocket(socket_of(socket), FIONBIO, &on) == 0;
}

FileHandle listen_on_loopback() {
    FileHandle listener = bind_new_socket(SOCK_STREAM, {loopback_ip});
    return listener && listen(socket_of(listener), SOMAXCONN) == 0 ? std::move(listener) : FileHandle();
}

bool connect_on_loopback(const FileHandle& caller, uint16_t port) {
    const SocketAddress address = to_socket_address({loopback_ip, port});
    set_option(caller.get(), IPPROTO_TCP, TCP_NODELAY, 1);
    return connect(socket_of(caller), &address.any, address.size()) == 0;
}

SocketPair connected_sockets() {
    const FileHandle listener = listen_on_loopback();
    FileHandle writer = bind_new_socket(SOCK_STREAM, {loopback_ip});
    if (!listener || !writer || !connect_on_loopback(writer, local_address_of(listener).port)) {
        return {};
    }
    SocketAddress from{};
    int size = sizeof(from);
    FileHandle reader(static_cast<SystemHandle>(accept(socket_of(listener), &from.any, &size)));
    const bool is_ours = reader && from_socket_address(&from.any) == local_address_of(writer); // another may be quicker
    return is_ours && stop_blocking(reader) ? SocketPair{std::move(reader), std::move(writer)} : SocketPair();
}

} // namespace farvox
