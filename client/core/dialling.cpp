#include "client/core/dialling.hpp"

#include "common/asset/installed.hpp"
#include "common/base/log.hpp"
#include "protocol/net/enet_transport.hpp"
#include "protocol/net/ip_range.hpp"
#include "protocol/net/known_servers.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace farvox::client {
namespace {

std::string pins_of(const Target& target) {
    return target.profile + "/known_servers";
}

Result<> check_gate(const Target& target, const Ip& sent_by, std::span<const Address> addresses,
                    const std::optional<PublicKey>& pinned) {
    if (!target.invitation.key) {
        return fail("the gate does not give that server's key");
    }
    if (pinned && pinned != target.invitation.key) {
        return fail("the gate gives another key than that server had on your earlier visits");
    }
    if (!std::ranges::all_of(addresses, [&](const Address& address) { return may_send_on(sent_by, address.ip); })) {
        return fail("the gate leads into your own computer or network, which this server is outside of");
    }
    return {};
}

} // namespace

Result<Identity> load_profile_identity(const std::string& profile) {
    return Identity::load_or_create(profile + "/player.key");
}

bool may_send_on(const Ip& server, const Ip& target) {
    if (is_loopback(target) || target == any_ip || target == any_ipv4) {
        return is_loopback(server);
    }
    return !is_nearby(target) || is_nearby(server);
}

Result<Dialled> Dialled::dial(Target target) {
    const Identity identity = FARVOX_TRY(load_profile_identity(target.profile));
    const std::vector<Address> addresses = FARVOX_TRY(resolve_all(target.invitation.server));

    // Nobody stands between two programs on one machine, and one port there serves many worlds over time.
    const bool uses_pins = addresses.front().ip != loopback_ip && addresses.front().ip != loopback_ipv6;
    std::optional<PublicKey> pinned;
    if (uses_pins) {
        pinned = FARVOX_TRY(find_pinned_key(pins_of(target), target.invitation.server));
    }
    if (target.sent_by) {
        FARVOX_TRY(check_gate(target, *target.sent_by, addresses, pinned));
    }

    std::unique_ptr<Transport> transport = FARVOX_TRY(connect_enet(addresses));
    ClientOptions options = target.client;
    options.token = target.invitation.token;
    options.installed_catalogue = read_installed_catalogue();
    const std::optional<PublicKey> expected = target.invitation.key ? target.invitation.key : pinned;
    auto client = std::make_unique<Client>(std::make_unique<ClientLink>(std::move(transport), identity, expected),
                                           std::move(options));
    return Dialled(std::move(target), std::move(client), uses_pins && !pinned);
}

bool Dialled::service(TimePoint now, bool is_seldom) {
    const bool more = client_->service(now, is_seldom);
    if (const std::optional<PublicKey>& key = client_->server_key()) {
        target_.invitation.key = key;
        if (std::exchange(pins_key_, false)) {
            if (const Result<> written = pin_key(pins_of(target_), target_.invitation.server, *key); !written) {
                log::warn("{}", written.error().message);
            }
        }
    } else if (target_.invitation.key && client_->closure().reason == CloseReason::changed_server_key) {
        client_->give_up({CloseReason::changed_server_key,
                          "The server there has another key than it should. Either its world was replaced, or someone "
                          "is posing as it, so it was told nothing. Ask for a new invitation."});
    }
    return more;
}

std::future<Result<Dialled>> dial_in_background(Target target) {
    std::packaged_task task(Dialled::dial);
    std::future<Result<Dialled>> dialled = task.get_future();
    std::thread(std::move(task), std::move(target)).detach();
    return dialled;
}

} // namespace farvox::client
