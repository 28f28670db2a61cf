// Takes the place of ENet's own sending and receiving, which make a system call for each datagram.
#pragma once

#include "common/base/bytes.hpp"
#include "common/platform/datagrams.hpp"

#include <enet/enet.h>

#include <unordered_map>

namespace farvox {

// All that knows how ENet writes an address.
ENetAddress to_enet(const Address& address);
Address from_enet(const ENetAddress& address);

inline SystemHandle handle_of(ENetSocket socket) {
    return static_cast<SystemHandle>(socket);
}

// Reads and writes a host's socket in batches. It also replies from the address that was asked: on a socket that is
// bound to every address the system would pick one by its routes, and a client ignores a reply from any other.
//
// ENet has no hook for this, so enet_socket.cpp defines enet_socket_send and enet_socket_receive, which the dynamic
// linker prefers to the library's.
class EnetSocket {
public:
    // While it lasts, what ENet sends and receives on this thread goes through `socket`.
    class Use {
    public:
        explicit Use(EnetSocket& socket);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();
    };

    explicit EnetSocket(ENetSocket socket);

    // Adds a datagram of ENet's to those that the next flush() sends.
    void send(const Address& to, std::span<const ENetBuffer> parts);
    void flush();

    // For one that is not ENet's.
    void send_now(const DatagramRoute& route, ByteView bytes);

    // Empty when none is waiting. Once the system has had no more, it is not asked again until look_again().
    ByteView receive();
    void look_again() { may_have_more_ = true; }
    bool has_unread() const { return next_unread_ < received_.entries.size(); }

    // Of the datagram that ENet has just read.
    const DatagramRoute& last_received() const { return last_received_; }

    // From now on ENet answers the sender of that datagram from the address that it last asked.
    void remember_last_route();
    void keep_only_routes_of(std::span<const ENetPeer> peers);
    size_t route_count() const { return local_ips_.size(); }

private:
    struct AddressHash {
        size_t operator()(const Address& address) const { return uint64_t{address.ip} << 16U | address.port; }
    };

    void join_last_to_an_earlier_one();

    SystemHandle socket_;
    DatagramBatch unsent_;
    DatagramBatch received_;
    size_t next_unread_ = 0;
    bool may_have_more_ = true;
    DatagramRoute last_received_;
    std::unordered_map<Address, uint32_t, AddressHash> local_ips_;
};

} // namespace farvox
