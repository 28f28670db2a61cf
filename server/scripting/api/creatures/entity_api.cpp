// Making, finding, changing and removing entities.

#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/rules/creatures/ownership.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/entity_or_player.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// With what follows from each: a row to save, and a message to each player nearby.
constexpr int64_t steps_per_spawn = 4000;
constexpr int64_t steps_per_entity_change = 300;

// The terrain has to be made or read for an entity in a column that has neither it nor others.
constexpr int64_t steps_per_remote_spawn = 400'000;

constexpr int64_t steps_per_searched_column = 10;
constexpr int64_t steps_per_searched_entity = 20;

// An outcome that a mod should expect: what was made, or nil and why not.
template <typename Made>
using MadeOrWhyNot = std::tuple<std::optional<Made>, std::optional<std::string>>;

struct SpawnOptions {
    double yaw = 0;
    std::string name_tag;
    std::optional<PlayerHandle> owner;
    bool wild = false;

    static constexpr RecordName lua_record{"SpawnOptions", ""};
    static void fields(auto& field) {
        field.optional("yaw", &SpawnOptions::yaw, "in degrees: 0 faces -Z, and 90 faces +X");
        field.optional("name_tag", &SpawnOptions::name_tag, "");
        field("owner", &SpawnOptions::owner, "as for `keep`");
        field.optional("wild", &SpawnOptions::wild, "it is never saved, unless it has an owner or a name tag");
    }
};

void charge_for_place(Script& script, const glm::dvec3& pos) {
    const PlayParts& play = script.game().play();
    const BlockPos cell = block_at(checked_place(pos));
    const auto has_any = [&](Layer layer) { return play.entities.index(layer).any_in(column_of(cell)) != nullptr; };
    const bool is_remote =
        !play.world.block({cell.x, limits::world_top, cell.z}) && !has_any(Layer::others) && !has_any(Layer::drops);
    script.charge(is_remote ? steps_per_remote_spawn : steps_per_spawn);
}

// They may be away. Nobody if it is nil.
Result<Owner> as_owner(Script& script, const std::optional<PlayerHandle>& handle) {
    if (const Player* player = handle ? handle->find(script) : nullptr) {
        return as_owner(*player);
    }
    if (!handle) {
        return Owner();
    }
    script.charge(steps_per_spawn);
    return Owner{handle->name, FARVOX_TRY(script.game().play().players.character_of(handle->name))};
}

Result<MadeOrWhyNot<EntityHandle>> spawn_creature(Script& script, std::string_view name, const glm::dvec3& pos,
                                                  const std::optional<SpawnOptions>& given) {
    Game& game = script.game();
    const SpawnOptions options = given.value_or(SpawnOptions());
    const KindId kind = kind_for(script, name);
    if (kind == game.entities().drop_kind()) {
        return fail("a drop is made by farvox.drop");
    }
    FARVOX_TRY(check_name_tag(options.name_tag));
    charge_for_place(script, pos);
    const Owner owner = FARVOX_TRY(as_owner(script, options.owner));
    const Result<Entity*> made = game.play().creatures.make({kind, pos, Gaze::from_degrees(options.yaw, 0),
                                                             script.name(), mod_cause(script.name(), script.causer()),
                                                             owner, options.wild && options.name_tag.empty()},
                                                            game.now());
    if (!made) {
        return MadeOrWhyNot<EntityHandle>{std::nullopt, made.error().message};
    }
    (*made)->creature->name_tag = options.name_tag;
    return MadeOrWhyNot<EntityHandle>{EntityHandle{(*made)->id}, std::nullopt};
}

Result<MadeOrWhyNot<bool>> spawn_drop(Script& script, BlockPos pos, const StackArgument& items) {
    const PlayParts& play = script.game().play();
    const ItemStack& all = items.stack;
    const int stack_size = play.items[all.item].max_stack;
    if (all.empty() || all.count > stack_size * inventory_slots) {
        return fail("one call drops from 1 to {} {}, which is {} stacks", stack_size * inventory_slots,
                    play.items[all.item].name, inventory_slots);
    }
    charge_for_place(script, feet_in(pos));
    script.charge((all.count - 1) / stack_size * steps_per_spawn);
    if (const Result<> room = play.creatures.check_room_for_drop(pos, script.game().now()); !room) {
        return MadeOrWhyNot<bool>{std::nullopt, room.error().message};
    }
    for (int left = all.count; left > 0; left -= stack_size) {
        play.drops.add(pos, all.with_count(std::min(left, stack_size)), mod_cause(script.name(), script.causer()));
    }
    return MadeOrWhyNot<bool>{true, std::nullopt};
}

std::vector<EntityHandle> find_entities(Script& script, EntityQuery query, std::optional<std::string_view> kind) {
    const glm::dvec3 size = query.box.max - query.box.min;
    if (std::max(size.x, size.z) > limits::entity_search_blocks || size.y > 2.0 * limits::world_radius_blocks) {
        throw_error("a search for entities is at most {} blocks wide", limits::entity_search_blocks);
    }
    query.kind = kind ? std::optional(kind_for(script, *kind)) : std::nullopt;
    script.charge(static_cast<int64_t>((size.x / chunk_size + 2) * (size.z / chunk_size + 2)) *
                  steps_per_searched_column);
    const FoundEntities found = script.game().play().creatures.find(query);
    script.charge(static_cast<int64_t>(found.looked_at) + std::ssize(found.entities) * steps_per_searched_entity);
    std::vector<EntityHandle> handles(found.entities.size());
    std::ranges::transform(found.entities, handles.begin(),
                           [](const Entity* entity) { return EntityHandle{entity->id}; });
    return handles;
}

double checked_radius(double radius) {
    if (radius < 0 || radius > limits::entity_search_blocks / 2) {
        throw_error("the radius must be from 0 to {}, not {}", limits::entity_search_blocks / 2, radius);
    }
    return radius;
}

std::vector<PlayerHandle> find_players_near(Script& script, const glm::dvec3& pos, double radius) {
    std::vector<std::pair<double, std::string_view>> near;
    script.charge(std::ssize(script.game().players()) * 2);
    for (const auto& [peer, player] : script.game().players()) {
        if (const double distance = glm::distance(player.entity.body.position, pos);
            distance <= radius && !player.is_spectating) {
            near.emplace_back(distance, player.info.name);
        }
    }
    std::ranges::sort(near);
    std::vector<PlayerHandle> handles(near.size());
    std::ranges::transform(near, handles.begin(),
                           [](const auto& entry) { return PlayerHandle(std::string(entry.second)); });
    return handles;
}

void add_making_and_finding(Api& api) {
    using Kind = std::optional<std::string_view>;
    api.function("spawn(kind, pos, options)",
                 "Makes a creature with its feet at `pos`. Gives nil and the cause if this mod or the owner has too "
                 "many, there or in all.",
                 spawn_creature);
    api.function("drop(pos, items)",
                 "Lets items, such as `\"3 stick\"`, hop out of a cell, as a drop for each stack, up to 36. Gives nil "
                 "and the cause if too many lie there.",
                 spawn_drop);
    api.function("entity(id)", "The entity with this `id`, or nil if it is gone or not loaded.",
                 [](Script& script, int64_t id) {
                     const EntityHandle handle{static_cast<EntityId>(id)};
                     return handle.find(script) != nullptr ? std::optional(handle) : std::nullopt;
                 });
    api.function(
        "entities_near(pos, radius, kind)",
        "The loaded creatures whose feet are within `radius`, nearest first. The kind `drop` finds drops.",
        [](Script& script, const glm::dvec3& pos, double radius, Kind kind) {
            return find_entities(script, {{checked_place(pos) - checked_radius(radius), pos + radius}, radius}, kind);
        });
    api.function("entities_in(corner, opposite, kind)", "The same for a box of cells, both corners included.",
                 [](Script& script, BlockPos corner, BlockPos opposite, Kind kind) {
                     constexpr double cell = 1 - 1.0 / (1 << 21); // less half a step of the bodies' grid
                     const glm::dvec3 one = corner_of(corner);
                     const glm::dvec3 other = corner_of(opposite);
                     return find_entities(script, {{glm::min(one, other), glm::max(one, other) + cell}}, kind);
                 });
    api.function("players_near(pos, radius)", "The players whose feet are within `radius`, nearest first.",
                 find_players_near);
}

// `read` takes the entity.
template <typename Read>
void add_entity_property(Api& api, std::string_view name, std::string doc, Read read) {
    api.property(name, std::move(doc),
                 [read](Script& script, const EntityHandle& handle) { return read(handle.get(script)); });
}

void add_entity_properties(Api& api) {
    api.property("id", "Never used twice in one world, so it can be stored.",
                 [](Script& /*script*/, const EntityHandle& handle) { return handle.id; });
    api.property("exists", "False once it is removed, and while no player is near enough to keep it loaded.",
                 [](Script& script, const EntityHandle& handle) { return handle.find(script) != nullptr; });
    api.property("kind", "Such as `ruby:beetle`, or `drop`.", [](Script& script, const EntityHandle& handle) {
        return script.game().entities().kinds()[handle.get(script).kind].name;
    });
    api.property("max_health", "Its kind's `health`.", [](Script& script, const EntityHandle& handle) {
        return script.game().entities().kinds()[handle.get(script).kind].traits.health;
    });
    api.property("item", "The name of the item that a drop is, or that a creature holds.",
                 [](Script& script, const EntityHandle& handle) {
                     const ItemStack& items = handle.get(script).items;
                     return items.empty() ? std::nullopt : std::optional(script.game().items()[items.item].name);
                 });
    add_entity_property(api, "count", "How many of that item.",
                        [](const Entity& entity) { return entity.items.count; });
    add_entity_property(api, "position", "The middle of its feet.",
                        [](const Entity& entity) { return entity.body.position; });
    add_entity_property(api, "velocity", "In blocks a second.",
                        [](const Entity& entity) { return entity.body.velocity; });
    add_entity_property(api, "yaw", "In degrees: 0 faces -Z, and 90 faces +X.",
                        [](const Entity& entity) { return entity.gaze.yaw_degrees(); });
    add_entity_property(api, "on_ground", "Whether it stands on something.",
                        [](const Entity& entity) { return entity.body.on_ground; });
    add_entity_property(api, "swimming", "Whether a liquid carries it.",
                        [](const Entity& entity) { return entity.body.swimming; });
    add_entity_property(api, "health", "0 for what cannot be hurt.",
                        [](const Entity& entity) { return entity.health; });
    add_entity_property(api, "name_tag", "Empty for none.",
                        [](const Entity& entity) { return entity.creature ? entity.creature->name_tag : ""; });
}

// Changes a creature, and has that saved and told.
void change_creature(Script& script, const EntityHandle& handle, const auto& change) {
    script.charge(steps_per_entity_change);
    Entity& entity = handle.get_creature(script);
    change(entity);
    script.game().entities().changed(entity);
}

void hurt_creature(Script& script, const EntityHandle& handle, int amount, const std::optional<HarmOptions>& options) {
    Entity& entity = handle.get_creature(script);
    const bool may_drop_loot = amount >= entity.health;
    script.charge(may_drop_loot ? steps_per_spawn : steps_per_entity_change);
    hurt_for(script, entity, amount, options.value_or(HarmOptions()), "other");
}

void add_entity_methods(Api& api) {
    api.method("remove()", "For good, with no death and no loot. It may be gone already.",
               [](Script& script, const EntityHandle& handle) {
                   script.charge(steps_per_entity_change);
                   if (Entity* entity = handle.find(script)) {
                       script.game().entities().remove(*entity);
                   }
               });
    api.method("teleport(pos)", "Puts its feet there, at rest. Gives nil and the cause if there are too many.",
               [](Script& script, const EntityHandle& handle, const glm::dvec3& pos) -> MadeOrWhyNot<bool> {
                   charge_for_place(script, pos);
                   const Result<> moved =
                       script.game().play().creatures.move(handle.get(script), pos, script.game().now());
                   return moved ? MadeOrWhyNot<bool>{true, std::nullopt}
                                : MadeOrWhyNot<bool>{std::nullopt, moved.error().message};
               });
    api.method("set_velocity(velocity)",
               "Throws it, at up to 64 blocks a second along each axis. Its grip then slows it.",
               [](Script& script, const EntityHandle& handle, const glm::dvec3& velocity) {
                   script.charge(steps_per_entity_change);
                   script.game().play().creatures.set_velocity(handle.get(script), velocity);
               });
    api.method("set_yaw(degrees)", "Turns a creature at once.",
               [](Script& script, const EntityHandle& handle, double degrees) {
                   change_creature(script, handle,
                                   [&](Entity& entity) { entity.gaze = Gaze::from_degrees(degrees, 0); });
               });
    api.method("set_health(health)", "From 1 to `max_health`. It is no harm, so no listener hears of it.",
               [](Script& script, const EntityHandle& handle, int health) {
                   change_creature(script, handle, [&](Entity& entity) {
                       const int most = script.game().entities().kinds()[entity.kind].traits.health;
                       if (health < 1 || health > most) {
                           throw_error("its health must be from 1 to {}, not {}", most, health);
                       }
                       entity.health = static_cast<uint16_t>(health);
                   });
               });
    api.method("hurt(amount, options)",
               "Takes health away, unless a guard refuses. One that dies is gone afterwards. The cause is `other` "
               "unless given.",
               hurt_creature);
    api.method("set_name_tag(text)",
               "Shows up to 40 characters above it, and keeps a wild one. Empty takes the tag away.",
               [](Script& script, const EntityHandle& handle, std::string_view text) -> Result<> {
                   FARVOX_TRY(check_name_tag(text));
                   change_creature(script, handle, [&](Entity& entity) {
                       entity.creature->name_tag = text;
                       if (!text.empty()) {
                           script.game().entities().keep(entity, {});
                       }
                   });
                   return {};
               });
    api.method("hold(item)", "Shows an item in its hand, or with nil none. It is only for show, and is not dropped.",
               [](Script& script, const EntityHandle& handle, std::optional<std::string_view> item) -> Result<> {
                   const ItemStack stack =
                       FARVOX_TRY(item ? resolve_item(script.game().items(), script.name(), *item) : ItemStack());
                   change_creature(script, handle, [&](Entity& entity) { entity.items = stack; });
                   return {};
               });
}

Result<MadeOrWhyNot<bool>> keep_creature(Script& script, const EntityHandle& handle,
                                         const std::optional<PlayerHandle>& player) {
    script.charge(steps_per_spawn);
    const Owner owner = FARVOX_TRY(as_owner(script, player));
    const Result<> kept = script.game().play().creatures.keep(handle.get_creature(script), owner, script.game().now());
    return kept ? MadeOrWhyNot<bool>{true, std::nullopt} : MadeOrWhyNot<bool>{std::nullopt, kept.error().message};
}

YesOrWhyNot ask_to_handle(Script& script, const PlayerHandle& player, const EntityHandle& handle) {
    return yes_or_why_not(may_handle(script.game().play(), player.get(script), handle.get_creature(script)));
}

void add_keeping(Api& api) {
    add_entity_property(api, "wild", "Whether it is gone once no player is near. Nothing of a wild one is saved.",
                        [](const Entity& entity) { return entity.is_wild; });
    add_entity_property(
        api, "home", "The middle of its herd, or else where it was made or loaded.",
        [](const Entity& entity) { return entity.creature ? entity.creature->home : entity.body.position; });
    api.property("hostile", "Its kind's `hostile`.", [](Script& script, const EntityHandle& handle) {
        return script.game().entities().kinds()[handle.get(script).kind].traits.is_hostile;
    });
    api.property("owner", "The player who keeps it, who may be away; or nil.",
                 [](Script& script, const EntityHandle& handle) -> std::optional<PlayerHandle> {
                     const Entity& entity = handle.get(script);
                     if (!entity.creature || entity.creature->owner.name.empty()) {
                         return std::nullopt;
                     }
                     return PlayerHandle(name_of_owner(script.game().play(), entity));
                 });
    api.method("keep(owner)",
               "It is no longer wild, and is saved from now on. Gives nil and a cause for the player if `owner` has "
               "too many, or too many around it have owners. Without `owner`, its owner stays who it is.",
               keep_creature);
    api.function("may_handle(player, entity)",
                 "Whether a player may take from a creature, lure it or ride it: its owner may, and whoever may build "
                 "where it stands. If not, also what they would be told.",
                 ask_to_handle);
}

} // namespace

void entity_api(Api& api) {
    api.topic(
        "Entities",
        "Creatures and drops. All but wild ones are saved with the world, and loaded while a player is within 64 to "
        "96 blocks. A kind is a `[[creature]]` of creatures.toml.");
    add_making_and_finding(api);
    add_entity_properties(api);
    add_entity_methods(api);
    add_keeping(api);
}

} // namespace farvox::server
