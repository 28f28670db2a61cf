// The command that tells what the server knows of one player.

#include "common/base/text.hpp"
#include "common/platform/network.hpp"
#include "common/sim/body.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/rules/play_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

// A swarm of bots has thousands of names.
std::string first_few(const Lines& all, std::string_view separator) {
    constexpr size_t most = 12;
    const size_t shown = std::min(all.size(), most);
    return fmt::format("{}{}", fmt::join(std::span(all).first(shown), separator),
                       shown < all.size() ? fmt::format("{}and {} more", separator, all.size() - shown) : "");
}

std::string describe_visit(std::optional<UnixTime> time, UnixTime now) {
    if (!time) {
        return "before visits were recorded";
    }
    return fmt::format("{} ({} ago)", readable_time(*time), short_duration(std::max<int64_t>(now - *time, 0)));
}

// One for each of the key's names that is here.
Lines connections_of(const PlayerControl& players, const PublicKey& key) {
    Lines lines;
    for (const OnlinePlayer& player : players.online()) {
        if (player.key == key) {
            lines.push_back(fmt::format("online as {}{} at {}, from {}", player.name, player.is_bot ? " (bot)" : "",
                                        format_position(block_at(player.feet)), format_ip(player.ip)));
        }
    }
    return lines;
}

std::string sanctions_of(const ModerationRecords& records, const std::string& key, UnixTime now) {
    Lines all;
    for (const auto& [list, adjective] : {std::pair(&records.bans, "banned"), std::pair(&records.mutes, "muted")}) {
        if (const Sanction* sanction = find_active(*list, key, now)) {
            all.push_back(fmt::format("{} {}", adjective, describe(*sanction, now)));
        }
    }
    return all.empty() ? "none" : fmt::to_string(fmt::join(all, "; "));
}

Answer describe_subject(const CommandParts& parts, const Call& /*call*/, const Subject& subject) {
    const Moderation& moderation = parts.moderation.moderation();
    const UnixTime now = parts.play.players.date();
    const Lines names = FARVOX_TRY(parts.players.names_of(subject.key));
    const Visits visits = FARVOX_TRY(parts.play.players.visits_of(subject.key));
    const Lines connections = connections_of(parts.players, subject.key);

    Lines lines{"key: " + subject.hex()};
    if (names.empty()) {
        lines.emplace_back("it has never joined");
    } else {
        lines.push_back("names: " + first_few(names, ", "));
        lines.push_back("first visit: " + describe_visit(visits.first, now));
        lines.push_back("last visit: " + (connections.empty() ? describe_visit(visits.last, now)
                                                              : "now, " + first_few(connections, "; ")));
    }
    lines.push_back(fmt::format("role: {}", name_of(moderation.role_of(subject.key))));
    lines.push_back("sanctions: " + sanctions_of(moderation.records(), subject.hex(), now));
    return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace

std::vector<Command> whois_commands(const CommandParts& parts) {
    return {{"whois",
             Role::moderator,
             {form("Show a player's key, names, visits, role and sanctions, also while they are away", Effect::reads,
                   given(describe_subject, parts), arg::subject(parts.players))},
             {"seen"}}};
}

} // namespace farvox::server
