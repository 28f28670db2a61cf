// The command that finds a generated place.

#include "common/base/text.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/names.hpp"
#include "server/admin/parsing/positions.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/rules/play_parts.hpp"
#include "server/world/limits.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

namespace farvox::server {
namespace {

std::vector<std::string> place_kinds_and_tags(const Places& places) {
    std::set<std::string> names;
    for (const PlaceKind& kind : places.kinds()) {
        names.insert(kind.name);
        names.insert(kind.tags.begin(), kind.tags.end());
    }
    return {names.begin(), names.end()};
}

// A mod's prefix may be left out, and spaces may stand for underscores.
Result<std::string> parse_place_kind(const Places& places, std::string_view typed) {
    std::string name = plain_name(trim(typed));
    std::erase(name, '"');
    std::ranges::replace(name, ' ', '_');
    const std::vector<std::string> names = place_kinds_and_tags(places);
    if (names.empty()) {
        return fail(ErrorCode::bad_input, "this world has no places: it is flat, void, or was made by release 1.0");
    }
    const auto found = places.has(name) ? std::ranges::find(names, name) : std::ranges::find(names, name, without_mod);
    if (found == names.end()) {
        return fail(ErrorCode::bad_input, "this world has no place of the kind '{}'; it has {}", escape_controls(name),
                    fmt::join(names, ", "));
    }
    return *found;
}

Argument<std::string> place_kind_argument(const World& world) {
    const auto read = [&world](ParseContext& context) {
        return parse_place_kind(world.places(), context.words.take_rest());
    };
    return Argument<std::string>("KIND", ArgumentKind::word, read).offering([&world] {
        return place_kinds_and_tags(world.places());
    });
}

Answer locate_place(const PlayParts& play, const Call& call, const std::string& kind) {
    const BlockPos from = call.caller.feet ? block_at(*call.caller.feet) : play.spawn.centre();
    const PlacePtr place = play.world.places().nearest(kind, from, limits::place_search_blocks, {});
    if (!place) {
        return fail("there is no {} within reach of a search from {}", kind, format_position(from));
    }
    const BlockPos to = place->origin;
    return fmt::format("{} {} {}\n{}, {:.0f} blocks from {}", to.x, to.y, to.z, place->kind.title,
                       std::hypot(to.x - from.x, to.z - from.z), call.caller.feet ? "you" : "the spawn");
}

} // namespace

std::vector<Command> place_commands(const CommandParts& parts) {
    return {{"locate",
             Role::moderator,
             {form("Find the nearest place of a kind", Effect::reads, given(locate_place, parts.play),
                   place_kind_argument(parts.play.world))}}};
}

} // namespace farvox::server
