#include "protocol/net/enet_socket.hpp"

#include "common/base/assert.hpp"
#include "common/base/limits.hpp"
#include "common/platform/sockets.hpp"
#include "common/platform/symbols.hpp"
#include "protocol/net/enet_screen.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace farvox {
namespace {

static_assert(largest_received_datagram == ENET_PROTOCOL_MAXIMUM_MTU, "the size of ENet's own buffer");

// ENet passes its socket functions nothing but the system's handle.
thread_local EnetSocket* in_use = nullptr;
thread_local bool was_called = false; // for a host that is not ours

FileHandle prepared(FileHandle socket) {
    if (socket) {
        const bool reported = report_local_addresses(socket.get());
        FARVOX_ASSERT(reported);
        widen_buffers(socket, limits::socket_buffer_bytes);
    }
    return socket;
}

// ENet acknowledges a packet before we have seen it. The acknowledgement goes with the reply if that comes in time.
void join_last_to_an_earlier_one(DatagramBatch& batch) {
    std::vector<DatagramBatch::Entry>& entries = batch.entries;
    const auto earlier =
        std::ranges::find(entries.rbegin() + 1, entries.rend(), entries.back().route, &DatagramBatch::Entry::route);
    if (earlier == entries.rend()) {
        return;
    }
    std::array<uint8_t, ENET_PROTOCOL_MINIMUM_MTU> room; // NOLINT(*-member-init): written before it is read
    const ByteView joined = join_datagrams(batch.bytes_of(*earlier), batch.bytes_of(entries.back()), room);
    if (!joined.empty()) {
        const DatagramRoute route = earlier->route;
        entries.erase(std::next(earlier).base());
        entries.pop_back();
        batch.add(route, joined);
    }
}

} // namespace

EnetSocket::Use::Use(EnetSocket& socket) {
    FARVOX_ASSERT(in_use == nullptr);
    in_use = &socket;
}

EnetSocket::Use::~Use() {
    in_use = nullptr;
}

EnetSocket::EnetSocket(FileHandle socket) {
    ports_[0].socket = prepared(std::move(socket));
    for (DatagramBatch* batch : {&ports_[0].unsent, &received_}) {
        batch->entries.reserve(datagrams_per_call + 1);
        batch->bytes.reserve(datagrams_per_call * limits::max_datagram_bytes);
    }
    look_again();
}

bool EnetSocket::is_bypassed() {
    static const bool is_so = [] {
        EnetSocket* const earlier = std::exchange(in_use, nullptr);
        if (ENetHost* probe = enet_host_create(nullptr, 1, 1, 0, 0)) {
            enet_host_service(probe, nullptr, 0);
            enet_host_destroy(probe);
        }
        in_use = earlier;
        return !was_called;
    }();
    return is_so;
}

ENetSocket EnetSocket::for_enet() const {
    return is_bypassed() ? static_cast<ENetSocket>(socket().get()) : ENET_SOCKET_NULL;
}

void EnetSocket::set_second_socket(FileHandle socket) {
    flush();
    ports_[1] = {.socket = prepared(std::move(socket))};
}

void EnetSocket::send(const ENetAddress& to, std::span<const ENetBuffer> parts) {
    const auto known = routes_.find(to.host);
    if (known == routes_.end()) {
        return;
    }
    DatagramBatch& unsent = port_of(known->second).unsent;
    if (unsent.entries.size() == datagrams_per_call) {
        flush();
    }
    unsent.add(known->second.ends, {});
    for (const ENetBuffer& part : parts) {
        const ByteView bytes(static_cast<const uint8_t*>(part.data), part.dataLength);
        unsent.bytes.insert(unsent.bytes.end(), bytes.begin(), bytes.end());
        unsent.entries.back().size += bytes.size();
    }
    join_last_to_an_earlier_one(unsent);
}

void EnetSocket::flush() {
    for (Port& port : ports_) {
        if (port.socket) {
            send_datagrams(port.socket.get(), port.unsent);
        }
        port.unsent.clear();
    }
}

void EnetSocket::send_now(const Route& route, ByteView bytes) {
    port_of(route).unsent.add(route.ends, bytes);
    flush();
}

void EnetSocket::look_again() {
    for (Port& port : ports_) {
        port.may_have_more = static_cast<bool>(port.socket);
    }
}

bool EnetSocket::read_batch() {
    received_.clear();
    next_unread_ = 0;
    for (Port& port : ports_) {
        if (port.may_have_more && received_.entries.empty()) {
            port.may_have_more = receive_datagrams(port.socket.get(), received_);
            last_route_.by_second_socket = &port == &ports_[1];
            std::erase_if(received_.entries, [](const DatagramBatch::Entry& entry) { return entry.size == 0; });
        }
    }
    return has_unread();
}

ByteView EnetSocket::receive() {
    if (!has_unread() && !read_batch()) {
        return {};
    }
    const DatagramBatch::Entry& entry = received_.entries[next_unread_++];
    last_route_.ends = entry.route;
    const auto known = stand_ins_.find(entry.route.remote);
    last_stand_in_ = known != stand_ins_.end() ? known->second : stranger;
    if (last_stand_in_ != stranger) {
        routes_[last_stand_in_] = last_route_;
    }
    return received_.bytes_of(entry);
}

ENetAddress EnetSocket::remember(const Route& route) {
    if (is_bypassed()) {
        ENetAddress real{.port = route.ends.remote.port};
        std::memcpy(&real.host, &route.ends.remote.ip.bytes[Ip::v4_offset], sizeof(real.host));
        return real;
    }
    enet_uint32& stand_in = stand_ins_.try_emplace(route.ends.remote, stranger).first->second;
    while (stand_in == stranger) {
        const enet_uint32 next = ++newest_stand_in_;
        stand_in = next != ENET_HOST_BROADCAST && !routes_.contains(next) ? next : stranger;
    }
    routes_[stand_in] = route;
    return {stand_in, 0};
}

EnetSocket::Route EnetSocket::route_of(const ENetAddress& stand_in) const {
    if (is_bypassed()) {
        const auto [a, b, c, d] = std::bit_cast<std::array<uint8_t, 4>>(stand_in.host);
        return {{{Ip::v4(a, b, c, d), stand_in.port}}};
    }
    const auto known = routes_.find(stand_in.host);
    return known != routes_.end() ? known->second : Route();
}

void EnetSocket::keep_only_routes_of(std::span<const ENetPeer> peers) {
    decltype(routes_) kept;
    for (const ENetPeer& peer : peers) {
        if (peer.state != ENET_PEER_STATE_DISCONNECTED) {
            kept.insert(routes_.extract(peer.address.host));
        }
    }
    routes_ = std::move(kept);
    std::erase_if(stand_ins_, [&](const auto& entry) { return !routes_.contains(entry.second); });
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
    in_use->send(*address, parts);
    return std::accumulate(parts.begin(), parts.end(), 0,
                           [](int sum, const ENetBuffer& part) { return sum + static_cast<int>(part.dataLength); });
}

extern "C" [[gnu::visibility("default"), gnu::used]] int enet_socket_receive(ENetSocket socket, ENetAddress* address,
                                                                             ENetBuffer* buffers, size_t count) {
    using namespace farvox;
    if (in_use == nullptr) {
        was_called = true;
        static const auto own =
            reinterpret_cast<decltype(&enet_socket_receive)>(next_definition_of("enet_socket_receive"));
        return own(socket, address, buffers, count);
    }
    const ByteView datagram = in_use->receive();
    std::ranges::copy(datagram, static_cast<uint8_t*>(buffers->data)); // ENet gives one
    *address = in_use->last_sender();
    return static_cast<int>(datagram.size());
}
