#include "common/sim/sight.hpp"

#include "common/sim/collision.hpp"
#include "common/sim/raycast.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

// Across a side. A block that is partly hidden nearly always shows an edge, so the outer two lie close to those.
constexpr std::array sight_points{0.5, 0.01, 0.99, 0.25, 0.75};

// The world with nothing in it but the target and what could hide it.
class Obstacles final : public BlockSource {
public:
    Obstacles(const BlockSource& world, BlockPos target) : world_(world), target_(target) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> state = world_.block(pos);
        return !state || pos == target_ || registry()[*state].solid ? state : air;
    }

    const BlockRegistry& registry() const override { return world_.registry(); }

private:
    const BlockSource& world_;
    BlockPos target_;
};

bool can_see_side(const BlockSource& world, const glm::dvec3& eye, BlockPos target, const Bounds& box, int axis) {
    if (eye[axis] > box.min[axis] && eye[axis] < box.max[axis]) {
        return false; // both sides along this axis face away
    }
    for (const double across : sight_points) {
        for (const double along : sight_points) {
            glm::dvec3 share{eye[axis] <= box.min[axis] ? 0.0 : 1.0};
            share[(axis + 1) % 3] = across;
            share[(axis + 2) % 3] = along;
            const glm::dvec3 line = glm::mix(box.min, box.max, share) - eye;
            if (line == glm::dvec3(0) || is_aimed_at(world, eye, glm::normalize(line), target)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

bool can_see(const BlockSource& world, const glm::dvec3& eye, BlockPos target) {
    const auto shows = [&](const Box& box) {
        const auto along = [&](int axis) {
            return can_see_side(world, eye, target, Bounds::of_box(target, box), axis);
        };
        return along(1) || along(0) || along(2);
    };
    return block_at(eye) == target || std::ranges::any_of(world.state_at(target).boxes, shows);
}

bool is_aimed_at(const BlockSource& world, const glm::dvec3& eye, const glm::dvec3& direction, BlockPos target) {
    const double past_it = glm::distance(eye, corner_of(target) + 0.5) + 1;
    const std::optional<RayHit> hit = raycast(Obstacles(world, target), eye, direction, past_it);
    return hit && hit->block == target;
}

} // namespace farvox
