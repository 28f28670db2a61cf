#include "common/sim/edit_rules.hpp"

#include "common/sim/collision.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

// A moving player's inputs may arrive a little after the edit that followed them.
constexpr double reach_grace_seconds = 0.1;

} // namespace

Outcome check_reach(const Body& body, BlockPos pos) {
    if (!in_world(pos)) {
        return Outcome::outside_world;
    }
    const Bounds cell = Bounds::of_box(pos);
    const double distance = glm::distance(body.eye(), glm::clamp(body.eye(), cell.min, cell.max));
    const double grace = std::min(glm::length(body.velocity) * reach_grace_seconds, limits::reach_blocks);
    return distance <= limits::reach_blocks + grace ? Outcome::accepted : Outcome::out_of_reach;
}

Outcome check_edit(const BlockSource& world, const Body& body, BlockPos pos, StateId state) {
    if (const Outcome reach = check_reach(body, pos); reach != Outcome::accepted) {
        return reach;
    }
    const BlockRegistry& blocks = world.registry();
    if (state >= blocks.size() || (state != air && !blocks[state].placeable)) {
        return Outcome::bad_block;
    }
    const std::optional<StateId> present = world.block(pos);
    if (!present) {
        return Outcome::not_loaded;
    }
    if (state == air) {
        return *present == air ? Outcome::nothing_there : Outcome::accepted;
    }
    if (*present != air && !blocks[*present].replaceable) {
        return Outcome::occupied;
    }
    return would_trap(blocks[state], pos, body.position) ? Outcome::body_in_the_way : Outcome::accepted;
}

bool would_trap(const BlockState& state, BlockPos pos, const glm::dvec3& feet) {
    const auto overlaps = [&](const Box& box) { return Bounds::of_box(pos, box).overlaps(Bounds::of_body(feet)); };
    return state.solid && std::ranges::any_of(state.boxes, overlaps);
}

} // namespace farvox
