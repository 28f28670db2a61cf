// Takes the place of ENet's own sending and receiving, so that a server replies from the address that was asked.
#pragma once

#include "common/platform/datagrams.hpp"

#include <enet/enet.h>

#include <unordered_map>

namespace farvox {

// All that knows how ENet writes an address.
ENetAddress to_enet(const Address& address);
Address from_enet(const ENetAddress& address);

// On a socket that is bound to every address, the system picks a reply's source by its routes, and a client ignores
// a reply from an address that it did not ask. ENet has no hook for this, so enet_socket.cpp defines enet_socket_send
// and enet_socket_receive, which the dynamic linker prefers to the library's. They find this object by its socket.
class ReplyRoutes {
public:
    explicit ReplyRoutes(ENetSocket socket);
    ReplyRoutes(const ReplyRoutes&) = delete;
    ReplyRoutes& operator=(const ReplyRoutes&) = delete;
    ~ReplyRoutes();

    // Of the datagram that ENet has just read.
    const DatagramRoute& last_received() const { return last_received_; }

    // From now on ENet answers the sender of that datagram from the address that it last asked.
    void remember_last();
    void keep_only(std::span<const ENetPeer> peers);
    size_t size() const { return local_ips_.size(); }

    void note_received(const DatagramRoute& route);
    DatagramRoute route_to(const Address& remote) const;

private:
    struct AddressHash {
        size_t operator()(const Address& address) const { return uint64_t{address.ip} << 16U | address.port; }
    };

    ENetSocket socket_;
    DatagramRoute last_received_;
    std::unordered_map<Address, uint32_t, AddressHash> local_ips_;
};

} // namespace farvox
