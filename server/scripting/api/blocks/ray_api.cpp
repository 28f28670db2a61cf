// Rays against blocks and entities.

#include "common/sim/raycast.hpp"
#include "server/entities/entity_ray.hpp"
#include "server/game/game.hpp"
#include "server/modding/limits.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/block_types.hpp"
#include "server/scripting/types/entity_or_player.hpp"
#include "server/scripting/world_access.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr double steps_per_ray_block = 40;
constexpr double steps_per_searched_block = 0.001; // entities are looked for in the box around the ray

struct RayOptions {
    bool entities = true;
    std::optional<EntityOrPlayer> ignore;

    static constexpr RecordName lua_record{"RayOptions", ""};
    static void fields(auto& field) {
        field.optional("entities", &RayOptions::entities, "with false, it passes through creatures and players");
        field("ignore", &RayOptions::ignore, "whom it passes through, such as the one whose eye it starts in");
    }
};

struct RayRecord {
    glm::dvec3 point{0};
    double distance = 0;
    std::optional<std::string_view> block;
    std::optional<LuaBlock> state;
    std::optional<BlockPos> pos;
    std::optional<BlockPos> before;
    std::optional<std::string_view> face;
    std::optional<PlayerHandle> player;
    std::optional<EntityHandle> entity;

    static constexpr RecordName lua_record{"RayHit",
                                           "What a ray met first. It has one of `block`, `player` and `entity`."};
    static void fields(auto& field) {
        field("point", &RayRecord::point, "where exactly");
        field("distance", &RayRecord::distance, "");
        field("block", &RayRecord::block, "its name; the next four come with it");
        field("state", &RayRecord::state, "the block with its properties");
        field("pos", &RayRecord::pos, "its cell");
        field("before", &RayRecord::before, "the cell in front of the face that was hit");
        field("face", &RayRecord::face, "such as `up` or `north`");
        field("player", &RayRecord::player, "");
        field("entity", &RayRecord::entity, "");
    }
};

std::optional<RayRecord> cast_at_entities(Script& script, const EntityRay& ray) {
    Game& game = script.game();
    const std::optional<EntityHit> hit = raycast_entities(game.entities(), game.mod_world().edits, ray);
    if (!hit) {
        return std::nullopt;
    }
    RayRecord record{ray.origin + ray.direction * hit->distance, hit->distance};
    std::tie(record.player, record.entity) = handles_of(game.play(), hit->entity);
    return record;
}

std::optional<RayRecord> cast_ray(Script& script, glm::dvec3 origin, glm::dvec3 direction, double distance,
                                  const std::optional<RayOptions>& given) {
    if (distance < 0 || distance > limits::mod_ray_blocks) {
        throw_error("a ray is 0 to {} blocks long, not {}", limits::mod_ray_blocks, distance);
    }
    if (!std::isnormal(glm::length(direction))) {
        throw_error("the direction has no length");
    }
    script.charge(static_cast<int64_t>((distance + 1) * steps_per_ray_block +
                                       distance * distance * distance * steps_per_searched_block));
    const RayOptions options = given.value_or(RayOptions());
    const EntityRay ray{checked_place(origin), glm::normalize(direction), distance,
                        options.ignore ? body_of(script, *options.ignore) : nullptr};
    const ModEdits& world = script.game().mod_world().edits;

    std::optional<RayRecord> record = options.entities ? cast_at_entities(script, ray) : std::nullopt;
    if (const std::optional<RayHit> hit = record ? std::nullopt : raycast(world, ray.origin, ray.direction, distance)) {
        record = {hit->point,           hit->distance, world.registry()[hit->state].name,
                  LuaBlock{hit->state}, hit->block,    hit->block.beside(hit->face),
                  name_of(hit->face)};
    }
    charge_edits(script);
    return record;
}

} // namespace

void ray_api(Api& api) {
    api.topic("Rays");
    api.function(
        "raycast(origin, direction, distance, options)",
        "The first block, creature or player within `distance` along a ray, or nil. It goes by each block's own "
        "shape, and passes through liquids and drops. `direction` may have any length.",
        cast_ray);
}

} // namespace farvox::server
