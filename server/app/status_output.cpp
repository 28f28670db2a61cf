#include "server/app/status_output.hpp"

#include "common/base/json.hpp"
#include "protocol/net/status.hpp"

#include <fmt/format.h>

#include <set>

namespace farvox {
namespace {

std::string in_words(const ServerStatus& status) {
    return fmt::format("{}: {} of {} players, version {}, protocol {}{}{}{}", status.name, status.players,
                       status.max_players, status.version, status.protocol, status.needs_password ? ", password" : "",
                       status.motd.empty() ? "" : " - ", status.motd);
}

std::string as_json(const Address& address, const ServerStatus& status) {
    return fmt::format(
        R"({{"address":"{}","name":{},"players":{},"max_players":{},"version":{},"protocol":{},"motd":{},"needs_password":{}}})",
        to_string(address), json_string(status.name), status.players, status.max_players, json_string(status.version),
        status.protocol, json_string(status.motd), status.needs_password);
}

} // namespace

Result<> print_status(const Address& server, Duration timeout, bool json) {
    const Result<ServerStatus> status = query_status(server, timeout);
    FARVOX_TRY(status);
    fmt::print("{}\n", json ? as_json(server, *status) : in_words(*status));
    return {};
}

Result<> print_local_servers(Duration timeout, bool json) {
    std::set<uint64_t> seen;
    std::vector<std::string> objects;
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
        fmt::print("{{\"servers\":[{}]}}\n", fmt::join(objects, ","));
    }
    return {};
}

} // namespace farvox
