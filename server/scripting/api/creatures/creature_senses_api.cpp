// What a creature notices around it.

#include "server/content/mods/mod_names.hpp"
#include "server/entities/entity_ray.hpp"
#include "server/game/game.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_or_player.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr double widest_sense_blocks = 128;
constexpr int64_t steps_per_search = 30;
constexpr int64_t steps_per_block_of_sight = 4;

struct PlayerFilter {
    std::optional<std::vector<std::string>> holding;
    std::optional<GameMode> mode;

    static constexpr RecordName lua_record{"PlayerFilter", ""};
    static void fields(auto& field) {
        field("holding", &PlayerFilter::holding, "only those who hold one of these items");
        field("mode", &PlayerFilter::mode, "only those who play in this mode");
    }
};

struct CreatureFilter {
    std::vector<KindId> kinds; // none for any
    std::optional<bool> wild;
    std::optional<bool> hostile;
};

} // namespace

template <>
struct LuaType<CreatureFilter> {
    static CreatureFilter read(lua_State* lua, int index) {
        CreatureFilter filter;
        const auto add_kind = [&](int name) {
            filter.kinds.push_back(kind_for(Script::of(lua), read_value<std::string_view>(lua, name)));
        };
        if (!lua_istable(lua, index)) {
            add_kind(index);
            return filter;
        }
        for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
            charge(lua, steps_per_value);
            const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? read_value<std::string_view>(lua, -2) : "";
            if (key.empty()) {
                add_kind(-1);
            } else if (key == "hostile") {
                filter.hostile = read_value<bool>(lua, -1);
            } else if (key == "wild" || key == "kept") {
                filter.wild = read_value<bool>(lua, -1) == (key == "wild");
            } else {
                throw_error("expected kinds, `wild`, `kept` and `hostile`, got `{}`",
                            key.substr(0, limits::data_name_bytes));
            }
        }
        return filter;
    }
    static std::string name(TypeBook& /*book*/) { return "string|table"; }
};

namespace {

// The nearest one, other than `self`, that `matches`. The lower id wins a tie.
const Entity* find_nearest(Script& script, const Entity& self, Layer layer, double radius, const auto& matches) {
    if (radius < 0 || radius > widest_sense_blocks) {
        throw_error("the radius must be from 0 to {}, not {}", widest_sense_blocks, radius);
    }
    const glm::dvec3& feet = self.body.position;
    const Entity* nearest = nullptr;
    std::pair least(radius * radius, UINT64_MAX);
    int64_t looks = 0;
    script.game().entities().index(layer).for_each_bucket(
        block_at(feet - radius), block_at(feet + radius), [&](const SpatialIndex::Bucket& bucket) {
            looks += std::ssize(bucket.members.all());
            for (const Entity* other : bucket.members.all()) {
                const glm::dvec3 apart = other->body.position - feet;
                if (const std::pair rank(glm::dot(apart, apart), other->id);
                    rank < least && other != &self && matches(*other)) {
                    least = rank;
                    nearest = other;
                }
            }
        });
    script.charge(steps_per_search + looks);
    return nearest;
}

std::optional<PlayerHandle> find_nearest_player(Script& script, const EntityHandle& handle, double radius,
                                                const std::optional<PlayerFilter>& filter) {
    const PlayParts& play = script.game().play();
    const auto matches = [&](const Entity& body) {
        const Player* player = filter ? player_of(play, body) : nullptr;
        if (player == nullptr) {
            return !filter;
        }
        const ItemId held = player->held_in_creative != no_item ? player->held_in_creative
                                                                : player->inventory.stacks[player->held].item;
        const auto is_held = [&](const std::string& item) {
            return held != no_item && or_throw(resolve_item(play.items, script.name(), item)).item == held;
        };
        return filter->mode.value_or(player->mode) == player->mode &&
               (!filter->holding || std::ranges::any_of(*filter->holding, is_held));
    };
    const Entity* body = find_nearest(script, handle.get(script), Layer::players, radius, matches);
    const Player* player = body != nullptr ? player_of(play, *body) : nullptr;
    return player != nullptr ? std::optional(PlayerHandle(*player)) : std::nullopt;
}

std::optional<EntityHandle> find_nearest_creature(Script& script, const EntityHandle& handle,
                                                  const CreatureFilter& filter, double radius) {
    const EntityKinds& kinds = script.game().entities().kinds();
    const Entity* found = find_nearest(script, handle.get(script), Layer::others, radius, [&](const Entity& other) {
        return (filter.kinds.empty() ? other.health > 0 : std::ranges::count(filter.kinds, other.kind) > 0) &&
               filter.wild.value_or(other.is_wild) == other.is_wild &&
               (!filter.hostile || *filter.hostile == kinds[other.kind].traits.is_hostile);
    });
    return found != nullptr ? std::optional(EntityHandle{found->id}) : std::nullopt;
}

bool has_in_sight(Script& script, const EntityHandle& handle,
                  const std::variant<PlayerHandle, EntityHandle, glm::dvec3>& target) {
    const glm::dvec3 eye = handle.get(script).body.eye();
    const auto sees = [&](const glm::dvec3& point) {
        const double distance = glm::distance(eye, point);
        script.charge(static_cast<int64_t>(std::min(distance, widest_sense_blocks)) * steps_per_block_of_sight);
        return distance <= widest_sense_blocks && is_line_clear(script.game().play().world, eye, point);
    };
    return std::visit(
        [&]<typename Target>(const Target& seen) {
            if constexpr (std::is_same_v<Target, glm::dvec3>) {
                return sees(seen);
            } else {
                const Body& body = body_for(script, seen).body;
                return sees(body.eye()) || sees(body.centre());
            }
        },
        target);
}

} // namespace

void creature_senses_api(Api& api) {
    api.topic("Senses", "These reach up to 128 blocks.");
    api.method("nearest_player(radius, filter)", "The nearest player within `radius`, or nil.", find_nearest_player);
    api.method("nearest(kinds, radius)",
               "The nearest other creature within `radius`, or nil. `kinds` is a kind, or a list of them that may also "
               "have the flags `wild`, `kept` and `hostile`: `{ \"hare\", wild = true }`, or `{ hostile = true }`.",
               find_nearest_creature);
    api.method("can_see(target)",
               "Whether no solid block lies between its eye and a point, or the eye or the middle of a body.",
               has_in_sight);
}

} // namespace farvox::server
