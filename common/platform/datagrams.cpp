#include "common/platform/datagrams.hpp"

#include "common/platform/socket_address.hpp"

#include <array>
#include <cerrno>
#include <cstring>

namespace farvox {
namespace {

// A msghdr with the memory that it points to: an address, one buffer, and room for IP_PKTINFO.
struct DatagramHeader {
    DatagramHeader(const Address& remote, void* data, size_t size)
        : name(to_socket_address(remote)), buffer{data, size} {}

    DatagramHeader(const DatagramHeader&) = delete;
    DatagramHeader& operator=(const DatagramHeader&) = delete;

    sockaddr name;
    iovec buffer;
    alignas(cmsghdr) std::array<uint8_t, CMSG_SPACE(sizeof(in_pktinfo))> control{};
    msghdr message{.msg_name = &name,
                   .msg_namelen = sizeof(name),
                   .msg_iov = &buffer,
                   .msg_iovlen = 1,
                   .msg_control = control.data(),
                   .msg_controllen = control.size()};
};

DatagramTransfer transfer_of(ssize_t result) {
    if (result >= 0) {
        return {DatagramTransfer::Status::done, static_cast<size_t>(result)};
    }
    return {errno == EWOULDBLOCK ? DatagramTransfer::Status::would_block : DatagramTransfer::Status::failed};
}

} // namespace

bool report_local_addresses(int socket) {
    const int on = 1;
    return setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &on, sizeof(on)) == 0;
}

DatagramTransfer receive_routed(int socket, std::span<uint8_t> buffer, DatagramRoute& route) {
    DatagramHeader header({}, buffer.data(), buffer.size());
    const DatagramTransfer transfer = transfer_of(recvmsg(socket, &header.message, 0));
    if (transfer.status != DatagramTransfer::Status::done) {
        return transfer;
    }

    route = {from_socket_address(header.name)};
    const cmsghdr* control = CMSG_FIRSTHDR(&header.message);
    if (control != nullptr && control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
        in_pktinfo info{};
        std::memcpy(&info, CMSG_DATA(control), sizeof(info));
        route.local_ip = ntohl(info.ipi_spec_dst.s_addr);
    }
    return (header.message.msg_flags & MSG_TRUNC) != 0 ? DatagramTransfer() : transfer;
}

DatagramTransfer send_routed(int socket, std::span<const uint8_t> bytes, const DatagramRoute& route) {
    DatagramHeader header(route.remote, const_cast<uint8_t*>(bytes.data()), bytes.size()); // sendmsg only reads
    if (route.local_ip == any_ip) {
        header.message.msg_controllen = 0;
    } else {
        const in_pktinfo info{.ipi_spec_dst = {htonl(route.local_ip)}};
        cmsghdr* control = CMSG_FIRSTHDR(&header.message);
        control->cmsg_level = IPPROTO_IP;
        control->cmsg_type = IP_PKTINFO;
        control->cmsg_len = CMSG_LEN(sizeof(info));
        std::memcpy(CMSG_DATA(control), &info, sizeof(info));
    }
    return transfer_of(sendmsg(socket, &header.message, MSG_NOSIGNAL));
}

} // namespace farvox
