#include "server/inviting/invitations.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "protocol/net/invitation.hpp"
#include "protocol/net/ip_range.hpp"
#include "server/admin/arguments.hpp"
#include "server/game/game.hpp"
#include "server/inviting/links.hpp"

#include <utility>

namespace farvox::server {
namespace {

constexpr std::string_view farewell = "The host has closed the world.";
constexpr Duration time_for_farewells = std::chrono::milliseconds(500);

// "HOST:PORT" has its port, and "HOST" has none.
bool names_a_port(std::string_view address) {
    return address.find("]:") != std::string_view::npos || std::ranges::count(address, ':') == 1;
}

// Without a port, those that server lists search come first, and then any.
Result<std::vector<Address>> places_to_listen(std::string_view wanted) {
    const bool takes_any_port = names_a_port(wanted) && wanted.ends_with(":0");
    const HostPort host =
        FARVOX_TRY(parse_host_port(wanted.empty() ? "::" : wanted.substr(0, wanted.size() - (takes_any_port ? 2 : 0))));
    Address address = FARVOX_TRY(resolve(host));
    address.ip = address.ip == any_ipv4 ? any_ip : address.ip;
    if (names_a_port(wanted)) {
        address.port = takes_any_port ? 0 : address.port;
        return std::vector{address};
    }
    std::vector<Address> places = local_addresses_at(address.ip, address.device);
    places.push_back({address.ip, 0, address.device});
    return places;
}

void log_report(const RouterReport& report, uint16_t port) {
    if (report.state == RouterState::forwards && report.outside) {
        log::info("the router forwards UDP {} to this server", to_string(*report.outside));
    } else if (report.state == RouterState::not_found) {
        log::warn("no router answered; turn UPnP on in its settings, or forward UDP port {} there by hand", port);
    } else if (report.state == RouterState::refused) {
        log::warn("the router refused with {}; forward UDP port {} in its settings", report.problem, port);
    } else if (report.state == RouterState::behind_another) {
        log::warn("the router has no public IPv4 address, so it cannot forward a port from the internet");
    }
}

} // namespace

Invitations::Invitations(const Parts& parts, const Path& secrets_folder)
    : parts_(parts), token_file_(secrets_folder / token_file_name), router_([this] { parts_.waiter.wake(); }) {
    if (const Result<std::string> kept = read_file(token_file_, limits::key_file_bytes);
        kept && is_token(trim(*kept))) {
        token_ = trim(*kept);
    }
    parts_.game.on_share([this](const message::Share& wish) { follow(wish); });
    keep_door();
}

Invitations::~Invitations() {
    parts_.game.on_share({});
}

bool Invitations::is_local() const {
    return parts_.game.settings().owner.has_value();
}

void Invitations::start(std::string public_address, bool asks_router) {
    set_public_address(std::move(public_address));
    if (asks_router && !is_local()) {
        router_.forward(parts_.link.local_address());
    }
    log_link();
}

// Logs are collected, and pasted into reports, so none gets the token.
void Invitations::log_link() {
    if (const Answer link = describe_link(); link && !is_local()) {
        for (const std::string_view line : split(*link, '\n')) {
            if (is_link(line) && was_invite_only_ && line.ends_with(token_)) {
                log::info("invitation: {}TOKEN; `ctl invite` prints it whole",
                          line.substr(0, line.size() - token_.size()));
            } else {
                log::info("{}{}", is_link(line) ? "invitation: " : "", line);
            }
        }
    }
}

void Invitations::service() {
    if (entrance_ && reach_ == Reach::closed && clock_now() >= closes_at_) {
        close_entrance();
    }
    if (parts_.game.moderation().is_invite_only() != was_invite_only_) {
        keep_door();
        parts_.game.tell_owner(sharing());
    }
    if (RouterReport report = router_.report(); report != router_report_) {
        router_report_ = std::move(report);
        log_report(router_report_, (entrance_ ? entrance_->address : parts_.link.local_address()).port);
        parts_.game.tell_owner(sharing());
        if (router_report_.state == RouterState::forwards) {
            log_link();
        }
    }
}

// The door is set before the socket is read or the router is asked.
void Invitations::follow(const message::Share& wish) {
    Result<> done = wish.revokes ? replace_token() : Result<>();
    if (wish.reach == Reach::closed) {
        dismiss_guests();
        closes_at_ = clock_now() + time_for_farewells;
    } else if (done && !entrance_) {
        done = open(wish.address);
    }
    problem_ = done ? "" : done.error().message;
    reach_ = entrance_ ? wish.reach : Reach::closed;
    keep_door();
    router_.forward(entrance_ && reach_ == Reach::internet ? std::optional(entrance_->address) : std::nullopt);
    router_report_ = router_.report();
    parts_.game.tell_owner(sharing());
}

Result<> Invitations::open(const std::string& address) {
    const std::vector<Address> places = FARVOX_TRY(places_to_listen(address));
    Result<Entrance> opened = Error();
    for (auto place = places.begin(); place != places.end() && !opened; ++place) {
        opened = parts_.link.open_entrance(*place);
    }
    FARVOX_TRY(opened);
    entrance_ = *opened;
    parts_.waiter.watch(opened->wait_handle, parts_.network_token);
    log::info("open to friends on {}", to_string(opened->address));
    return {};
}

void Invitations::dismiss_guests() {
    for (const auto& [peer, player] : parts_.game.players()) {
        if (entrance_ && player.ip != loopback_ip) {
            parts_.link.close(peer, CloseReason::kicked, farewell);
        }
    }
}

void Invitations::close_entrance() {
    if (const std::optional<Entrance> entrance = std::exchange(entrance_, std::nullopt)) {
        parts_.waiter.unwatch(entrance->wait_handle);
        parts_.link.close_entrance(farewell);
        log::info("closed to friends");
        keep_door();
    }
}

// With IPv6 a machine may be on the internet with no router's help, so "the local network" is checked too.
void Invitations::keep_door() {
    using enum Door::Asks;
    const Door::Asks asks = !entrance_ ? nobody : (reach_ == Reach::local_network ? those_from_afar : everybody);
    was_invite_only_ = asks == everybody || parts_.game.moderation().settings().invite_only;
    if (was_invite_only_ && token_.empty()) {
        if (const Result<> kept = replace_token(); !kept) {
            log::warn("{}", kept.error().message);
        }
    }
    parts_.game.set_door({asks, token_});
}

Result<> Invitations::replace_token() {
    token_ = new_token();
    if (const Result<> kept = write_file(token_file_, token_ + "\n"); !kept) {
        return fail(kept.error().code, "the new invitation counts only until the server stops: {}",
                    kept.error().message);
    }
    return {};
}

std::string Invitations::link_to(const std::optional<HostPort>& server) const {
    const std::string token = parts_.game.moderation().is_invite_only() ? token_ : "";
    return server ? to_string(Invitation{*server, parts_.link.identity().public_key(), token}) : "";
}

message::Sharing Invitations::sharing() const {
    message::Sharing sharing{.reach = reach_, .router = router_report_.state};
    sharing.problem = problem_.empty() ? router_report_.problem : problem_;
    if (entrance_ && reach_ != Reach::closed) {
        const Whereabouts found = find_whereabouts(entrance_->address, router_report_, local_networks());
        sharing.nearby_link = link_to(found.nearby);
        if (reach_ == Reach::internet) {
            sharing.public_link = link_to(found.from_internet);
            sharing.ipv6_link = link_to(found.by_ipv6);
        }
    }
    return sharing;
}

// The link is the first line.
Answer Invitations::describe_link() {
    keep_door();
    if (is_local()) {
        const message::Sharing told = sharing();
        if (reach_ == Reach::closed) {
            return fail("this world is closed; its host opens it in the menu, with Open to friends");
        }
        return told.public_link.empty() ? told.nearby_link : told.public_link;
    }
    const Address listening = parts_.link.local_address();
    if (!public_address_.empty()) {
        HostPort server = FARVOX_TRY(parse_host_port(public_address_));
        if (!names_a_port(public_address_)) {
            server.port = router_report_.outside.value_or(listening).port;
        }
        return link_to(server);
    }
    const Whereabouts found = find_whereabouts(listening, router_report_, local_networks());
    if (found.from_internet || is_loopback(listening.ip)) {
        return link_to(found.from_internet.value_or(found.nearby));
    }
    return fmt::format("{}\nthat link is for the local network; for one that works from the internet, set "
                       "public_address or upnp{}",
                       link_to(found.nearby),
                       found.by_ipv6 ? ", or give this one for IPv6:\n" + link_to(found.by_ipv6) : "");
}

Command Invitations::command() {
    const auto show = [this](const Call& /*call*/) { return describe_link(); };
    const auto revoke = [this](const Call& /*call*/, bool /*word*/) -> Answer {
        const Result<> replaced = replace_token();
        keep_door();
        parts_.game.tell_owner(sharing());
        FARVOX_TRY(replaced);
        if (!parts_.game.moderation().is_invite_only()) {
            return "earlier invitations no longer count, but anyone may join until: set invite_only true";
        }
        return describe_link();
    };
    return {"invite",
            Role::moderator,
            {form("Print the link that leads here", Effect::reads, show),
             form("Make earlier links useless, and print the new one; nobody is kicked", Effect::acts, revoke,
                  arg::keyword("revoke"))}};
}

} // namespace farvox::server
