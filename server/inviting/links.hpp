// Chooses the addresses that go into a server's invitations.
#pragma once

#include "protocol/net/address.hpp"
#include "server/inviting/router.hpp"

#include <span>

namespace farvox::server {

struct Whereabouts {
    HostPort nearby;
    std::optional<HostPort> from_internet{};
    std::optional<HostPort> by_ipv6{}; // Which a router's firewall may close.
};

Whereabouts find_whereabouts(const Address& listening, const RouterReport& router,
                             std::span<const LocalNetwork> networks);

} // namespace farvox::server
