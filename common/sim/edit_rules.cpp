#include "common/sim/edit_rules.hpp"

#include "common/sim/collision.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

// A moving player's inputs may arrive a little after the edit that followed them.
constexpr double reach_grace_seconds = 0.1;

bool is_top_half(const BlockState& state) {
    return state.property("half") == "top";
}

// The halves of the door at `pos` that are there, each as it is.
std::vector<BlockEdit> door_at(const BlockSource& world, BlockPos pos) {
    const StateId door = world.block(pos).value_or(air);
    const BlockState& state = world.registry()[door];
    if (state.use != Use::door) {
        return {};
    }
    const BlockPos other_pos = pos.beside(is_top_half(state) ? Face::down : Face::up);
    const StateId other = world.block(other_pos).value_or(air);
    if (world.registry()[other].name != state.name || is_top_half(world.registry()[other]) == is_top_half(state)) {
        return {{pos, door}};
    }
    return {{pos, door}, {other_pos, other}};
}

Outcome check_room(const BlockSource& world, const Body& body, BlockEdit edit) {
    const std::optional<StateId> present = world.block(edit.pos);
    if (!present) {
        return in_world(edit.pos) ? Outcome::not_loaded : Outcome::outside_world;
    }
    if (edit.state == air) {
        return *present == air ? Outcome::nothing_there : Outcome::accepted;
    }
    if (*present == edit.state || (*present != air && !world.registry()[*present].replaceable)) {
        return Outcome::occupied;
    }
    return would_trap(world.registry()[edit.state], edit.pos, body.position) ? Outcome::body_in_the_way
                                                                             : Outcome::accepted;
}

} // namespace

std::vector<BlockEdit> edits_for(const BlockSource& world, BlockPos pos, StateId state) {
    const BlockRegistry& blocks = world.registry();
    if (blocks[state].use == Use::door) {
        return {{pos, blocks.with_property(state, "half", "bottom").value_or(state)},
                {pos.beside(Face::up), blocks.with_property(state, "half", "top").value_or(state)}};
    }
    std::vector<BlockEdit> edits = door_at(world, pos);
    if (state != air || edits.empty()) {
        return {{pos, state}};
    }
    for (BlockEdit& half : edits) {
        half.state = air;
    }
    return edits;
}

std::vector<BlockEdit> swing_door(const BlockSource& world, BlockPos pos) {
    const BlockRegistry& blocks = world.registry();
    std::vector<BlockEdit> halves = door_at(world, pos);
    const bool was_open = !halves.empty() && blocks[halves.front().state].property("open") == "true";
    for (BlockEdit& half : halves) {
        half.state = blocks.with_property(half.state, "open", was_open ? "false" : "true").value_or(half.state);
    }
    return halves;
}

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
    for (const BlockEdit& edit : edits_for(world, pos, state)) {
        if (const Outcome room = check_room(world, body, edit); room != Outcome::accepted) {
            return room;
        }
    }
    return Outcome::accepted;
}

bool would_trap(const BlockState& state, BlockPos pos, const glm::dvec3& feet) {
    const auto overlaps = [&](const Box& box) { return Bounds::of_box(pos, box).overlaps(Bounds::of_body(feet)); };
    return state.solid && std::ranges::any_of(state.boxes, overlaps);
}

} // namespace farvox
