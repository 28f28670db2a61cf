#include "server/entities/steering/neighbours.hpp"

#include "server/entities/prefetch.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// In a crowd, a creature looks at no more than this many of each bucket, and each time at others.
constexpr size_t neighbours_per_bucket = 16;

// How far another's feet may be from a body that it overlaps. A larger one finds this one itself.
constexpr double neighbour_reach = 1;

// Bodies may overlap by a little, or a crowd would never come to rest.
constexpr double elbow_share = 0.9;

constexpr double least_shove_speed = 0.6;
constexpr double full_shove_speed = 2.5;

// A shove is a little askew, so that two who meet head on get past each other.
constexpr double sidestep_share = 0.35;

constexpr double flock_reach = 7;
constexpr double flock_gap = 0.6; // between bodies
constexpr double alignment_weight = 1.2;
constexpr double cohesion_per_block = 0.3;

template <typename Visit>
void for_each_neighbour(const Entities& entities, const Entity& self, const glm::dvec3& reach, Visit visit) {
    const glm::dvec3& feet = self.body.position;
    entities.index(Layer::others)
        .for_each_bucket(block_at(feet - reach), block_at(feet + reach), [&](const SpatialIndex::Bucket& bucket) {
            std::span<Entity* const> members = bucket.members.all();
            if (members.size() > neighbours_per_bucket) {
                const size_t first = mix_bits(self.id + entities.tick()) % (members.size() - neighbours_per_bucket + 1);
                members = members.subspan(first, neighbours_per_bucket);
            }
            for (const Entity* other : members) {
                prefetch(&other->body);
            }
            for (const Entity* other : members) {
                if (other != &self) {
                    visit(*other);
                }
            }
        });
}

} // namespace

glm::dvec3 shove_from_neighbours(const Entities& entities, const Entity& self) {
    const Body& body = self.body;
    const double aside = body.shape.half_width + neighbour_reach;
    glm::dvec3 shove(0);
    for_each_neighbour(entities, self, {aside, body.shape.height, aside}, [&](const Entity& other) {
        const glm::dvec3 apart = body.position - other.body.position;
        const double room = (body.shape.half_width + other.body.shape.half_width) * elbow_share;
        const double squared = apart.x * apart.x + apart.z * apart.z;
        if (squared >= room * room || other.health == 0 || apart.y >= other.body.shape.height ||
            -apart.y >= body.shape.height) {
            return;
        }
        const double distance = std::sqrt(squared);
        const glm::dvec3 away = distance > 0 ? glm::dvec3(apart.x, 0, apart.z) / distance
                                             : Gaze{static_cast<uint16_t>(mix_bits(self.id))}.direction();
        shove += (away + glm::dvec3(-away.z, 0, away.x) * sidestep_share) *
                 std::max(full_shove_speed * (1 - distance / room), least_shove_speed);
    });
    return shove == glm::dvec3(0) ? shove : shove * std::min(1.0, full_shove_speed / glm::length(shove));
}

glm::dvec3 pull_of_flock(const Entities& entities, const Entity& self) {
    const double gap = flock_gap + 2 * self.body.shape.half_width;
    glm::dvec3 headings(0);
    glm::dvec3 offsets(0);
    glm::dvec3 separation(0);
    double count = 0;
    for_each_neighbour(entities, self, glm::dvec3(flock_reach), [&](const Entity& other) {
        const glm::dvec3 offset = other.body.position - self.body.position;
        if (const double distance = glm::length(offset); other.kind == self.kind && distance < flock_reach) {
            ++count;
            headings += Gaze{other.gaze.yaw}.direction();
            offsets += offset;
            separation -= distance > 0 && distance < gap ? offset / distance : glm::dvec3(0);
        }
    });
    return count > 0 ? (headings * alignment_weight + offsets * cohesion_per_block) / count + separation : separation;
}

} // namespace farvox::server
