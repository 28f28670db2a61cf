// The commands about protected regions.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/player_arguments.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

std::string extent_of(const Region& region) {
    return fmt::format("{} to {}", format_position(region.low), format_position(region.high));
}

std::vector<std::string> region_names(const Moderation& moderation) {
    std::vector<std::string> names;
    for (const auto& [name, region] : moderation.records().regions) {
        names.push_back(name);
    }
    return names;
}

Error no_such_region(const Moderation& moderation, std::string_view name) {
    const std::vector<std::string> names = region_names(moderation);
    return fail(ErrorCode::not_found, "there is no region \"{}\"{}", name,
                suggest(name, {names.begin(), names.end()}, "; regions lists them"));
}

// Of a region that exists, as typed.
Argument<std::string> region_argument(const Moderation& moderation) {
    const auto read = [&moderation](ParseContext& context) -> Result<std::string> {
        const std::string name(context.words.take());
        return moderation.records().regions.contains(fold_case(name)) ? Result<std::string>(name)
                                                                      : no_such_region(moderation, name);
    };
    return Argument<std::string>("REGION", ArgumentKind::word, read).offering([&moderation] {
        return region_names(moderation);
    });
}

// Of a region that need not exist, in lower case.
Argument<std::string> region_name_argument() {
    const auto read = [](ParseContext& context) -> Result<std::string> {
        const std::string_view name = context.words.take();
        FARVOX_TRY(check_player_name(name));
        return fold_case(name);
    };
    return {"REGION", ArgumentKind::word, read};
}

// Moving a region leaves its old box unprotected, so that takes a word of its own.
Answer protect(ModerationControl& control, const Call& /*call*/, const std::string& name, BlockPos from, BlockPos to,
               bool moves) {
    const Cuboid box = Cuboid::around(from, to);
    const Region wanted{box.low, box.high};
    std::string before;
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        const auto [entry, is_new] = records.regions.try_emplace(name, wanted);
        Region& region = entry->second;
        if (is_new && moves) {
            return no_such_region(control.moderation(), name);
        }
        if (region.low != wanted.low || region.high != wanted.high) {
            before = extent_of(region);
            if (!moves) {
                return fail(
                    "there is a region {} already, from {}; choose another name, or add the word move to move it", name,
                    before);
            }
        }
        region.low = wanted.low;
        region.high = wanted.high;
        return {};
    }));
    return fmt::format("{} protects {}{}", name, extent_of(wanted),
                       before.empty() ? "" : "\nit was moved from " + before);
}

Answer unprotect(ModerationControl& control, const Call& /*call*/, const std::string& name) {
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        records.regions.erase(fold_case(name));
        return {};
    }));
    return fmt::format("{} is no longer protected", name);
}

Answer trust(ModerationControl& control, const Call& /*call*/, const std::string& name, const Subject& subject) {
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        records.regions.at(fold_case(name)).members[subject.hex()] = subject.name;
        return {};
    }));
    return fmt::format("{} may build in {}", subject.label(), name);
}

Answer untrust(ModerationControl& control, const Call& /*call*/, const std::string& name, const Subject& subject) {
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        if (records.regions.at(fold_case(name)).members.erase(subject.hex()) == 0) {
            return fail("{} is not a member of {}", subject.label(), name);
        }
        return {};
    }));
    return fmt::format("{} may no longer build in {}", subject.label(), name);
}

// Such as "entry off, liquids off".
std::string flags_of(const Region& region) {
    std::vector<std::string> set;
    for (size_t index = 0; index < region.flags.size(); ++index) {
        if (const std::optional<bool> flag = region.flags[index]) {
            set.push_back(fmt::format("{} {}", region_flag_names[index], *flag ? "on" : "off"));
        }
    }
    return fmt::to_string(fmt::join(set, ", "));
}

Answer show_flags(const Moderation& moderation, const Call& /*call*/, const std::string& name) {
    const std::string flags = flags_of(moderation.records().regions.at(fold_case(name)));
    return flags.empty() ? fmt::format("{} has no flags; they are {}", name, fmt::join(region_flag_names, ", "))
                         : fmt::format("{}: {}", name, flags);
}

Argument<std::optional<bool>> flag_value_argument() {
    const auto read = [](ParseContext& context) -> Result<std::optional<bool>> {
        if (context.words.take_if("default")) {
            return std::optional<bool>();
        }
        const std::string_view word = context.words.take();
        const Result<bool> flag = parse_flag(word);
        return flag ? Result<std::optional<bool>>(std::optional(*flag))
                    : fail("\"{}\" is none of on, off and default", word);
    };
    return Argument<std::optional<bool>>("on|off|default", ArgumentKind::word, read)
        .offering(std::vector<std::string>{"on", "off", "default"});
}

Answer set_flag(ModerationControl& control, const Call& call, const std::string& name, size_t flag,
                std::optional<bool> value) {
    FARVOX_TRY(control.moderate([&](ModerationRecords& records) -> Result<> {
        records.regions.at(fold_case(name)).flags.at(flag) = value;
        return {};
    }));
    return show_flags(control.moderation(), call, name);
}

Lines list_regions(const Moderation& moderation, const Call& /*call*/) {
    Lines lines;
    for (const auto& [name, region] : moderation.records().regions) {
        const std::string flags = flags_of(region);
        lines.push_back(fmt::format("{}: {}{}{}", name, extent_of(region), flags.empty() ? "" : "; ", flags));
        for (const auto& [key, member] : region.members) {
            lines.push_back("  " + (member.empty() ? key : member));
        }
    }
    return lines.empty() ? Lines{"there are no regions"} : lines;
}

} // namespace

std::vector<Command> region_commands(const CommandParts& parts) {
    using enum Effect;
    ModerationControl& control = parts.moderation;
    const Argument<std::string> region = region_argument(control.moderation());
    return {
        {"protect",
         Role::moderator,
         {form("Make a box in which only its members and staff build, or move one", stores, given(protect, control),
               region_name_argument(), arg::position().after("from"), arg::position().after("to"),
               arg::keyword("move").optional())}},
        {"unprotect", Role::moderator, {form("Remove a region", stores, given(unprotect, control), region)}},
        {"trust",
         Role::moderator,
         {form("Make a player a member of a region", stores, given(trust, control), region,
               arg::subject(parts.players))}},
        {"untrust",
         Role::moderator,
         {form("End a membership", stores, given(untrust, control), region, arg::subject(parts.players))}},
        {"flag",
         Role::moderator,
         {form("Print a region's flags", reads, given(show_flags, control.moderation()), region),
          form("Allow or forbid something in a region", stores, given(set_flag, control), region,
               arg::choice("FLAG", {region_flag_names.begin(), region_flag_names.end()}), flag_value_argument())}},
        {"regions",
         Role::moderator,
         {list_form("List the regions and their members", given(list_regions, control.moderation()))}},
    };
}

} // namespace farvox::server
