#include "server/entities/entity_ray.hpp"

#include "common/entity/limits.hpp"
#include "common/sim/aiming.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// How far an entity's feet may be from the ray: its size, and what it covers at 32 blocks a second in a rewind.
constexpr double search_margin = limits::entity_size_blocks + 8;

// Of a body's size: the points that are looked at lie this far inside it, clear of the blocks that it touches.
constexpr double sight_inset = 0.05;

// It tries the 27 points of a grid through the body.
bool is_in_view(const BlockSource& world, const glm::dvec3& eye, const Bounds& body) {
    constexpr std::array shares{0.5, sight_inset, 1 - sight_inset};
    for (size_t point = 0; point < 27; ++point) {
        const glm::dvec3 share(shares[point % 3], shares[point / 9], shares[point / 3 % 3]);
        if (is_line_clear(world, eye, glm::mix(body.min, body.max, share))) {
            return true;
        }
    }
    return false;
}

Duration rewound(const Entities& entities, Duration seen_at) {
    const Duration last_tick = tick_duration * entities.tick();
    return std::clamp(seen_at, std::max(last_tick - longest_rewind, Duration()), last_tick);
}

} // namespace

bool is_line_clear(const BlockSource& world, const glm::dvec3& from, const glm::dvec3& to) {
    const double length = glm::distance(from, to);
    return length == 0 || !raycast_solid(world, from, (to - from) / length, length);
}

std::optional<EntityHit> raycast_entities(const Entities& entities, const BlockSource& world, const EntityRay& ray) {
    const std::optional<RayHit> block = raycast(world, ray.origin, ray.direction, ray.max_distance);
    const double length = block ? block->distance : ray.max_distance;
    const glm::dvec3 end = ray.origin + ray.direction * length;

    const Duration seen_at = rewound(entities, ray.seen_at.value_or(Duration::max()));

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

Outcome check_touch(const Entities& entities, const BlockSource& world, const glm::dvec3& eye, const Entity& target,
                    double reach, Duration seen_at) {
    Outcome outcome = Outcome::out_of_reach;
    for (const glm::dvec3& feet : {target.body.position, target.trail->at(rewound(entities, seen_at))}) {
        const Bounds body = Bounds::of_body(feet, target.body.shape);
        if (glm::distance(eye, glm::clamp(eye, body.min, body.max)) <= reach) {
            if (is_in_view(world, eye, body)) {
                return Outcome::accepted;
            }
            outcome = Outcome::out_of_sight;
        }
    }
    return outcome;
}

} // namespace farvox::server
