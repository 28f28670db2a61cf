#include "protocol/net/enet_socket.hpp"

#include "common/base/assert.hpp"

#include <algorithm>
#include <array>
#include <mutex>

namespace farvox {
namespace {

// ENet passes its socket functions nothing but the socket.
class RoutesBySocket {
public:
    static RoutesBySocket& instance() {
        static auto* const all = new RoutesBySocket(); // never destroyed, since a client's thread may outlast main
        return *all;
    }

    void add(ENetSocket socket, ReplyRoutes& routes) {
        const std::scoped_lock lock(mutex_);
        routes_[socket] = &routes;
    }

    void remove(ENetSocket socket) {
        const std::scoped_lock lock(mutex_);
        routes_.erase(socket);
    }

    ReplyRoutes* find(ENetSocket socket) {
        const std::scoped_lock lock(mutex_);
        const auto found = routes_.find(socket);
        return found == routes_.end() ? nullptr : found->second;
    }

private:
    std::mutex mutex_;
    std::unordered_map<ENetSocket, ReplyRoutes*> routes_;
};

int to_enet_result(const DatagramTransfer& transfer) {
    return transfer.status == DatagramTransfer::Status::failed ? -1 : static_cast<int>(transfer.bytes);
}

} // namespace

ENetAddress to_enet(const Address& address) {
    return {ENET_HOST_TO_NET_32(address.ip), address.port};
}

Address from_enet(const ENetAddress& address) {
    return {ENET_NET_TO_HOST_32(address.host), address.port};
}

ReplyRoutes::ReplyRoutes(ENetSocket socket) : socket_(socket) {
    const bool reported = report_local_addresses(socket);
    FARVOX_ASSERT(reported);
    RoutesBySocket::instance().add(socket, *this);
}

ReplyRoutes::~ReplyRoutes() {
    RoutesBySocket::instance().remove(socket_);
}

void ReplyRoutes::remember_last() {
    local_ips_[last_received_.remote] = last_received_.local_ip;
}

void ReplyRoutes::keep_only(std::span<const ENetPeer> peers) {
    decltype(local_ips_) kept;
    for (const ENetPeer& peer : peers) {
        if (peer.state != ENET_PEER_STATE_DISCONNECTED) {
            kept.insert(local_ips_.extract(from_enet(peer.address)));
        }
    }
    local_ips_ = std::move(kept);
}

void ReplyRoutes::note_received(const DatagramRoute& route) {
    last_received_ = route;
    if (const auto known = local_ips_.find(route.remote); known != local_ips_.end()) {
        known->second = route.local_ip;
    }
}

DatagramRoute ReplyRoutes::route_to(const Address& remote) const {
    const auto known = local_ips_.find(remote);
    return {remote, known == local_ips_.end() ? any_ip : known->second};
}

} // namespace farvox

// With the project's hidden visibility these two would link, and ENet would silently go on with its own.

extern "C" [[gnu::visibility("default"), gnu::used]] int enet_socket_send(ENetSocket socket, const ENetAddress* address,
                                                                          const ENetBuffer* buffers, size_t count) {
    using namespace farvox;
    std::array<uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> datagram; // NOLINT(*-member-init): written before it is read
    size_t size = 0;
    for (const ENetBuffer& buffer : std::span(buffers, count)) {
        if (buffer.dataLength > datagram.size() - size) {
            return -1;
        }
        std::copy_n(static_cast<const uint8_t*>(buffer.data), buffer.dataLength, datagram.data() + size);
        size += buffer.dataLength;
    }
    const ReplyRoutes* routes = RoutesBySocket::instance().find(socket);
    const DatagramRoute route =
        routes != nullptr ? routes->route_to(from_enet(*address)) : DatagramRoute{from_enet(*address)};
    return to_enet_result(send_routed(socket, std::span(datagram).first(size), route));
}

extern "C" [[gnu::visibility("default"), gnu::used]] int enet_socket_receive(ENetSocket socket, ENetAddress* address,
                                                                             ENetBuffer* buffers, size_t /*count*/) {
    using namespace farvox;
    DatagramRoute route;
    const DatagramTransfer transfer =
        receive_routed(socket, {static_cast<uint8_t*>(buffers->data), buffers->dataLength}, route); // ENet gives one
    if (transfer.status == DatagramTransfer::Status::done) {
        *address = to_enet(route.remote);
        if (ReplyRoutes* routes = RoutesBySocket::instance().find(socket)) {
            routes->note_received(route);
        }
    }
    return to_enet_result(transfer);
}
