#include "common/platform/datagrams.hpp"

#include "common/platform/sockets.hpp"
#include "common/platform/windows/socket_options.hpp"

#include <mswsock.h>

#include <array>

namespace farvox {
namespace {

// One control message, with the address that a datagram has on this machine.
struct LocalEnd {
    WSACMSGHDR head;
    union {
        IN_PKTINFO v4;
        IN6_PKTINFO v6;
    } info;
};

WSABUF buffer_of(const void* start, size_t size) {
    return {static_cast<ULONG>(size), static_cast<char*>(const_cast<void*>(start))};
}

// Winsock hands this function out only at run time.
LPFN_WSARECVMSG find_receiver(SystemHandle socket) {
    GUID name = WSAID_WSARECVMSG;
    LPFN_WSARECVMSG function = nullptr;
    DWORD size = 0;
    WSAIoctl(socket_of(socket), SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof(name), &function, sizeof(function),
             &size, nullptr, nullptr);
    return function;
}

Ip local_ip_of(const WSAMSG& message, const LocalEnd& end) {
    if (message.Control.len < sizeof(end.head) || (message.dwFlags & (MSG_BCAST | MSG_MCAST)) != 0) {
        return any_ip;
    }
    return end.head.cmsg_level == IPPROTO_IP ? ip_from(end.info.v4.ipi_addr) : ip_from(end.info.v6.ipi6_addr);
}

// It was too large, or one that this socket sent did not arrive. Others may be waiting behind it.
bool is_of_one_datagram(int failure) {
    return failure == WSAEMSGSIZE || failure == WSAECONNRESET || failure == WSAENETRESET;
}

bool send_one(SystemHandle socket, int family, const DatagramRoute& route, std::span<const uint8_t> bytes) {
    SocketAddress to = to_socket_address(route.remote, family);
    WSABUF data = buffer_of(bytes.data(), bytes.size());
    WSAMSG message{.name = &to.any, .namelen = to.size(), .lpBuffers = &data, .dwBufferCount = 1};
    LocalEnd end{};
    if (route.local_ip.is_v4()) {
        end = {{sizeof(end.head) + sizeof(IN_PKTINFO), IPPROTO_IP, IP_PKTINFO},
               {.v4 = {ip_as<in_addr>(route.local_ip)}}};
        message.Control = buffer_of(&end, end.head.cmsg_len);
    } else if (route.local_ip != any_ip) {
        end = {{sizeof(end.head) + sizeof(IN6_PKTINFO), IPPROTO_IPV6, IPV6_PKTINFO},
               {.v6 = {ip_as<in6_addr>(route.local_ip), route.remote.device}}};
        message.Control = buffer_of(&end, sizeof(end));
    }
    DWORD sent = 0;
    return WSASendMsg(socket_of(socket), &message, 0, &sent, nullptr, nullptr) == 0;
}

} // namespace

FileHandle open_udp_socket(const Address& local) {
    FileHandle opened = bind_new_socket(SOCK_DGRAM, local);
    if (opened) {
        stop_blocking(opened);
        set_option(opened.get(), SOL_SOCKET, SO_BROADCAST, 1);

        // Otherwise one peer's "port unreachable" is a failure of the next read.
        BOOL reports = FALSE;
        DWORD size = 0;
        WSAIoctl(socket_of(opened), SIO_UDP_CONNRESET, &reports, sizeof(reports), nullptr, 0, &size, nullptr, nullptr);
    }
    return opened;
}

Address local_address_of(const FileHandle& socket) {
    const SocketAddress own = own_address_of(socket.get());
    return from_socket_address(&own.any);
}

void widen_buffers(const FileHandle& socket, int bytes) {
    set_option(socket.get(), SOL_SOCKET, SO_RCVBUF, bytes);
    set_option(socket.get(), SOL_SOCKET, SO_SNDBUF, bytes);
}

bool send_datagram(const FileHandle& socket, const Address& to, std::span<const uint8_t> bytes) {
    return send_one(socket.get(), own_address_of(socket.get()).any.sa_family, {to}, bytes);
}

std::optional<ReceivedDatagram> receive_datagram(const FileHandle& socket, std::span<uint8_t> room) {
    SocketAddress from{};
    int from_size = sizeof(from);
    const int size = recvfrom(socket_of(socket), reinterpret_cast<char*>(room.data()), static_cast<int>(room.size()), 0,
                              &from.any, &from_size);
    if (size < 0 && WSAGetLastError() != WSAEMSGSIZE) {
        return std::nullopt;
    }
    return ReceivedDatagram{from_socket_address(&from.any), size < 0 ? room.size() : static_cast<size_t>(size)};
}

bool report_local_addresses(SystemHandle socket) {
    const bool for_ipv6 = set_option(socket, IPPROTO_IPV6, IPV6_PKTINFO, 1);
    return set_option(socket, IPPROTO_IP, IP_PKTINFO, 1) || for_ipv6;
}

// Windows has no call for many at once.
bool receive_datagrams(SystemHandle socket, DatagramBatch& batch) {
    static const LPFN_WSARECVMSG receive = find_receiver(socket);
    std::array<uint8_t, largest_received_datagram> room; // NOLINT(*-member-init): the system fills it
    for (size_t count = 0; count < datagrams_per_call; ++count) {
        SocketAddress from{};
        std::array<LocalEnd, 2> ends{}; // an IPv4 datagram may have one in each version
        WSABUF data = buffer_of(room.data(), room.size());
        WSAMSG message{&from.any, sizeof(from), &data, 1, buffer_of(ends.data(), sizeof(ends))};
        if (DWORD size = 0; receive(socket_of(socket), &message, &size, nullptr, nullptr) == 0) {
            batch.add({from_socket_address(&from.any), local_ip_of(message, ends.front())},
                      std::span(room).first(size));
        } else if (!is_of_one_datagram(WSAGetLastError())) {
            return false;
        }
    }
    return true;
}

// The address that was asked may be gone by now, or have been a broadcast.
void send_datagrams(SystemHandle socket, const DatagramBatch& batch) {
    const int family = batch.entries.empty() ? AF_UNSPEC : own_address_of(socket).any.sa_family;
    for (const DatagramBatch::Entry& entry : batch.entries) {
        if (!send_one(socket, family, entry.route, batch.bytes_of(entry)) && entry.route.local_ip != any_ip) {
            send_one(socket, family, {entry.route.remote}, batch.bytes_of(entry));
        }
    }
}

} // namespace farvox
