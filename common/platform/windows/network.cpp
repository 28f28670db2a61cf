#include "common/platform/network.hpp"

#include "common/platform/socket_address.hpp"
#include "common/platform/windows/system.hpp"

#include <iphlpapi.h>

#include <memory>

namespace farvox {

HostLookup look_up_host(const std::string& host) {
    const ADDRINFOW wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    ADDRINFOW* first = nullptr;
    const int error = host.empty() ? WSAHOST_NOT_FOUND // to Windows, no name means this machine's
                                   : GetAddrInfoW(to_utf16(host).c_str(), nullptr, &wanted, &first);
    if (error != 0) {
        return {.failure = system_cause(error).message()};
    }
    const std::unique_ptr<ADDRINFOW, decltype(&FreeAddrInfoW)> owner(first, &FreeAddrInfoW);
    HostLookup found;
    for (const ADDRINFOW* entry = first; entry != nullptr; entry = entry->ai_next) {
        found.addresses.push_back(from_socket_address(entry->ai_addr));
    }
    return found;
}

// Those with a gateway come first, since the others are mostly of virtual machines.
std::vector<LocalNetwork> local_networks() {
    constexpr ULONG flags =
        GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER | GAA_FLAG_INCLUDE_GATEWAYS;
    std::vector<IP_ADAPTER_ADDRESSES> room;
    ULONG status = ERROR_BUFFER_OVERFLOW;
    for (ULONG size = 0; status == ERROR_BUFFER_OVERFLOW;) {
        room.resize(size / sizeof(room[0]) + 1);
        status = GetAdaptersAddresses(AF_UNSPEC, flags, nullptr, room.data(), &size);
    }

    std::vector<LocalNetwork> networks;
    std::vector<LocalNetwork> without_gateway;
    for (const auto* device = status == NO_ERROR ? room.data() : nullptr; device != nullptr; device = device->Next) {
        if (device->OperStatus != IfOperStatusUp || device->IfType == IF_TYPE_SOFTWARE_LOOPBACK) {
            continue;
        }
        for (const auto* address = device->FirstUnicastAddress; address != nullptr; address = address->Next) {
            const Ip own = from_socket_address(address->Address.lpSockaddr).ip;
            const int mapped_bits = own.is_v4() ? 8 * Ip::v4_offset : 0;
            (device->FirstGatewayAddress != nullptr ? networks : without_gateway)
                .push_back({own, mapped_bits + address->OnLinkPrefixLength,
                            own.is_v4() ? device->IfIndex : device->Ipv6IfIndex});
        }
    }
    networks.insert(networks.end(), without_gateway.begin(), without_gateway.end());
    return networks;
}

} // namespace farvox
