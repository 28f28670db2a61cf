// The commands that remove, silence and ban players.

#include "common/base/text.hpp"
#include "server/admin/subjects.hpp"
#include "server/admin/values.hpp"
#include "server/game/game.hpp"

namespace farvox::server {
namespace {

using Sanctions = std::map<std::string, Sanction> ModerationRecords::*;

std::string argument_or(const CommandCall& call, size_t index, std::string_view fallback = {}) {
    return std::string(index < call.arguments.size() ? call.arguments[index] : fallback);
}

// The call's second and third arguments are the duration and the reason. Gives the sanction in words.
Result<std::string> impose(const CommandCall& call, Sanctions list, const std::string& who, const std::string& name) {
    const UnixTime now = unix_time_now();
    Sanction sanction{.name = name, .reason = argument_or(call, 2)};
    if (call.arguments[1] != "forever") {
        const Result<int64_t> seconds = parse_duration(call.arguments[1]);
        if (!seconds) {
            return fail("{}; or write forever", seconds.error().message);
        }
        sanction.until = now + *seconds;
    }
    if (!sanction.reason.empty()) {
        FARVOX_TRY(check_chat_text(sanction.reason));
    }

    FARVOX_TRY(call.game.moderate([&](ModerationRecords& records) -> Result<> {
        (records.*list)[who] = sanction;
        return {};
    }));
    return describe(sanction, now);
}

Result<> lift(const CommandCall& call, Sanctions list, const std::string& who, std::string_view adjective) {
    return call.game.moderate([&](ModerationRecords& records) -> Result<> {
        if ((records.*list).erase(who) == 0) {
            return fail("{} is not {}", call.arguments[0], adjective);
        }
        return {};
    });
}

Result<std::string> kick(const CommandCall& call) {
    const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
    FARVOX_TRY(subject);
    const std::string reason = argument_or(call, 1);
    FARVOX_TRY(call.game.kick(call.arguments[0], reason.empty() ? "You were kicked." : "You were kicked: " + reason));
    return fmt::format("kicked {}", subject->label());
}

Result<std::string> mute(const CommandCall& call) {
    const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
    FARVOX_TRY(subject);
    const Result<std::string> terms = impose(call, &ModerationRecords::mutes, subject->hex(), subject->name);
    FARVOX_TRY(terms);
    return fmt::format("{} is muted {}", subject->label(), *terms);
}

Result<std::string> unmute(const CommandCall& call) {
    const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
    FARVOX_TRY(subject);
    FARVOX_TRY(lift(call, &ModerationRecords::mutes, subject->hex(), "muted"));
    return fmt::format("{} may speak again", subject->label());
}

Result<std::string> ban(const CommandCall& call) {
    if (const std::optional<uint32_t> ip = parse_ip(call.arguments[0])) {
        const Result<std::string> terms = impose(call, &ModerationRecords::bans, format_ip(*ip), "");
        FARVOX_TRY(terms);
        return fmt::format("the address {} is banned {}", format_ip(*ip), *terms);
    }
    const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
    FARVOX_TRY(subject);
    const Result<std::string> terms = impose(call, &ModerationRecords::bans, subject->hex(), subject->name);
    FARVOX_TRY(terms);
    return fmt::format("{} is banned {}", subject->label(), *terms);
}

Result<std::string> unban(const CommandCall& call) {
    if (const std::optional<uint32_t> ip = parse_ip(call.arguments[0])) {
        FARVOX_TRY(lift(call, &ModerationRecords::bans, format_ip(*ip), "banned"));
    } else {
        const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
        FARVOX_TRY(subject);
        FARVOX_TRY(lift(call, &ModerationRecords::bans, subject->hex(), "banned"));
    }
    return fmt::format("{} may join again", call.arguments[0]);
}

Result<std::string> list_sanctions(const CommandCall& call) {
    const UnixTime now = unix_time_now();
    std::vector<std::string> lines;
    const auto add = [&](Sanctions list, std::string_view adjective) {
        for (const auto& [who, sanction] : call.game.moderation().records().*list) {
            if (!sanction.until || *sanction.until > now) {
                lines.push_back(fmt::format("{} is {} {}", sanction.name.empty() ? who : sanction.name, adjective,
                                            describe(sanction, now)));
            }
        }
    };
    add(&ModerationRecords::bans, "banned");
    add(&ModerationRecords::mutes, "muted");
    return as_list(lines, "nobody is banned or muted");
}

using enum CommandSpec::Audience;

constexpr auto sanction_table = std::to_array<CommandSpec>({
    {"kick", "PLAYER [TEXT]", "Remove a player, who may come back", moderators, at_once<kick>},
    {"mute", "PLAYER DURATION [TEXT]", "Bar a player from chat and signs, for 10m, 2h, 7d or forever", moderators,
     at_once<mute>},
    {"unmute", "PLAYER", "End a mute", moderators, at_once<unmute>},
    {"ban", "WHO DURATION [TEXT]", "Keep a player's key, or an address, out for 10m, 2h, 7d or forever", moderators,
     at_once<ban>},
    {"unban", "WHO", "End the ban of a player or an address", moderators, at_once<unban>},
    {"bans", "", "List the bans and mutes", moderators, at_once<list_sanctions>, CommandSpec::Effect::reads},
});

} // namespace

std::span<const CommandSpec> sanction_commands() {
    return sanction_table;
}

} // namespace farvox::server
