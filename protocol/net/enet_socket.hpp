// Takes the place of ENet's own socket, which knows only IPv4 and makes a system call for each datagram.
#pragma once

#include "common/base/bytes.hpp"
#include "common/platform/datagrams.hpp"

#include <enet/enet.h>

#include <unordered_map>
#include <vector>

namespace farvox {

// ENet has 32 bits for a host, so it never sees a real address. Each remote end that it is to know gets a number, its
// stand-in, and all others share one that no peer has. So only a request to connect takes memory.
//
// Datagrams are read and written in batches. A reply comes from the address that was asked: on a socket that is bound
// to every address the system would pick one by its routes, and a client ignores a reply from any other.
//
// ENet has no hook for this, so enet_socket.cpp defines enet_socket_send and enet_socket_receive, which the dynamic
// linker prefers to the library's. Where it does not, as when Python's `enet` has loaded the library first, ENet reads
// and writes the socket by itself, with real addresses and so in IPv4 alone.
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

    struct Route {
        DatagramRoute ends;
        bool by_second_socket = false;
    };

    explicit EnetSocket(FileHandle socket);

    // Call after start_enet().
    static bool is_bypassed();

    // What to put in a host's `socket`, and to take out again before the host is destroyed.
    ENetSocket for_enet() const;

    const FileHandle& socket() const { return ports_[0].socket; }

    // For a host that opens to others while it runs. An empty handle closes it again.
    void set_second_socket(FileHandle socket);

    // Adds a datagram of ENet's to those that the next flush() sends.
    void send(const ENetAddress& to, std::span<const ENetBuffer> parts);
    void flush();

    // For one that is not ENet's.
    void send_now(const Route& route, ByteView bytes);

    // Empty when none is waiting. Once the system has had no more, it is not asked again until look_again().
    ByteView receive();
    void look_again();
    bool has_unread() const { return next_unread_ < received_.entries.size(); }

    // Of the datagram that ENet has just read.
    Route last_route(const ENetAddress& sender) const { return is_bypassed() ? route_of(sender) : last_route_; }
    ENetAddress last_sender() const { return {last_stand_in_, 0}; }

    // Gives a remote end its stand-in, unless it has one.
    ENetAddress remember(const Route& route);
    Route route_of(const ENetAddress& stand_in) const;
    void keep_only_routes_of(std::span<const ENetPeer> peers);
    size_t route_count() const { return routes_.size(); }

private:
    static constexpr enet_uint32 stranger = 0;

    struct AddressHash {
        size_t operator()(const Address& address) const { return std::hash<Ip>()(address.ip) ^ address.port; }
    };

    struct Port {
        FileHandle socket;
        DatagramBatch unsent;
        bool may_have_more = false;
    };

    Port& port_of(const Route& route) { return ports_[route.by_second_socket ? 1 : 0]; }
    bool read_batch();

    std::array<Port, 2> ports_;
    DatagramBatch received_;
    size_t next_unread_ = 0;
    Route last_route_;
    enet_uint32 last_stand_in_ = stranger;

    std::unordered_map<enet_uint32, Route> routes_;
    std::unordered_map<Address, enet_uint32, AddressHash> stand_ins_;
    enet_uint32 newest_stand_in_ = stranger;
};

} // namespace farvox
