#include "protocol/net/enet_screen.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cstring>

namespace farvox {
namespace {

constexpr size_t min_packet_bytes = 12;
constexpr size_t min_fragment_bytes = ENET_PROTOCOL_MINIMUM_MTU / 2;

struct Payload {
    size_t bytes = 0;
    bool acceptable = true;
};

Payload whole_packet(enet_uint16 length) {
    return {ENET_NET_TO_HOST_16(length), ENET_NET_TO_HOST_16(length) >= min_packet_bytes};
}

Payload payload_of(const ENetProtocol& command) {
    switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return whole_packet(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return whole_packet(command.sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: {
        const size_t count = ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount);
        const size_t total = ENET_NET_TO_HOST_32(command.sendFragment.totalLength);
        return {ENET_NET_TO_HOST_16(command.sendFragment.dataLength), count <= total / min_fragment_bytes};
    }
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return {.acceptable = false};
    default:
        return {};
    }
}

} // namespace

Screening screen_datagram(ByteView datagram) {
    if (datagram.size() < sizeof(ENetProtocolHeader)) {
        return Screening::discard;
    }
    const unsigned header = (unsigned{datagram[0]} << 8U) | datagram[1];
    const bool has_time = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;

    size_t offset = has_time ? sizeof(ENetProtocolHeader) : sizeof(ENetProtocolHeader::peerID);
    while (offset < datagram.size()) {
        const unsigned number = datagram[offset] & ENET_PROTOCOL_COMMAND_MASK;
        const size_t size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(datagram[offset]) : 0;
        if (size == 0 || size > datagram.size() - offset) {
            return Screening::discard;
        }
        ENetProtocol command{};
        std::memcpy(&command, &datagram[offset], size);
        const Payload payload = payload_of(command);
        if (!payload.acceptable) {
            return Screening::discard;
        }
        offset += size + payload.bytes;
    }

    const bool has_peer = (header & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return has_peer ? Screening::pass : Screening::connect_request;
}

} // namespace farvox
