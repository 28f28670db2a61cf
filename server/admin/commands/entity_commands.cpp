// The command that makes a creature.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/names.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {
namespace {

std::vector<std::string> creature_names(const EntityKinds& kinds) {
    std::vector<std::string> names;
    for (const EntityKind& kind : kinds.all()) {
        if (kind.name != player_kind_name && kind.name != drop_kind_name) {
            names.push_back(kind.name);
        }
    }
    return names;
}

// A mod's prefix may be left out where only one kind has the name.
Result<KindId> parse_creature_kind(const EntityKinds& kinds, std::string_view typed) {
    const std::string name = plain_name(typed);
    if (name == player_kind_name || name == drop_kind_name) {
        return fail(ErrorCode::bad_input, "a {} is no creature, and cannot be summoned", name);
    }
    std::vector<std::string> namesakes = creature_names(kinds);
    std::erase_if(namesakes, [&](const std::string& full) { return without_mod(full) != name; });
    if (namesakes.size() > 1 && !kinds.find(name)) {
        return fail(ErrorCode::bad_input, "'{}' may be {} or {}", name, namesakes[0], namesakes[1]);
    }
    return resolve_kind(kinds, base_mod_name, namesakes.size() == 1 ? namesakes.front() : name);
}

Argument<KindId> creature_argument(const EntityKinds& kinds) {
    const auto read = [&kinds](ParseContext& context) { return parse_creature_kind(kinds, context.words.take()); };
    return Argument<KindId>("KIND", ArgumentKind::word, read).offering([&kinds] { return creature_names(kinds); });
}

Answer summon_creature(const CommandParts& parts, const Call& call, KindId kind, BlockPos pos) {
    const std::string& name = parts.play.entities.kinds()[kind].name;
    const Entity* entity = FARVOX_TRY(parts.play.creatures.make(
        {.kind = kind, .feet = feet_in(pos), .maker = std::string(mod_of_name(name)), .cause = {call.caller.name}},
        parts.now()));
    return fmt::format("summoned {} at {}; its id is {}", name, format_position(pos), entity->id);
}

} // namespace

std::vector<Command> entity_commands(const CommandParts& parts) {
    return {{"summon",
             Role::admin,
             {form("Make a creature", Effect::stores, given(summon_creature, parts),
                   creature_argument(parts.play.entities.kinds()), arg::position())}}};
}

} // namespace farvox::server
