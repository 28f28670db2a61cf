#include "protocol/net/enet_socket.hpp"

#include "common/base/assert.hpp"
#include "common/base/limits.hpp"
#include "common/platform/symbols.hpp"
#include "protocol/net/enet_screen.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace farvox {
namespace {

static_assert(largest_received_datagram == ENET_PROTOCOL_MAXIMUM_MTU, "the size of ENet's own buffer");

// ENet passes its socket functions nothing but the system's handle.
thread_local EnetSocket* in_use = nullptr;

} // namespace

ENetAddress to_enet(const Address& address) {
    return {ENET_HOST_TO_NET_32(address.ip), address.port};
}

Address from_enet(const ENetAddress& address) {
    return {ENET_NET_TO_HOST_32(address.host), address.port};
}

EnetSocket::Use::Use(EnetSocket& socket) {
    FARVOX_ASSERT(in_use == nullptr);
    in_use = &socket;
}

EnetSocket::Use::~Use() {
    in_use = nullptr;
}

EnetSocket::EnetSocket(ENetSocket socket) : socket_(handle_of(socket)) {
    const bool reported = report_local_addresses(socket_);
    FARVOX_ASSERT(reported);
    for (DatagramBatch* batch : {&unsent_, &received_}) {
        batch->entries.reserve(datagrams_per_call + 1);
        batch->bytes.reserve(datagrams_per_call * limits::max_datagram_bytes);
    }
}

void EnetSocket::send(const Address& to, std::span<const ENetBuffer> parts) {
    if (unsent_.entries.size() == datagrams_per_call) {
        flush();
    }
    const auto known = local_ips_.find(to);
    unsent_.add({to, known == local_ips_.end() ? any_ip : known->second}, {});
    for (const ENetBuffer& part : parts) {
        const ByteView bytes(static_cast<const uint8_t*>(part.data), part.dataLength);
        unsent_.bytes.insert(unsent_.bytes.end(), bytes.begin(), bytes.end());
        unsent_.entries.back().size += bytes.size();
    }
    join_last_to_an_earlier_one();
}

// ENet acknowledges a packet before we have seen it. The acknowledgement goes with the reply if that comes in time.
void EnetSocket::join_last_to_an_earlier_one() {
    std::vector<DatagramBatch::Entry>& entries = unsent_.entries;
    const auto earlier =
        std::ranges::find(entries.rbegin() + 1, entries.rend(), entries.back().route, &DatagramBatch::Entry::route);
    if (earlier == entries.rend()) {
        return;
    }
    std::array<uint8_t, ENET_PROTOCOL_MINIMUM_MTU> room; // NOLINT(*-member-init): written before it is read
    const ByteView joined = join_datagrams(unsent_.bytes_of(*earlier), unsent_.bytes_of(entries.back()), room);
    if (!joined.empty()) {
        const DatagramRoute route = earlier->route;
        entries.erase(std::next(earlier).base());
        entries.pop_back();
        unsent_.add(route, joined);
    }
}

void EnetSocket::flush() {
    send_datagrams(socket_, unsent_);
    unsent_.clear();
}

void EnetSocket::send_now(const DatagramRoute& route, ByteView bytes) {
    unsent_.add(route, bytes);
    flush();
}

ByteView EnetSocket::receive() {
    if (!has_unread() && may_have_more_) {
        received_.clear();
        next_unread_ = 0;
        may_have_more_ = receive_datagrams(socket_, received_);
        std::erase_if(received_.entries, [](const DatagramBatch::Entry& entry) { return entry.size == 0; });
    }
    if (!has_unread()) {
        return {};
    }
    const DatagramBatch::Entry& entry = received_.entries[next_unread_++];
    last_received_ = entry.route;
    if (const auto known = local_ips_.find(entry.route.remote); known != local_ips_.end()) {
        known->second = entry.route.local_ip;
    }
    return received_.bytes_of(entry);
}

void EnetSocket::remember_last_route() {
    local_ips_[last_received_.remote] = last_received_.local_ip;
}

void EnetSocket::keep_only_routes_of(std::span<const ENetPeer> peers) {
    decltype(local_ips_) kept;
    for (const ENetPeer& peer : peers) {
        if (peer.state != ENET_PEER_STATE_DISCONNECTED) {
            kept.insert(local_ips_.extract(from_enet(peer.address)));
        }
    }
    local_ips_ = std::move(kept);
}

} // namespace farvox

// With the project's hidden visibility these two would link, and ENet would silently go on with its own. A host that
// is not ours, in a program that links the bot library, keeps the library's.

extern "C" [[gnu::visibility("default"), gnu::used]] int enet_socket_send(ENetSocket socket, const ENetAddress* address,
                                                                          const ENetBuffer* buffers, size_t count) {
    using namespace farvox;
    if (in_use == nullptr) {
        static const auto own = reinterpret_cast<decltype(&enet_socket_send)>(next_definition_of("enet_socket_send"));
        return own(socket, address, buffers, count);
    }
    const std::span parts(buffers, count);
    in_use->send(from_enet(*address), parts);
    return std::accumulate(parts.begin(), parts.end(), 0,
                           [](int sum, const ENetBuffer& part) { return sum + static_cast<int>(part.dataLength); });
}

extern "C" [[gnu::visibility("default"), gnu::used]] int enet_socket_receive(ENetSocket socket, ENetAddress* address,
                                                                             ENetBuffer* buffers, size_t count) {
    using namespace farvox;
    if (in_use == nullptr) {
        static const auto own =
            reinterpret_cast<decltype(&enet_socket_receive)>(next_definition_of("enet_socket_receive"));
        return own(socket, address, buffers, count);
    }
    const ByteView datagram = in_use->receive();
    std::ranges::copy(datagram, static_cast<uint8_t*>(buffers->data)); // ENet gives one
    *address = to_enet(in_use->last_received().remote);
    return static_cast<int>(datagram.size());
}
