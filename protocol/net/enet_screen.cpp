#include "protocol/net/enet_screen.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cstddef>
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
        const bool in_proportion = total >= min_fragment_bytes && count <= total / min_fragment_bytes + 1;
        return {ENET_NET_TO_HOST_16(command.sendFragment.dataLength), in_proportion};
    }
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return {.acceptable = false};
    default:
        return {};
    }
}

unsigned header_of(ByteView datagram) {
    return (unsigned{datagram[0]} << 8U) | datagram[1];
}

size_t header_bytes_of(ByteView datagram) {
    const bool has_time = (header_of(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    return has_time ? sizeof(ENetProtocolHeader) : sizeof(ENetProtocolHeader::peerID);
}

// False if the datagram is malformed, or has a command that is not acceptable.
template <typename Visit>
bool for_each_command(ByteView datagram, Visit visit) {
    if (datagram.size() < sizeof(ENetProtocolHeader)) {
        return false;
    }
    size_t offset = header_bytes_of(datagram);
    while (offset < datagram.size()) {
        const unsigned number = datagram[offset] & ENET_PROTOCOL_COMMAND_MASK;
        const size_t size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(datagram[offset]) : 0;
        if (size == 0 || size > datagram.size() - offset) {
            return false;
        }
        ENetProtocol command{};
        std::memcpy(&command, &datagram[offset], size);
        const Payload payload = payload_of(command);
        if (!payload.acceptable) {
            return false;
        }
        visit(command);
        offset += size + payload.bytes;
    }
    return true;
}

} // namespace

Screening screen_datagram(ByteView datagram) {
    if (!for_each_command(datagram, [](const ENetProtocol&) {})) {
        return Screening::discard;
    }
    return peer_slot_of(datagram) == ENET_PROTOCOL_MAXIMUM_PEER_ID ? Screening::connect_request : Screening::pass;
}

void name_last_session(std::span<uint8_t> request, uint8_t session) {
    const std::span<uint8_t> command = request.subspan(header_bytes_of(request));
    if (!command.empty() && (command[0] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT) {
        command[offsetof(ENetProtocolConnect, incomingSessionID)] = session;
    }
}

ByteView join_datagrams(ByteView first, ByteView second, std::span<uint8_t> room) {
    const size_t first_header = header_bytes_of(first);
    const size_t second_header = header_bytes_of(second);
    const bool alike = (header_of(first) | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) ==
                       (header_of(second) | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME);
    const size_t size = first.size() - first_header + second.size();
    if (!alike || (header_of(first) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 || size > room.size()) {
        return {};
    }
    auto end = std::ranges::copy(second.first(second_header), room.begin()).out;
    end = std::ranges::copy(first.subspan(first_header), end).out;
    std::ranges::copy(second.subspan(second_header), end);
    return room.first(size);
}

size_t peer_slot_of(ByteView datagram) {
    return header_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool carries_awaited_packet(ByteView datagram, std::span<const uint16_t> awaited) {
    bool found = false;
    for_each_command(datagram, [&](const ENetProtocol& command) {
        const unsigned kind = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
        const bool is_fragment = kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
        if ((is_fragment || kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) && command.header.channelID < awaited.size()) {
            const uint16_t number =
                is_fragment ? command.sendFragment.startSequenceNumber : command.header.reliableSequenceNumber;
            found = found || ENET_NET_TO_HOST_16(number) == awaited[command.header.channelID];
        }
    });
    return found;
}

} // namespace farvox
