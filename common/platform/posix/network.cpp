#include "common/platform/network.hpp"

#include "common/platform/socket_address.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <bit>
#include <memory>
#include <numeric>

namespace farvox {
namespace {

bool is_internet_address(const sockaddr* address) {
    return address != nullptr && (address->sa_family == AF_INET || address->sa_family == AF_INET6);
}

int prefix_bits_of(const Ip& mask, bool is_v4) {
    const size_t first = is_v4 ? Ip::v4_offset : 0;
    return std::accumulate(mask.bytes.begin() + first, mask.bytes.end(), static_cast<int>(8 * first),
                           [](int bits, uint8_t byte) { return bits + std::popcount(byte); });
}

} // namespace

HostLookup look_up_host(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &first); error != 0) {
        return {.failure = gai_strerror(error)};
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, &freeaddrinfo);
    HostLookup found;
    for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
        found.addresses.push_back(from_socket_address(entry->ai_addr));
    }
    return found;
}

std::vector<LocalNetwork> local_networks() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        return {};
    }
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, &freeifaddrs);

    constexpr unsigned needed_flags = IFF_RUNNING | IFF_BROADCAST;
    std::vector<LocalNetwork> networks;
    for (const ifaddrs* device = first; device != nullptr; device = device->ifa_next) {
        if ((device->ifa_flags & needed_flags) == needed_flags && is_internet_address(device->ifa_addr) &&
            is_internet_address(device->ifa_netmask)) {
            const Ip own = from_socket_address(device->ifa_addr).ip;
            networks.push_back({own, prefix_bits_of(from_socket_address(device->ifa_netmask).ip, own.is_v4()),
                                if_nametoindex(device->ifa_name)});
        }
    }
    return networks;
}

} // namespace farvox
