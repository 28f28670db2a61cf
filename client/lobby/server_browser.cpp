#include "client/lobby/server_browser.hpp"

#include "client/settings/limits.hpp"
#include "common/base/version.hpp"
#include "protocol/net/invitation.hpp"
#include "protocol/net/limits.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration round_length = 2s;

Result<std::vector<Address>> look_up(std::string_view text) {
    const Invitation invitation = FARVOX_TRY(parse_invitation(text));
    return resolve_all(invitation.server);
}

ServerSummary summary_of(const StatusReply& reply, std::string address, bool is_saved) {
    const ServerStatus& status = reply.status;
    ServerSummary summary{.title = fmt::format("{}  ·  {}", status.name, without_secret(address)),
                          .is_saved = is_saved};
    summary.address = std::move(address);
    summary.has_trouble = status.protocol != protocol_version;
    summary.detail = summary.has_trouble
                         ? fmt::format("It runs version {}, and you have {}", status.version, version())
                         : fmt::format("{} of {} players  ·  {:.0f} ms{}{}{}{}", status.players, status.max_players,
                                       reply.round_trip_ms, status.needs_password ? "  ·  password" : "",
                                       status.needs_invitation ? "  ·  by invitation" : "",
                                       status.motd.empty() ? "" : "  ·  ", status.motd);
    return summary;
}

} // namespace

struct ServerBrowser::Findings {
    struct Saved {
        std::string text;
        std::optional<Result<std::vector<Address>>> addresses; // once looked up
    };

    std::mutex mutex;
    std::vector<Saved> saved;
    std::vector<StatusReply> replies; // of the last whole round, and those of this one so far
    bool has_finished_a_round = false;

    void search(const std::string& search_address, const std::stop_token& stop);
    void ask(std::span<const Address> addresses, const std::stop_token& stop);
};

void ServerBrowser::Findings::search(const std::string& search_address, const std::stop_token& stop) {
    std::vector<Address> addresses;
    if (search_address.empty()) {
        addresses = local_network_addresses();
    } else if (const Result<std::vector<Address>> found = look_up(search_address)) {
        addresses = *found;
    }
    for (Saved& server : saved) {
        Result<std::vector<Address>> found = stop.stop_requested() ? Error() : look_up(server.text);
        if (found) {
            addresses.insert(addresses.end(), found->begin(), found->end());
        }
        const std::scoped_lock lock(mutex);
        server.addresses = std::move(found);
    }
    while (!stop.stop_requested()) {
        const TimePoint next_round = clock_now() + round_length;
        ask(addresses, stop);
        std::this_thread::sleep_until(next_round);
    }
}

void ServerBrowser::Findings::ask(std::span<const Address> addresses, const std::stop_token& stop) {
    std::vector<Address> answered;
    const auto note = [&](const StatusReply& reply) {
        answered.push_back(reply.address);
        const std::scoped_lock lock(mutex);
        if (const auto known = std::ranges::find(replies, reply.address, &StatusReply::address);
            known != replies.end()) {
            *known = reply;
        } else if (replies.size() < (limits::addresses_per_host + 1) * limits::saved_servers) {
            replies.push_back(reply);
        }
    };
    static_cast<void>(query_statuses(addresses, round_length, note, stop)); // with no network, nobody answers

    const std::scoped_lock lock(mutex);
    std::erase_if(replies, [&](const StatusReply& reply) { return std::ranges::count(answered, reply.address) == 0; });
    has_finished_a_round = true;
}

ServerBrowser::ServerBrowser(std::vector<std::string> saved, std::string search_address)
    : findings_(std::make_shared<Findings>()) {
    for (std::string& text : saved) {
        findings_->saved.push_back({std::move(text)});
    }
    std::thread(&Findings::search, findings_, std::move(search_address), stop_.get_token()).detach();
}

ServerBrowser::~ServerBrowser() {
    stop_.request_stop();
}

std::vector<ServerSummary> ServerBrowser::servers() const {
    const std::scoped_lock lock(findings_->mutex);
    const std::vector<StatusReply>& replies = findings_->replies;
    std::vector<ServerSummary> servers;
    std::vector<uint64_t> listed_runs;

    for (const auto& [text, addresses] : findings_->saved) {
        const bool is_known = addresses && *addresses;
        const auto reply =
            is_known ? std::ranges::find_first_of(replies, **addresses, {}, &StatusReply::address) : replies.end();
        if (reply != replies.end()) {
            servers.push_back(summary_of(*reply, text, true));
            listed_runs.push_back(reply->status.run_id);
        } else if (addresses && !is_known) {
            servers.push_back({text, without_secret(text), addresses->error().message, true, true});
        } else {
            const bool is_silent = findings_->has_finished_a_round;
            servers.push_back(
                {text, without_secret(text), is_silent ? "It does not answer" : "Asking…", true, is_silent});
        }
    }
    for (const StatusReply& reply : replies) {
        if (std::ranges::count(listed_runs, reply.status.run_id) == 0) {
            servers.push_back(summary_of(reply, to_string(reply.address), false));
            listed_runs.push_back(reply.status.run_id);
        }
    }
    return servers;
}

} // namespace farvox::client
