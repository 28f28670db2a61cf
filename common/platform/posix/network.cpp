#include "common/platform/network.hpp"

#include "common/platform/posix/socket_address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <memory>

namespace farvox {

std::optional<uint32_t> parse_ip(std::string_view text) {
    in_addr ip{};
    const bool is_whole = text.find('\0') == std::string_view::npos;
    return is_whole && inet_pton(AF_INET, std::string(text).c_str(), &ip) == 1 ? std::optional(ntohl(ip.s_addr))
                                                                               : std::nullopt;
}

HostLookup look_up_host(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &first); error != 0) {
        return {.failure = gai_strerror(error)};
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, &freeaddrinfo);
    return {.ip = from_socket_address(*first->ai_addr).ip};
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
        if ((device->ifa_flags & needed_flags) == needed_flags && device->ifa_addr != nullptr &&
            device->ifa_addr->sa_family == AF_INET && device->ifa_netmask != nullptr) {
            const uint32_t own_ip = from_socket_address(*device->ifa_addr).ip;
            networks.push_back({own_ip, own_ip | ~from_socket_address(*device->ifa_netmask).ip});
        }
    }
    return networks;
}

} // namespace farvox
