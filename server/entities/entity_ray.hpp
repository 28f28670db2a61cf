// The first entity along a ray, now or a moment ago.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/outcome.hpp"
#include "server/entities/entities.hpp"

namespace farvox::server {

struct EntityRay {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0}; // of length 1
    double max_distance = 0;
    const Entity* ignored = nullptr; // such as the one whose eye it starts in

    // Entities count as where they were at this time of the server's, but at most longest_rewind before the last
    // tick. Without it they count as where they are.
    std::optional<Duration> seen_at;
};

struct EntityHit {
    Entity* entity = nullptr;
    double distance = 0;
};

// Blocks stop it, as they are now. It passes through drops.
std::optional<EntityHit> raycast_entities(const Entities& entities, const BlockSource& world, const EntityRay& ray);

// Whether no solid block lies between two points.
bool is_line_clear(const BlockSource& world, const glm::dvec3& from, const glm::dvec3& to);

// Whether an eye is within reach of the target and has some of it in sight, where it is or where a client showed it at
// `seen_at`. Only solid blocks hide it.
Outcome check_touch(const Entities& entities, const BlockSource& world, const glm::dvec3& eye, const Entity& target,
                    double reach, Duration seen_at);

} // namespace farvox::server
