#include "common/platform/datagrams.hpp"

#include "common/platform/posix/descriptor.hpp"
#include "common/platform/socket_address.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace farvox {
namespace {

// What a msghdr points to: an address, one buffer, and room for the local address in both versions.
struct Envelope {
    SocketAddress name;
    iovec buffer;
    alignas(cmsghdr) std::array<uint8_t, CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(in6_pktinfo))> control;

    msghdr header() {
        return {.msg_name = &name,
                .msg_namelen = sizeof(name),
                .msg_iov = &buffer,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
    }
};

// One for each thread, however many sockets it reads.
struct ReceivingRoom {
    ReceivingRoom() { // NOLINT(*-member-init): the system fills the buffers
        for (size_t n = 0; n < datagrams_per_call; ++n) {
            envelopes[n].buffer = {buffers[n].data(), buffers[n].size()};
            messages[n] = {envelopes[n].header()};
        }
    }

    std::array<mmsghdr, datagrams_per_call> messages;
    std::array<Envelope, datagrams_per_call> envelopes;
    std::array<std::array<uint8_t, largest_received_datagram>, datagrams_per_call> buffers;
};

template <typename Info>
Info read_control(const cmsghdr* control) {
    Info info{};
    std::memcpy(&info, CMSG_DATA(control), sizeof(info));
    return info;
}

template <typename Info>
void write_control(msghdr& message, int level, int type, const Info& info) {
    cmsghdr* control = CMSG_FIRSTHDR(&message);
    control->cmsg_level = level;
    control->cmsg_type = type;
    control->cmsg_len = CMSG_LEN(sizeof(info));
    std::memcpy(CMSG_DATA(control), &info, sizeof(info));
    message.msg_controllen = CMSG_SPACE(sizeof(info));
}

// An IPv4 datagram on a socket of both versions has both messages. Only IPv4's names the device's own address where
// the datagram was a broadcast.
Ip local_ip_of(msghdr& message) {
    Ip local = any_ip;
    for (cmsghdr* control = CMSG_FIRSTHDR(&message); control != nullptr; control = CMSG_NXTHDR(&message, control)) {
        if (control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
            return ip_from(read_control<in_pktinfo>(control).ipi_spec_dst);
        }
        if (control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO) {
            const in6_addr asked = read_control<in6_pktinfo>(control).ipi6_addr;
            local = IN6_IS_ADDR_MULTICAST(&asked) ? any_ip : ip_from(asked);
        }
    }
    return local;
}

msghdr header_for(const DatagramRoute& route, std::span<const uint8_t> bytes, Envelope& envelope) {
    envelope = {to_socket_address(route.remote), {const_cast<uint8_t*>(bytes.data()), bytes.size()}}; // only read
    msghdr message = envelope.header();
    message.msg_namelen = envelope.name.size();
    if (route.local_ip == any_ip) {
        message.msg_controllen = 0;
    } else if (route.local_ip.is_v4()) {
        write_control(message, IPPROTO_IP, IP_PKTINFO, in_pktinfo{.ipi_spec_dst = ip_as<in_addr>(route.local_ip)});
    } else {
        write_control(message, IPPROTO_IPV6, IPV6_PKTINFO,
                      in6_pktinfo{ip_as<in6_addr>(route.local_ip), route.remote.device});
    }
    return message;
}

} // namespace

bool report_local_addresses(SystemHandle socket) {
    const int on = 1;
    const bool for_ipv6 = setsockopt(descriptor_of(socket), IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof(on)) == 0;
    return setsockopt(descriptor_of(socket), IPPROTO_IP, IP_PKTINFO, &on, sizeof(on)) == 0 || for_ipv6;
}

bool receive_datagrams(SystemHandle socket, DatagramBatch& batch) {
    thread_local const auto room = std::make_unique<ReceivingRoom>();
    const auto count = static_cast<size_t>(
        std::max(recvmmsg(descriptor_of(socket), room->messages.data(), datagrams_per_call, MSG_DONTWAIT, {}), 0));
    for (size_t n = 0; n < count; ++n) {
        mmsghdr& message = room->messages[n];
        if ((message.msg_hdr.msg_flags & MSG_TRUNC) == 0) {
            batch.add({from_socket_address(&room->envelopes[n].name.any), local_ip_of(message.msg_hdr)},
                      std::span(room->buffers[n]).first(message.msg_len));
        }
        message.msg_hdr = room->envelopes[n].header();
    }
    return count == datagrams_per_call;
}

void send_datagrams(SystemHandle socket, const DatagramBatch& batch) {
    std::array<mmsghdr, datagrams_per_call> messages;   // NOLINT(*-member-init): written before they are read
    std::array<Envelope, datagrams_per_call> envelopes; // NOLINT(*-member-init)
    for (std::span<const DatagramBatch::Entry> rest = batch.entries; !rest.empty();) {
        const size_t count = std::min(rest.size(), datagrams_per_call);
        for (size_t n = 0; n < count; ++n) {
            messages[n] = {header_for(rest[n].route, batch.bytes_of(rest[n]), envelopes[n])};
        }
        // It stops at the first that fails, which must not keep the others from their peers.
        const int sent = sendmmsg(descriptor_of(socket), messages.data(), static_cast<unsigned>(count), MSG_NOSIGNAL);
        rest = rest.subspan(static_cast<size_t>(std::max(sent, 1)));
    }
}

} // namespace farvox
