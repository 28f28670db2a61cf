#include "server/entities/steering/hazards.hpp"

#include "common/navigation/footing.hpp"
#include "common/sim/exact_math.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// What lies further on is looked at when the walker gets there.
constexpr double longest_look_blocks = 24;

} // namespace

bool is_tall(const BlockState& state) {
    return std::ranges::any_of(state.collision_boxes(), [](const Box& box) { return box.max[1] > box_units; });
}

Underfoot look_underfoot(const BlockSource& world, const BodyShape& shape, const glm::dvec3& feet, double lowest) {
    const double last = std::floor(lowest - navigation::sole);
    for (BlockPos cell = block_at(feet); cell.y >= last; --cell.y) {
        const std::optional<StateId> id = world.block(cell);
        if (!id) {
            break;
        }
        if (const BlockState& state = world.registry()[*id]; state.harm > 0 || state.solid || state.is_wet()) {
            Bounds fall = Bounds::of_body(feet, shape);
            fall.min.y = std::min<double>(feet.y, cell.y + 1);
            if (state.harm > 0 || !navigation::is_harmless(world, fall)) {
                return {Hazard::harm};
            }
            return {state.solid ? Hazard::none : Hazard::water, cell.y + 1};
        }
    }
    return {Hazard::cliff};
}

bool is_way_clear(const BlockSource& world, const Body& body, const glm::dvec3& to, Daring daring) {
    const glm::dvec3 way(to.x - body.position.x, 0, to.z - body.position.z);
    const double length = exact::hypot(way.x, way.z);
    const Hazard worst = body.swimming ? Hazard::water : daring.worst();
    double height = std::floor(body.position.y);
    for (int covered = 1; covered < std::min(length, longest_look_blocks); ++covered) {
        glm::dvec3 feet = body.position + way * (covered / length);
        feet.y = height + 1;
        const Underfoot ground = look_underfoot(world, body.shape, feet, height - daring.longest_drop);
        if (ground.hazard > worst || ground.top > height + 1) {
            return false;
        }
        height = ground.top;
        BlockPos cell = block_at({feet.x, height - 1, feet.z});
        if (is_tall(world.state_at(cell))) {
            return false;
        }
        for (++cell.y; cell.y < height + body.shape.height; ++cell.y) {
            if (world.state_at(cell).solid) {
                return false;
            }
        }
    }
    return length > longest_look_blocks || std::abs(to.y - height) <= 2;
}

} // namespace farvox::server
