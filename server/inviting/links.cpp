#include "server/inviting/links.hpp"

#include "protocol/net/ip_range.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A link-local address means nothing without the name of a device on the machine that uses it.
std::vector<Ip> addresses_served(const Ip& listening, std::span<const LocalNetwork> networks) {
    if (listening != any_ip && listening != any_ipv4) {
        return {listening};
    }
    const IpRange link_local({{0xFE, 0x80}}, 10);
    std::vector<Ip> served;
    for (const LocalNetwork& network : networks) {
        if ((listening == any_ip || network.own_ip.is_v4()) && !link_local.contains(network.own_ip)) {
            served.push_back(network.own_ip);
        }
    }
    std::ranges::stable_partition(served, &Ip::is_v4);
    return served;
}

} // namespace

Whereabouts find_whereabouts(const Address& listening, const RouterReport& router,
                             std::span<const LocalNetwork> networks) {
    const std::vector<Ip> served = addresses_served(listening.ip, networks);
    const auto at = [&](const Ip& ip) { return host_port_of({ip, listening.port}); };
    const auto first_public = [&](bool is_v4) {
        const auto found =
            std::ranges::find_if(served, [&](const Ip& ip) { return ip.is_v4() == is_v4 && is_public(ip); });
        return found != served.end() ? std::optional(at(*found)) : std::nullopt;
    };
    return {.nearby = at(router.inside.value_or(served.empty() ? loopback_ip : served.front())),
            .from_internet = router.outside ? host_port_of(*router.outside) : first_public(true),
            .by_ipv6 = first_public(false)};
}

} // namespace farvox::server
