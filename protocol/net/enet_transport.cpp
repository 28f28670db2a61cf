#include "protocol/net/enet_transport.hpp"

#include "common/base/limits.hpp"
#include "common/platform/sockets.hpp"
#include "protocol/net/enet_memory.hpp"
#include "protocol/net/enet_screen.hpp"
#include "protocol/net/enet_socket.hpp"
#include "protocol/net/ip_range.hpp"
#include "protocol/net/server_link.hpp"
#include "protocol/net/status.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>
#include <vector>

namespace farvox {
namespace {

constexpr size_t closing_slots = 16; // For peers that are being told why they must go.
constexpr int max_service_errors = 16;
constexpr enet_uint32 first_resend_ms = 200; // Until a round trip is measured. ENet would wait 500.
constexpr enet_uint32 min_variance_ms = 15;
constexpr enet_uint32 head_start_ms = 250; // Of each of a server's addresses over the next, as RFC 8305 advises.

struct Sizes {
    size_t slots = 0;
    size_t incoming_message_bytes = 0;
    size_t outgoing_message_bytes = 0;
    size_t waiting_bytes = 0;
    bool is_client = false; // Nobody connects to it. What it sends waits for a flush, so that a reply can join it.
};

struct HostDeleter {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
};

struct PacketDeleter {
    void operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }
};

using HostPtr = std::unique_ptr<ENetHost, HostDeleter>;
using PacketPtr = std::unique_ptr<ENetPacket, PacketDeleter>;

// ENet resets both of these by itself, so they are set again before each send. The send budget, not ENet's 64 KiB
// window, decides how much is in flight: a full window would hold small messages back behind bulk. And on a steady
// link the variance decays to nothing, after which any queueing would make ENet resend all that is in flight.
void tune_for_sending(ENetPeer& peer) {
    peer.windowSize = 2 * limits::max_send_window_bytes;
    peer.roundTripTimeVariance = std::max(peer.roundTripTimeVariance, min_variance_ms);
}

Error bypassed(std::string_view what) {
    return fail(
        "{} needs Farvox's own sockets, which this copy of ENet does not use; in Python, import farvox before enet",
        what);
}

// Call after start_enet().
Result<Address> within_enets_reach(Address address) {
    if (EnetSocket::is_bypassed() && !address.ip.is_v4()) {
        return address.ip == any_ip ? Result<Address>(Address{any_ipv4, address.port}) : bypassed("IPv6");
    }
    return address;
}

Result<FileHandle> open_listening_socket(const Address& wanted) {
    const Address address = FARVOX_TRY(within_enets_reach(wanted));
    FileHandle socket = open_udp_socket(address);
    if (!socket) {
        const char* advice = last_system_error_is(std::errc::address_in_use)
                                 ? "stop the program that uses it, or choose another port"
                                 : "check the bind and port settings";
        const std::string cause = last_system_error();
        return Error{"cannot listen on UDP " + to_string(address) + ": " + cause + "; " + advice};
    }
    return socket;
}

Result<HostPtr> make_host(const Sizes& sizes) {
    HostPtr host(start_enet() ? enet_host_create(nullptr, sizes.slots, lane_count, 0, 0) : nullptr);
    if (!host) {
        return fail("cannot start the network: {}", last_system_error());
    }
    return host;
}

class EnetTransport final : public Transport {
public:
    EnetTransport(HostPtr host, FileHandle socket, const Sizes& sizes)
        : sizes_(sizes), slots_(sizes.slots), host_(std::move(host)), socket_(std::move(socket)) {
        enet_socket_destroy(std::exchange(host_->socket, socket_.for_enet()));
        host_->mtu = limits::max_datagram_bytes;
        host_->maximumPacketSize = sizes.incoming_message_bytes + limits::message_overhead_bytes;
        host_->maximumWaitingData = sizes.waiting_bytes;
        for (ENetPeer& peer : enet_peers()) {
            enet_peer_reset(&peer); // In ENet 1.3.17 only this copies the host's MTU to a peer.
        }

        // A host has no field for its owner. A compressor without functions is never called, and has one.
        const ENetCompressor owner{.context = this, .compress = nullptr, .decompress = nullptr, .destroy = nullptr};
        enet_host_compress(host_.get(), &owner);
        host_->intercept = [](ENetHost* self, ENetEvent*) {
            return static_cast<EnetTransport*>(self->compressor.context)->intercept() ? 1 : 0;
        };
    }

    ~EnetTransport() override {
        const EnetSocket::Use use(socket_);
        for (ENetPeer& peer : enet_peers()) {
            enet_peer_disconnect_now(&peer, 0);
        }
        socket_.flush();
        host_->socket = ENET_SOCKET_NULL;
    }

    void connect(std::span<const Address> addresses) {
        untried_.assign(addresses.begin(), addresses.end());
        try_next_address();
    }

    std::optional<TransportEvent> poll() override {
        packet_.reset();
        const EnetSocket::Use use(socket_);
        if (!std::exchange(is_polling_, true)) {
            socket_.flush();
            socket_.look_again();
            try_next_address();
        }

        // ENet stops after 256 datagrams, or at an error. The next call is normal again.
        for (int errors = 0; errors < max_service_errors && queries_.empty();) {
            ENetEvent event{};
            const int status = enet_host_service(host_.get(), &event, 0);
            if (status == 0 && !socket_.has_unread()) {
                break;
            }
            if (status <= 0) {
                ++errors;
            } else if (std::optional<TransportEvent> translated = translate(event)) {
                return translated;
            }
        }

        if (queries_.empty()) {
            is_polling_ = false;
            if (!sizes_.is_client) {
                socket_.flush();
            }
            return std::nullopt;
        }
        query_ = std::move(queries_.front());
        queries_.pop_front();
        return TransportEvent{
            .kind = TransportEvent::Kind::datagram, .address = query_.route.ends.remote, .bytes = query_.bytes};
    }

    bool send(PeerId id, uint8_t lane, Delivery delivery, ByteView bytes) override {
        ENetPeer* peer = find(id);
        if (peer == nullptr || peer->state != ENET_PEER_STATE_CONNECTED) {
            return true; // Its `disconnected` event is on the way.
        }
        const bool reliable = delivery == Delivery::reliable;
        PacketPtr packet(enet_packet_create(bytes.data(), bytes.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : 0));
        if (!packet) {
            return false;
        }
        if (reliable) {
            count_until_acknowledged(*packet, slot_of(*peer));
        }
        tune_for_sending(*peer);

        // ENet has one size limit for both directions.
        const size_t incoming_limit =
            std::exchange(host_->maximumPacketSize, sizes_.outgoing_message_bytes + limits::message_overhead_bytes);
        const bool taken = enet_peer_send(peer, lane, packet.get()) == 0;
        host_->maximumPacketSize = incoming_limit;
        return taken && packet.release() != nullptr;
    }

    void send_datagram(const Address& to, ByteView bytes) override {
        socket_.send_now(to == query_.route.ends.remote ? query_.route : EnetSocket::Route{{to}}, bytes);
    }

    void flush() override {
        const EnetSocket::Use use(socket_);
        enet_host_flush(host_.get());
        socket_.flush();
        is_polling_ = false;
    }

    void disconnect(PeerId id, uint32_t code) override {
        if (ENetPeer* peer = find(id)) {
            const EnetSocket::Use use(socket_);
            enet_peer_disconnect_later(peer, code);
        }
    }

    void drop(PeerId id, uint32_t code) override {
        if (ENetPeer* peer = find(id)) {
            forget(*peer);
            const EnetSocket::Use use(socket_);
            enet_peer_disconnect_now(peer, code);
            socket_.flush();
        }
    }

    TransportStats stats(PeerId id) const override {
        const ENetPeer* peer = find(id);
        if (peer == nullptr) {
            return {};
        }
        const Slot& slot = slots_[peer->incomingPeerID];
        return {.round_trip_ms = peer->roundTripTime,
                .unacknowledged_bytes = slot.unacknowledged_bytes,
                .unacknowledged_packets = slot.unacknowledged_packets,
                .recent_sends = peer->packetsSent,
                .recent_resends = peer->packetsLost};
    }

    Address local_address() const override { return local_address_of(socket_.socket()); }
    SystemHandle wait_handle() const override { return socket_.socket().get(); }

    Result<Entrance> open_entrance(const Address& address) override {
        if (EnetSocket::is_bypassed()) {
            return bypassed("opening a running world");
        }
        FileHandle socket = FARVOX_TRY(open_listening_socket(address));
        const Entrance entrance{local_address_of(socket), socket.get()};
        socket_.set_second_socket(std::move(socket));
        return entrance;
    }

    void close_entrance() override { socket_.set_second_socket({}); }

    bool came_by_entrance(PeerId id) const override {
        const ENetPeer* peer = find(id);
        return peer != nullptr && socket_.route_of(peer->address).by_second_socket;
    }

private:
    struct Slot {
        PeerId id = 0; // 0 until the connection is made.
        size_t unacknowledged_bytes = 0;
        size_t unacknowledged_packets = 0;
    };

    struct Query {
        EnetSocket::Route route;
        Bytes bytes;
    };

    // ENet frees a reliable packet when all of it is acknowledged, or when its peer is reset.
    static void count_until_acknowledged(ENetPacket& packet, Slot& slot) {
        slot.unacknowledged_bytes += packet.dataLength;
        ++slot.unacknowledged_packets;
        packet.userData = &slot;
        packet.freeCallback = [](ENetPacket* freed) {
            Slot& owner = *static_cast<Slot*>(freed->userData);
            owner.unacknowledged_bytes -= freed->dataLength;
            --owner.unacknowledged_packets;
        };
    }

    std::span<ENetPeer> enet_peers() const { return {host_->peers, host_->peerCount}; }
    Slot& slot_of(const ENetPeer& peer) { return slots_[peer.incomingPeerID]; }

    ENetPeer* find(PeerId id) const {
        const auto found = peers_.find(id);
        return found != peers_.end() ? found->second : nullptr;
    }

    void forget(const ENetPeer& peer) { peers_.erase(std::exchange(slot_of(peer).id, 0)); }

    void try_next_address() {
        if (untried_.empty() || (tried_at_ && enet_time_get() - *tried_at_ < head_start_ms)) {
            return;
        }
        const ENetAddress address = socket_.remember({{untried_.front()}});
        untried_.pop_front();
        tried_at_ = enet_time_get();
        if (ENetPeer* peer = enet_host_connect(host_.get(), &address, lane_count, 0)) {
            peer->roundTripTime = first_resend_ms;
        }
    }

    void give_up_other_addresses(const ENetPeer& answered) {
        untried_.clear();
        for (ENetPeer& peer : enet_peers()) {
            if (&peer != &answered) {
                enet_peer_disconnect_now(&peer, 0);
            }
        }
    }

    void adopt(ENetPeer& peer) {
        if (sizes_.is_client) {
            give_up_other_addresses(peer);
        }
        slot_of(peer).id = ++last_id_;
        peers_[last_id_] = &peer;

        // A server takes whatever MTU the client asked for.
        peer.mtu = std::min<enet_uint32>(peer.mtu, limits::max_datagram_bytes);
        peer.roundTripTimeVariance = min_variance_ms;
        enet_peer_timeout(&peer, ENET_PEER_TIMEOUT_LIMIT, limits::min_silence_ms, limits::max_silence_ms);

        // The throttle would drop motion and shrink the window whenever the round trip rises.
        enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_ACCELERATION,
                                     0);
    }

    std::optional<TransportEvent> translate(const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            adopt(*event.peer);
        }
        TransportEvent result{.peer = slot_of(*event.peer).id};

        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            result.kind = TransportEvent::Kind::connected;
            result.address = socket_.route_of(event.peer->address).ends.remote;
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            packet_.reset(event.packet);
            result.lane = event.channelID;
            result.bytes = {packet_->data, packet_->dataLength};
        } else {
            forget(*event.peer);
            result.kind = TransportEvent::Kind::disconnected;
            result.code = event.data;
        }
        return result.peer != 0 ? std::optional(result) : std::nullopt;
    }

    // True if ENet must not see the datagram that just arrived.
    bool intercept() {
        const ByteView datagram(host_->receivedData, host_->receivedDataLength);
        if (is_status_query(datagram)) {
            if (queries_.size() < limits::max_waiting_status_queries) {
                queries_.push_back({socket_.last_route(host_->receivedAddress), {datagram.begin(), datagram.end()}});
            }
            return true;
        }
        const Screening screening = screen_datagram(datagram);
        if (screening == Screening::connect_request) {
            if (sizes_.is_client) {
                return true;
            }
            make_room();
            remember_route();
            set_apart_from_predecessor();
        } else if (screening == Screening::pass) {
            host_->maximumWaitingData = sizes_.waiting_bytes * (would_unblock(datagram) ? 2 : 1);
        }
        return screening == Screening::discard;
    }

    // Requests that came to nothing leave their routes behind, so those are swept out now and then.
    void remember_route() {
        if (socket_.route_count() >= 2 * host_->peerCount) {
            socket_.keep_only_routes_of(enet_peers());
        }
        host_->receivedAddress = socket_.remember(socket_.last_route(host_->receivedAddress));
    }

    // Once a peer's waiting packets reach the limit ENet takes no more, not even the lost one that they wait for, and
    // the link would stand still until it times out. So that one is given room beyond the limit.
    bool would_unblock(ByteView datagram) const {
        const size_t slot = peer_slot_of(datagram);
        if (slot >= host_->peerCount || host_->peers[slot].totalWaitingData < sizes_.waiting_bytes / 2) {
            return false;
        }
        const ENetPeer& peer = host_->peers[slot];
        std::array<uint16_t, lane_count> awaited{};
        const size_t lanes = std::min(peer.channelCount, awaited.size());
        for (size_t lane = 0; lane < lanes; ++lane) {
            awaited[lane] = static_cast<uint16_t>(peer.channels[lane].incomingReliableSequenceNumber + 1);
        }
        return carries_awaited_packet(datagram, std::span(awaited).first(lanes));
    }

    // A client that crashed may be followed by one on the same port, or behind the same router, while we still send to
    // the first. Only a session number of two bits tells the second that those datagrams are not its own, and ENet
    // counts sessions for each slot, not for each address.
    void set_apart_from_predecessor() {
        for (const ENetPeer& peer : enet_peers()) {
            if (peer.state != ENET_PEER_STATE_DISCONNECTED && peer.address.host == host_->receivedAddress.host &&
                peer.address.port == host_->receivedAddress.port) {
                name_last_session({host_->receivedData, host_->receivedDataLength}, peer.outgoingSessionID);
            }
        }
    }

    // One datagram from an unproven address takes a slot for half a minute, and a full host answers nobody. So when
    // no slot is free, the request that has ignored our answer most often gives its slot up.
    void make_room() {
        ENetPeer* stalest = nullptr;
        for (ENetPeer& peer : enet_peers()) {
            if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
                peer.roundTripTime = first_resend_ms;
                return;
            }
            const bool unproven = peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
            if (unproven && peer.packetsLost > (stalest != nullptr ? stalest->packetsLost : 0)) {
                stalest = &peer;
            }
        }
        if (stalest != nullptr) {
            enet_peer_reset(stalest);
        }
    }

    Sizes sizes_;
    std::vector<Slot> slots_; // Outlives the host, whose packets point into it.
    HostPtr host_;
    EnetSocket socket_;
    bool is_polling_ = false; // in a round, which lasts until there is no event, or a flush
    std::unordered_map<PeerId, ENetPeer*> peers_;
    PeerId last_id_ = 0;
    std::deque<Query> queries_;
    std::deque<Address> untried_; // of the server that a client is to reach
    std::optional<enet_uint32> tried_at_;

    // What the last event's bytes point into.
    PacketPtr packet_;
    Query query_;
};

} // namespace

Result<std::unique_ptr<Transport>> listen_enet(const Address& address, size_t max_players) {
    const size_t slots = max_players + max_handshakes_for(max_players) + closing_slots;
    const Sizes sizes{.slots = std::min<size_t>(slots, ENET_PROTOCOL_MAXIMUM_PEER_ID),
                      .incoming_message_bytes = limits::max_client_message_bytes,
                      .outgoing_message_bytes = limits::max_server_message_bytes,
                      .waiting_bytes = limits::max_waiting_bytes_on_server};

    HostPtr host = FARVOX_TRY(make_host(sizes));
    FileHandle socket = FARVOX_TRY(open_listening_socket(address));
    return std::unique_ptr<Transport>(std::make_unique<EnetTransport>(std::move(host), std::move(socket), sizes));
}

Result<std::unique_ptr<Transport>> connect_enet(std::span<const Address> addresses) {
    const Sizes sizes{.slots = addresses.size(),
                      .incoming_message_bytes = limits::max_server_message_bytes,
                      .outgoing_message_bytes = limits::max_client_message_bytes,
                      .waiting_bytes = limits::max_waiting_bytes_on_client,
                      .is_client = true};

    HostPtr host = FARVOX_TRY(make_host(sizes));
    const Address first = FARVOX_TRY(within_enets_reach(addresses.front()));

    // A local game opens no port to the network.
    const Address local = FARVOX_TRY(within_enets_reach({is_loopback(first.ip) ? first.ip : any_ip, 0}));
    FileHandle socket = open_udp_socket(local);
    if (!socket) {
        const std::string cause = last_system_error();
        return fail("cannot open a UDP socket to reach {}: {}", to_string(first), cause);
    }
    std::vector<Address> reachable(addresses.begin(), addresses.end());
    if (local_address_of(socket).ip.is_v4()) {
        std::erase_if(reachable, [](const Address& address) { return !address.ip.is_v4(); });
    }
    if (reachable.empty()) {
        return fail("{} is an IPv6 address, and this computer has no IPv6", to_string(first));
    }
    auto transport = std::make_unique<EnetTransport>(std::move(host), std::move(socket), sizes);
    transport->connect(reachable);
    return std::unique_ptr<Transport>(std::move(transport));
}

} // namespace farvox
