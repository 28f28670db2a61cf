// The commands about roles, the allow list, and whose key a name is.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/land/land.hpp"

namespace farvox::server {
namespace {

Lines list_roles(const Moderation& moderation, const Call& /*call*/) {
    Lines lines;
    for (const auto& [key, granted] : moderation.records().roles) {
        lines.push_back(fmt::format("{}: {}", granted.name.empty() ? key : granted.name, name_of(granted.role)));
    }
    lines.push_back(
        fmt::format("everyone else who is not in the admins setting: {}", name_of(moderation.settings().default_role)));
    return lines;
}

Answer set_role(ModerationControl& control, const Call& /*call*/, const Subject& subject, size_t choice) {
    if (control.moderation().is_admin_by_setting(subject.key)) {
        return fail("{} is in the admins setting, which decides their role", subject.label());
    }
    const auto role = static_cast<Role>(choice);
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        records.roles[subject.hex()] = {subject.name, role};
        return {};
    }));
    return fmt::format("{} now has the role {}", subject.label(), name_of(role));
}

// A name need not have joined yet: it is bound to the key that first does.
Result<std::string> read_allow_list_entry(ParseContext& context) {
    const std::string who = FARVOX_TRY(read_player_name(context));
    if (looks_like_key(who)) {
        const PublicKey key = FARVOX_TRY(parse_key(who));
        return format_key(key);
    }
    FARVOX_TRY(check_player_name(who));
    return fold_case(who);
}

constexpr std::string_view allow_list_reminder = "(the list is not in use: the allow_list setting is false)";

Answer allow(ModerationControl& control, const Call& /*call*/, const std::string& entry) {
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        records.allowed.insert(entry);
        return {};
    }));
    const std::string answer = fmt::format("{} is on the allow list", entry);
    return control.moderation().settings().allow_list ? answer : fmt::format("{}\n{}", answer, allow_list_reminder);
}

Answer disallow(ModerationControl& control, const Call& /*call*/, const std::string& entry) {
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        if (records.allowed.erase(entry) == 0) {
            return fail("{} is not on the allow list", entry);
        }
        return {};
    }));
    return fmt::format("{} is off the allow list, from their next join", entry);
}

Lines list_allowed(const Moderation& moderation, const Call& /*call*/) {
    const std::set<std::string>& allowed = moderation.records().allowed;
    Lines lines = allowed.empty() ? Lines{"the allow list is empty"} : Lines(allowed.begin(), allowed.end());
    if (!moderation.settings().allow_list) {
        lines.emplace_back(allow_list_reminder);
    }
    return lines;
}

template <typename ByKey>
void move_entry(ByKey& entries, const std::string& from, const std::string& to) {
    if (auto entry = entries.extract(from)) {
        entries.insert_or_assign(to, std::move(entry.mapped()));
    }
}

// The old key may be in a thief's hands, so it loses its rights. Sanctions then hold for both keys.
Result<> hand_over(ModerationRecords& records, const std::string& from, const std::string& to) {
    move_entry(records.roles, from, to);
    for (auto& [name, region] : records.regions) {
        move_entry(region.members, from, to);
    }
    if (records.allowed.erase(from) > 0) {
        records.allowed.insert(to);
    }
    for (std::map<std::string, Sanction>* sanctions : {&records.bans, &records.mutes}) {
        if (const auto found = sanctions->find(from); found != sanctions->end()) {
            sanctions->emplace(to, found->second);
        }
    }
    return {};
}

Answer rebind(PlayerControl& players, ModerationControl& control, Land& land, const Call& call, const Subject& subject,
              const PublicKey& key) {
    if (subject.name.empty()) {
        return fail("rebind takes a name first, and then its new key");
    }
    // The new key gets the old one's role and sanctions.
    FARVOX_TRY(check_subordinate(control.moderation(), call.caller, {key}));
    FARVOX_TRY(control.moderate(
        [&](ModerationRecords& records) { return hand_over(records, subject.hex(), format_key(key)); }));
    FARVOX_TRY(players.rebind(subject.name, key));
    land.hand_over(subject.key, key);

    const bool in_setting = control.moderation().is_admin_by_setting(subject.key);
    return fmt::format("{} now belongs to that key{}", subject.name,
                       in_setting ? "; replace the old one in the admins setting too" : "");
}

} // namespace

std::vector<Command> access_commands(const CommandParts& parts) {
    using enum Effect;
    ModerationControl& control = parts.moderation;
    const Moderation& moderation = control.moderation();
    const Argument<std::string> entry("PLAYER", ArgumentKind::player, read_allow_list_entry);
    const Argument<PublicKey> key("KEY", ArgumentKind::word,
                                  [](ParseContext& context) { return parse_key(context.words.take()); });
    return {
        {"role",
         Role::admin,
         {form("Make a player a visitor, builder, moderator or admin", enforces, given(set_role, control),
               arg::subordinate(parts.players, moderation),
               arg::choice("ROLE", {"visitor", "builder", "moderator", "admin"}))}},
        {"roles", Role::moderator, {list_form("List the roles that were given", given(list_roles, moderation))}},
        {"allow",
         Role::moderator,
         {form("Put a name or a key on the allow list", stores, given(allow, control), entry)}},
        {"disallow", Role::moderator, {form("Take one off the allow list", stores, given(disallow, control), entry)}},
        {"allowed", Role::moderator, {list_form("Print the allow list", given(list_allowed, moderation))}},
        {"rebind",
         Role::admin,
         {form("Give a name, with its role, regions, land and locks, to a new key", stores,
               given(rebind, parts.players, control, parts.land), arg::subordinate(parts.players, moderation, "NAME"),
               key.after("to"))}},
    };
}

} // namespace farvox::server
