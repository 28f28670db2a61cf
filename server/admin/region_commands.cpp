// The commands about protected regions.

#include "common/base/text.hpp"
#include "server/admin/subjects.hpp"
#include "server/admin/values.hpp"
#include "server/game/game.hpp"

namespace farvox::server {
namespace {

// Edits the region that the call's first argument names.
Result<> change_region(const CommandCall& call, const std::function<Result<>(Region&)>& edit) {
    return call.game.moderate([&](ModerationRecords& records) -> Result<> {
        const auto found = records.regions.find(fold_case(call.arguments[0]));
        if (found == records.regions.end()) {
            return fail("there is no region \"{}\"; regions lists them", call.arguments[0]);
        }
        return edit(found->second);
    });
}

std::string extent_of(const Region& region) {
    return fmt::format("{} {} {} to {} {} {}", region.low.x, region.low.y, region.low.z, region.high.x, region.high.y,
                       region.high.z);
}

Result<std::string> protect(const CommandCall& call) {
    FARVOX_TRY(check_player_name(call.arguments[0]));
    const Result<BlockPos> from = position_at(call, 1);
    const Result<BlockPos> to = position_at(call, 4);
    FARVOX_TRY(from);
    FARVOX_TRY(to);

    const std::string name = fold_case(call.arguments[0]);
    FARVOX_TRY(call.game.moderate([&](ModerationRecords& records) -> Result<> {
        Region& region = records.regions[name];
        region.low = {std::min(from->x, to->x), std::min(from->y, to->y), std::min(from->z, to->z)};
        region.high = {std::max(from->x, to->x), std::max(from->y, to->y), std::max(from->z, to->z)};
        return {};
    }));
    return fmt::format("{} protects {}", name, extent_of(call.game.moderation().records().regions.at(name)));
}

Result<std::string> unprotect(const CommandCall& call) {
    FARVOX_TRY(call.game.moderate([&](ModerationRecords& records) -> Result<> {
        if (records.regions.erase(fold_case(call.arguments[0])) == 0) {
            return fail("there is no region \"{}\"; regions lists them", call.arguments[0]);
        }
        return {};
    }));
    return fmt::format("{} is no longer protected", call.arguments[0]);
}

Result<std::string> trust(const CommandCall& call) {
    const Result<Subject> subject = find_subject(call, call.arguments[1]);
    FARVOX_TRY(subject);
    FARVOX_TRY(change_region(call, [&](Region& region) -> Result<> {
        region.members[subject->hex()] = subject->name;
        return {};
    }));
    return fmt::format("{} may build in {}", subject->label(), call.arguments[0]);
}

Result<std::string> untrust(const CommandCall& call) {
    const Result<Subject> subject = find_subject(call, call.arguments[1]);
    FARVOX_TRY(subject);
    FARVOX_TRY(change_region(call, [&](Region& region) -> Result<> {
        if (region.members.erase(subject->hex()) == 0) {
            return fail("{} is not a member of {}", subject->label(), call.arguments[0]);
        }
        return {};
    }));
    return fmt::format("{} may no longer build in {}", subject->label(), call.arguments[0]);
}

Result<std::string> list_regions(const CommandCall& call) {
    std::vector<std::string> lines;
    for (const auto& [name, region] : call.game.moderation().records().regions) {
        lines.push_back(fmt::format("{}: {}", name, extent_of(region)));
        for (const auto& [key, member] : region.members) {
            lines.push_back("  " + (member.empty() ? key : member));
        }
    }
    return as_list(lines, "there are no regions");
}

using enum CommandSpec::Audience;

constexpr auto region_table = std::to_array<CommandSpec>({
    {"protect", "REGION X Y Z X Y Z", "Make or move a box in which only its members and staff build", moderators,
     at_once<protect>},
    {"unprotect", "REGION", "Remove a region", moderators, at_once<unprotect>},
    {"trust", "REGION PLAYER", "Make a player a member of a region", moderators, at_once<trust>},
    {"untrust", "REGION PLAYER", "End a membership", moderators, at_once<untrust>},
    {"regions", "", "List the regions and their members", moderators, at_once<list_regions>,
     CommandSpec::Effect::reads},
});

} // namespace

std::span<const CommandSpec> region_commands() {
    return region_table;
}

} // namespace farvox::server
