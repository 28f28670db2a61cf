// The commands about roles, the allow list, and whose key a name is.

#include "common/base/text.hpp"
#include "server/admin/subjects.hpp"
#include "server/admin/values.hpp"
#include "server/game/game.hpp"

namespace farvox::server {
namespace {

Result<std::string> list_roles(const CommandCall& call) {
    const Moderation& moderation = call.game.moderation();
    std::vector<std::string> lines;
    for (const auto& [key, granted] : moderation.records().roles) {
        lines.push_back(fmt::format("{}: {}", granted.name.empty() ? key : granted.name, name_of(granted.role)));
    }
    lines.push_back(
        fmt::format("everyone else who is not in the admins setting: {}", name_of(moderation.settings().default_role)));
    return as_list(lines, "");
}

Result<std::string> set_role(const CommandCall& call) {
    const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
    const Result<size_t> choice = parse_choice(call.arguments[1], {"visitor", "builder", "moderator", "admin"});
    FARVOX_TRY(subject);
    FARVOX_TRY(choice);
    if (call.game.moderation().is_admin_by_setting(subject->key)) {
        return fail("{} is in the admins setting, which decides their role", subject->label());
    }

    const auto role = static_cast<Role>(*choice);
    FARVOX_TRY(call.game.moderate([&](ModerationRecords& records) -> Result<> {
        records.roles[subject->hex()] = {subject->name, role};
        return {};
    }));
    return fmt::format("{} now has the role {}", subject->label(), name_of(role));
}

// A name need not have joined yet: it is bound to the key that first does.
Result<std::string> allow_list_entry(std::string_view who) {
    if (const Result<PublicKey> key = parse_key(who)) {
        return format_key(*key);
    }
    FARVOX_TRY(check_player_name(who));
    return fold_case(who);
}

std::string_view allow_list_reminder(const CommandCall& call) {
    return call.game.moderation().settings().allow_list ? ""
                                                        : "\n(the list is not in use: the allow_list setting is false)";
}

Result<std::string> allow(const CommandCall& call) {
    const Result<std::string> entry = allow_list_entry(call.arguments[0]);
    FARVOX_TRY(entry);
    FARVOX_TRY(call.game.moderate([&](ModerationRecords& records) -> Result<> {
        records.allowed.insert(*entry);
        return {};
    }));
    return fmt::format("{} is on the allow list{}", *entry, allow_list_reminder(call));
}

Result<std::string> disallow(const CommandCall& call) {
    const Result<std::string> entry = allow_list_entry(call.arguments[0]);
    FARVOX_TRY(entry);
    FARVOX_TRY(call.game.moderate([&](ModerationRecords& records) -> Result<> {
        if (records.allowed.erase(*entry) == 0) {
            return fail("{} is not on the allow list", *entry);
        }
        return {};
    }));
    return fmt::format("{} is off the allow list, from their next join", *entry);
}

Result<std::string> list_allowed(const CommandCall& call) {
    const std::set<std::string>& allowed = call.game.moderation().records().allowed;
    return as_list({allowed.begin(), allowed.end()}, "the allow list is empty").append(allow_list_reminder(call));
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

Result<std::string> rebind(const CommandCall& call) {
    FARVOX_TRY(check_player_name(call.arguments[0]));
    const Result<Subject> subject = find_subordinate(call, call.arguments[0]);
    const Result<PublicKey> key = parse_key(call.arguments[1]);
    FARVOX_TRY(subject);
    FARVOX_TRY(key);
    FARVOX_TRY(find_subordinate(call, call.arguments[1])); // the new key gets the old one's role and sanctions
    FARVOX_TRY(call.game.moderate(
        [&](ModerationRecords& records) { return hand_over(records, subject->hex(), format_key(*key)); }));
    FARVOX_TRY(call.game.rebind(subject->name, *key));

    const bool in_setting = call.game.moderation().is_admin_by_setting(subject->key);
    return fmt::format("{} now belongs to that key{}", subject->name,
                       in_setting ? "; replace the old one in the admins setting too" : "");
}

using enum CommandSpec::Audience;
using enum CommandSpec::Effect;

constexpr auto access_table = std::to_array<CommandSpec>({
    {"role", "PLAYER ROLE", "Make a player a visitor, builder, moderator or admin", admins, at_once<set_role>},
    {"roles", "", "List the roles that were given", moderators, at_once<list_roles>, reads},
    {"allow", "PLAYER", "Put a name or a key on the allow list", moderators, at_once<allow>},
    {"disallow", "PLAYER", "Take one off the allow list", moderators, at_once<disallow>},
    {"allowed", "", "Print the allow list", moderators, at_once<list_allowed>, reads},
    {"rebind", "NAME KEY", "Give a name, with its role and regions, to a new key", admins, at_once<rebind>},
});

} // namespace

std::span<const CommandSpec> access_commands() {
    return access_table;
}

} // namespace farvox::server
