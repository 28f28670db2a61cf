#include "common/platform/windows/system.hpp"

#include <bit>

namespace farvox {
namespace {

sockaddr on_loopback(uint16_t port) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return std::bit_cast<sockaddr>(address);
}

uint16_t port_from(decltype(&getsockname) ask, const FileHandle& socket) {
    sockaddr address{};
    int size = sizeof(address);
    ask(socket_of(socket), &address, &size);
    return ntohs(std::bit_cast<sockaddr_in>(address).sin_port);
}

// Before main, since the resolver and other libraries need it too.
[[gnu::constructor]] void start_winsock() {
    WSADATA facts{};
    WSAStartup(MAKEWORD(2, 2), &facts);
}

} // namespace

FileHandle new_socket(int family, int type) {
    const SOCKET socket = WSASocketW(family, type, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    return FileHandle(static_cast<SystemHandle>(socket));
}

bool stop_blocking(const FileHandle& socket) {
    u_long on = 1;
    return ioctlsocket(socket_of(socket), FIONBIO, &on) == 0;
}

FileHandle listen_on_loopback() {
    FileHandle listener = new_socket(AF_INET, SOCK_STREAM);
    const sockaddr address = on_loopback(0);
    const bool listens = listener && bind(socket_of(listener), &address, sizeof(address)) == 0 &&
                         listen(socket_of(listener), SOMAXCONN) == 0;
    return listens ? std::move(listener) : FileHandle();
}

FileHandle connect_on_loopback(uint16_t port) {
    FileHandle caller = new_socket(AF_INET, SOCK_STREAM);
    const sockaddr address = on_loopback(port);
    const BOOL on = TRUE;
    setsockopt(socket_of(caller), IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof(on));
    return caller && connect(socket_of(caller), &address, sizeof(address)) == 0 ? std::move(caller) : FileHandle();
}

uint16_t own_port_of(const FileHandle& socket) {
    return port_from(getsockname, socket);
}

uint16_t peer_port_of(const FileHandle& socket) {
    return port_from(getpeername, socket);
}

SocketPair connected_sockets() {
    const FileHandle listener = listen_on_loopback();
    FileHandle writer = listener ? connect_on_loopback(own_port_of(listener)) : FileHandle();
    if (!writer) {
        return {};
    }
    FileHandle reader(static_cast<SystemHandle>(accept(socket_of(listener), nullptr, nullptr)));
    const bool is_ours = reader && peer_port_of(reader) == own_port_of(writer); // another program could be quicker
    return is_ours && stop_blocking(reader) ? SocketPair{std::move(reader), std::move(writer)} : SocketPair();
}

} // namespace farvox
