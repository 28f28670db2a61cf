// Sends and receives UDP datagrams, many in one system call, together with the address that they have on this machine.
#pragma once

#include "common/platform/file_handle.hpp"
#include "common/platform/network.hpp"

#include <span>
#include <vector>

namespace farvox {

constexpr size_t datagrams_per_call = 64;
constexpr size_t largest_received_datagram = 4096;

// The two ends of a datagram's way.
struct DatagramRoute {
    Address remote;
    Ip local_ip = any_ip; // any_ip leaves the choice to the system

    bool operator==(const DatagramRoute&) const = default;
};

// Datagrams that share one buffer, which is kept from one use to the next.
struct DatagramBatch {
    struct Entry {
        DatagramRoute route;
        size_t offset = 0;
        size_t size = 0;
    };

    std::vector<Entry> entries;
    std::vector<uint8_t> bytes;

    std::span<const uint8_t> bytes_of(const Entry& entry) const {
        return std::span(bytes).subspan(entry.offset, entry.size);
    }

    void add(const DatagramRoute& route, std::span<const uint8_t> datagram) {
        entries.push_back({route, bytes.size(), datagram.size()});
        bytes.insert(bytes.end(), datagram.begin(), datagram.end());
    }

    void clear() {
        entries.clear();
        bytes.clear();
    }
};

// Makes receive_datagrams tell the local address. A reply must be able to come from it, so for a broadcast it is the
// device's own, and for a multicast any_ip.
bool report_local_addresses(SystemHandle socket);

// Adds what is waiting, without those that are too large. Tells whether more may be waiting.
bool receive_datagrams(SystemHandle socket, DatagramBatch& batch);

// One that the system does not take is lost, as it might be on its way.
void send_datagrams(SystemHandle socket, const DatagramBatch& batch);

} // namespace farvox
