// The commands that remove, silence and ban players.

#include "common/base/text.hpp"
#include "protocol/net/ip_range.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/parsing/times.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/admin/selecting/mass_bans.hpp"

namespace farvox::server {
namespace {

using Sanctions = std::map<std::string, Sanction> ModerationRecords::*;

constexpr int widest_ipv4_ban = IpRange::bits_before_ipv4 + 8;
constexpr int widest_ipv6_ban = 16;

// In seconds; nothing for good.
using Term = std::optional<int64_t>;

// A player, or a range of addresses.
struct Sanctioned {
    std::string record; // the key or the range
    std::string name;
    std::string label;
    bool is_address = false;
};

Sanctioned sanctioned(const Subject& subject) {
    return {subject.hex(), subject.name, subject.label()};
}

// An address may have the port with which the log shows it.
Argument<Sanctioned> who_argument(const PlayerControl& players, const Moderation& moderation) {
    const auto read = [&players, &moderation](ParseContext& context) -> Result<Sanctioned> {
        if (context.words.peek().find_first_of(".:") == std::string_view::npos) {
            const Subject subject = FARVOX_TRY(read_subject(players, context));
            FARVOX_TRY(check_subordinate(moderation, context.caller, subject));
            return sanctioned(subject);
        }
        const IpRange range = FARVOX_TRY(parse_ip_range(context.words.take()));
        if (range.bits() < (range.first().is_v4() ? widest_ipv4_ban : widest_ipv6_ban)) {
            return fail("{} is too much of the internet; the widest ranges are /8 in IPv4 and /16 in IPv6. To keep all "
                        "strangers out, use: set allow_list true",
                        to_string(range));
        }
        return Sanctioned{to_string(range), "", to_string(range), true};
    };
    return {"WHO", ArgumentKind::player, read};
}

// Whether a reason seems to say for how long, as "griefing 2h" and "two days" do.
bool mentions_duration(Words words) {
    while (!words.empty()) {
        if (Words here = words; read_duration(here) || is_time_unit(words.take())) {
            return true;
        }
    }
    return false;
}

// With none, the sanction is for good and the words are its reason, unless they may have been meant as a duration.
Result<Term> read_term(ParseContext& context) {
    Words words = context.words;
    const bool after_for = words.take_if("for");
    for (const std::string_view word :
         {"forever", "perm", "permanent", "permanently", after_for ? "good" : "forever"}) {
        if (words.take_if(word)) {
            context.words = words;
            return Term();
        }
    }
    const bool starts_as_number = words.peek().find_first_of("0123456789-+.") == 0;
    const Result<int64_t> seconds = read_duration(words);
    if (seconds) {
        context.words = words;
        return Term(*seconds);
    }
    if (starts_as_number) {
        return fail("{}; or write forever", seconds.error().message);
    }
    if (mentions_duration(context.words)) {
        return fail("\"{}\" seems to say for how long; write that first, as 2h, 7d or forever, and then the reason",
                    context.words.rest());
    }
    return Term();
}

Argument<Term> term_argument() {
    return Argument<Term>("DURATION", ArgumentKind::duration, read_term)
        .offering(std::vector<std::string>{"10m", "1h", "1d", "1w", "forever"})
        .optional();
}

// Gives the sanction in words.
Answer impose(ModerationControl& control, Sanctions list, const Sanctioned& who, Term term, const std::string& reason) {
    if (!reason.empty()) {
        FARVOX_TRY(check_chat_text(reason));
    }
    const UnixTime now = control.date();
    const Sanction sanction{who.name, term ? std::optional(now + *term) : std::nullopt, reason};
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        (records.*list)[who.record] = sanction;
        return {};
    }));
    return describe(sanction, now);
}

Result<> lift(ModerationControl& control, Sanctions list, const Sanctioned& who, std::string_view adjective) {
    return control.moderate([&](ModerationRecords& records) -> Result<> {
        if (find_active(records.*list, who.record, control.date()) == nullptr) {
            return fail("{} is not {}", who.label, adjective);
        }
        (records.*list).erase(who.record);
        return {};
    });
}

// A key is kicked under all of its names.
Answer kick(PlayerControl& players, const Call& /*call*/, const Subject& subject, const std::string& reason) {
    const std::string text = reason.empty() ? "You were kicked." : "You were kicked: " + reason;
    size_t kicked = 0;
    for (const OnlinePlayer& player : players.online()) {
        if (subject.name.empty() ? player.key == subject.key : fold_case(player.name) == fold_case(subject.name)) {
            FARVOX_TRY(players.kick(player.name, text));
            ++kicked;
        }
    }
    if (kicked == 0) {
        return fail(ErrorCode::not_found, "{} is not on the server at the moment", subject.label());
    }
    return fmt::format("kicked {}", subject.label());
}

Answer mute(ModerationControl& control, const Call& /*call*/, const Subject& subject, Term term,
            const std::string& reason) {
    const std::string terms = FARVOX_TRY(impose(control, &ModerationRecords::mutes, sanctioned(subject), term, reason));
    return fmt::format("{} is muted {}", subject.label(), terms);
}

Answer unmute(ModerationControl& control, const Call& /*call*/, const Subject& subject) {
    FARVOX_TRY(lift(control, &ModerationRecords::mutes, sanctioned(subject), "muted"));
    return fmt::format("{} may speak again", subject.label());
}

Answer ban(ModerationControl& control, const Call& /*call*/, const Sanctioned& who, Term term,
           const std::string& reason) {
    const std::string terms = FARVOX_TRY(impose(control, &ModerationRecords::bans, who, term, reason));
    const char* kind = who.label.find('/') == std::string::npos ? "the address " : "the range ";
    return fmt::format("{}{} is banned {}", who.is_address ? kind : "", who.label, terms);
}

Answer unban(ModerationControl& control, const Call& /*call*/, const Sanctioned& who) {
    FARVOX_TRY(lift(control, &ModerationRecords::bans, who, "banned"));
    return fmt::format("{} may join again", who.label);
}

Lines list_sanctions(const ModerationControl& control, const Call& /*call*/) {
    const Moderation& moderation = control.moderation();
    const UnixTime now = control.date();
    Lines lines;
    const auto add = [&](Sanctions list, std::string_view adjective) {
        for (const auto& [who, sanction] : moderation.records().*list) {
            if (find_active(moderation.records().*list, who, now) != nullptr) {
                lines.push_back(fmt::format("{} is {} {}", sanction.name.empty() ? who : sanction.name, adjective,
                                            describe(sanction, now)));
            }
        }
    };
    add(&ModerationRecords::bans, "banned");
    add(&ModerationRecords::mutes, "muted");
    return lines.empty() ? Lines{"nobody is banned or muted"} : lines;
}

} // namespace

std::vector<Command> sanction_commands(const CommandParts& parts) {
    using enum Effect;
    ModerationControl& control = parts.moderation;
    const Argument<Subject> player = arg::subordinate(parts.players, control.moderation());
    const Argument<Sanctioned> who = who_argument(parts.players, control.moderation());
    const Argument<std::string> reason = arg::text("REASON").optional();
    return {
        {"kick",
         Role::moderator,
         {form("Remove a player, who may come back", acts, given(kick, parts.players), player, reason)}},
        {"mute",
         Role::moderator,
         {form("Bar a player from chat and signs, for 10m, 2h, 7d or else for good", enforces, given(mute, control),
               player, term_argument(), reason)}},
        {"unmute", Role::moderator, {form("End a mute", stores, given(unmute, control), player)}},
        {"ban",
         Role::moderator,
         {form("Keep a player's key, an address or a range out for 10m, 2h, 7d or else for good", enforces,
               given(ban, control), who, term_argument(), reason),
          form("Ban many keys at once, such as new:30m except:ada", enforces, given(ban_many, parts),
               arg::leading_filters(), term_argument(), reason)},
         {"ban-ip"}},
        {"unban",
         Role::moderator,
         {form("End the ban of a player, an address or a range", stores, given(unban, control), who),
          form("End the bans of many keys, such as new:1h", stores, given(unban_many, parts), arg::leading_filters())},
         {"pardon", "pardon-ip"}},
        {"bans",
         Role::moderator,
         {list_form("List the bans and mutes", given(list_sanctions, control))},
         {"banlist", "mutes"}},
    };
}

} // namespace farvox::server
