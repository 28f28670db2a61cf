#include "common/sim/edit_rules.hpp"

#include "common/sim/collision.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

// A moving player's inputs may arrive a little after the edit that followed them.
constexpr double reach_grace_seconds = 0.1;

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

bool is_other_part(const BlockState& part, const BlockState& there) {
    return part.other_part && there.other_part && there.name == part.name &&
           there.other_part->side == opposite(part.other_part->side) && there.is_second_part() != part.is_second_part();
}

std::optional<BlockPos> find_other_part(const BlockSource& world, BlockPos pos) {
    const BlockState& part = world.registry()[world.block(pos).value_or(air)];
    if (!part.other_part) {
        return std::nullopt;
    }
    const BlockPos other = pos.beside(part.other_part->side);
    return is_other_part(part, world.registry()[world.block(other).value_or(air)]) ? std::optional(other)
                                                                                   : std::nullopt;
}

BlockPos main_cell_of(const BlockSource& world, BlockPos pos) {
    const bool is_second = world.registry()[world.block(pos).value_or(air)].is_second_part();
    return is_second ? find_other_part(world, pos).value_or(pos) : pos;
}

std::vector<BlockEdit> edits_for(const BlockSource& world, BlockPos pos, StateId state) {
    const BlockRegistry& blocks = world.registry();
    if (const std::optional<OtherPart>& other = blocks[state].other_part; other && other->is_main) {
        state = other->state;
    }
    std::vector<BlockEdit> edits{{pos, state}};
    if (const std::optional<OtherPart>& other = blocks[state].other_part) {
        edits.push_back({pos.beside(other->side), other->state});
    }
    for (size_t placed = edits.size(), index = 0; index < placed; ++index) {
        const std::optional<BlockPos> rest = find_other_part(world, edits[index].pos);
        if (rest && std::ranges::count(edits, *rest, &BlockEdit::pos) == 0) {
            edits.push_back({*rest, air});
        }
    }
    return edits;
}

std::vector<BlockEdit> toggle_edits(const BlockSource& world, BlockPos pos) {
    const StateId toggled = world.registry()[world.block(pos).value_or(air)].toggled;
    if (toggled == air) {
        return {};
    }
    std::vector<BlockEdit> edits{{pos, toggled}};
    const std::optional<OtherPart>& part = world.registry()[toggled].other_part;
    if (const std::optional<BlockPos> other = find_other_part(world, pos); other && part) {
        edits.push_back({*other, part->state});
    }
    return edits;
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
