// Sends and receives UDP datagrams together with the address that they have on this machine.
#pragma once

#include "common/platform/network.hpp"

#include <span>

namespace farvox {

// The two ends of a datagram's way.
struct DatagramRoute {
    Address remote;
    uint32_t local_ip = any_ip; // any_ip leaves the choice to the system
};

struct DatagramTransfer {
    enum class Status : uint8_t { done, would_block, failed };

    Status status = Status::failed;
    size_t bytes = 0;
};

// Makes receive_routed tell the local address. For a broadcast that is the device's own, so a reply can come from it.
bool report_local_addresses(int socket);

// Fails for a datagram that is larger than `buffer`.
DatagramTransfer receive_routed(int socket, std::span<uint8_t> buffer, DatagramRoute& route);
DatagramTransfer send_routed(int socket, std::span<const uint8_t> bytes, const DatagramRoute& route);

} // namespace farvox
