#include "server/entities/entity_ray.hpp"

#include "common/entity/limits.hpp"
#include "common/sim/raycast.hpp"

#include <glm/common.hpp>

namespace farvox::server {
namespace {

// How far an entity's feet may be from the ray: its size, and what it covers at 32 blocks a second in a rewind.
constexpr double search_margin = limits::entity_size_blocks + 8;

} // namespace

std::optional<EntityHit> raycast_entities(const Entities& entities, const BlockSource& world, const EntityRay& ray) {
    const std::optional<RayHit> block = raycast(world, ray.origin, ray.direction, ray.max_distance);
    const double length = block ? block->distance : ray.max_distance;
    const glm::dvec3 end = ray.origin + ray.direction * length;

    const Duration last_tick = tick_duration * entities.tick();
    const Duration seen_at =
        std::clamp(ray.seen_at.value_or(last_tick), std::max(last_tick - longest_rewind, Duration()), last_tick);

    std::optional<EntityHit> hit;
    const auto look_into = [&](const SpatialIndex::Bucket& bucket) {
        for (Entity* entity : bucket.members.all()) {
            const glm::dvec3 feet = ray.seen_at ? entity->trail->at(seen_at) : entity->body.position;
            const std::optional<double> distance =
                distance_to(Bounds::of_body(feet, entity->body.shape), ray.origin, ray.direction);
            if (entity != ray.ignored && distance && *distance <= (hit ? hit->distance : length)) {
                hit = {entity, *distance};
            }
        }
    };
    for (const Layer layer : {Layer::players, Layer::others}) {
        entities.index(layer).for_each_bucket(block_at(glm::min(ray.origin, end) - search_margin),
                                              block_at(glm::max(ray.origin, end) + search_margin), look_into);
    }
    return hit;
}

std::optional<EntityHit> judge_blow(const Entities& entities, const BlockSource& world, const Entity& attacker,
                                    Gaze gaze, double reach, Duration seen_at) {
    return raycast_entities(entities, world, {attacker.body.eye(), gaze.direction(), reach, &attacker, seen_at});
}

} // namespace farvox::server
