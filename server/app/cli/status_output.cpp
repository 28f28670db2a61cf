#include "server/app/cli/status_output.hpp"

#include "common/base/json_line.hpp"
#include "protocol/net/status.hpp"

#include <fmt/format.h>

#include <set>

namespace farvox::server {
namespace {

std::string in_words(const ServerStatus& status) {
    return fmt::format("{}: {} of {} players, version {}, protocol {}{}{}{}{}", status.name, status.players,
                       status.max_players, status.version, status.protocol, status.needs_password ? ", password" : "",
                       status.needs_invitation ? ", by invitation" : "", status.motd.empty() ? "" : " - ", status.motd);
}

Json as_json(const Address& address, const ServerStatus& status) {
    return {{"address", to_string(address)},
            {"name", status.name},
            {"players", status.players},
            {"max_players", status.max_players},
            {"version", status.version},
            {"protocol", status.protocol},
            {"motd", status.motd},
            {"needs_password", status.needs_password},
            {"needs_invitation", status.needs_invitation}};
}

} // namespace

Result<> print_status(std::span<const Address> addresses, Duration timeout, bool json) {
    const StatusReply reply = FARVOX_TRY(query_status(addresses, timeout));
    const ServerStatus& status = reply.status;
    const Address& server = addresses.size() == 1 ? addresses.front() : reply.address;
    fmt::print("{}\n", json ? json_line(as_json(server, status)) : in_words(status));
    return {};
}

Result<> print_local_servers(Duration timeout, bool json) {
    std::set<uint64_t> seen;
    std::vector<Json> objects;
    FARVOX_TRY(query_statuses(local_network_addresses(), timeout, [&](const StatusReply& reply) {
        if (!seen.insert(reply.status.run_id).second) {
            return;
        }
        if (json) {
            objects.push_back(as_json(reply.address, reply.status));
        } else {
            fmt::print("{} {}\n", to_string(reply.address), in_words(reply.status));
        }
    }));
    if (seen.empty()) {
        return fail("no server on the local network answered at UDP ports {} to {}", default_port,
                    default_port + local_network_ports - 1);
    }
    if (json) {
        fmt::print("{}\n", json_line({{"servers", objects}}));
    }
    return {};
}

} // namespace farvox::server
