#include "common/sim/blocks/edit_rules.hpp"

#include "common/sim/collision.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

// A moving player's inputs may arrive a little after the edit that followed them.
constexpr double reach_grace_seconds = 0.1;

// What digging leaves: the water that the block stood in.
StateId left_behind(const BlockRegistry& blocks, StateId dug) {
    return blocks[dug].shape == Shape::liquid ? air : blocks.liquid_in(dug);
}

bool overlap(const BlockState& one, const BlockState& other) {
    return std::ranges::any_of(one.boxes, [&](const Box& box) {
        return std::ranges::any_of(other.boxes, [&](const Box& second) {
            return Bounds::of_box({}, box).overlaps(Bounds::of_box({}, second));
        });
    });
}

// What a cell becomes when `state` joins what is `present` there: water poured around a fence, a slab's other half, or
// the next layer of a pile.
std::optional<StateId> combined(const BlockRegistry& blocks, StateId present, StateId state) {
    if (blocks[state].shape == Shape::liquid) {
        return blocks.flooded(present, state);
    }
    const std::optional<StateId> whole = blocks.merged(present);
    const bool adds_up = whole && blocks[present].name == blocks[state].name &&
                         (blocks.drained(*whole) == blocks.drained(state) || !overlap(blocks[present], blocks[state]));
    return adds_up ? whole : std::nullopt;
}

BlockEdit placed_at(const BlockSource& world, BlockPos pos, StateId state) {
    const BlockRegistry& blocks = world.registry();
    const StateId present = world.block(pos).value_or(air);
    if (state == air) {
        return {pos, left_behind(blocks, present)};
    }
    const std::optional<StateId> both = combined(blocks, present, state);
    return {pos, both ? *both : blocks.flooded(state, blocks.liquid_in(present)).value_or(state)};
}

Outcome check_cell(const BlockSource& world, BlockPos pos, StateId state) {
    const std::optional<StateId> present = world.block(pos);
    if (!present) {
        return in_world(pos) ? Outcome::not_loaded : Outcome::outside_world;
    }
    if (state == air) {
        return *present == air ? Outcome::nothing_there : Outcome::accepted;
    }
    const bool gives_way =
        *present == air || world.registry()[*present].replaceable || combined(world.registry(), *present, state);
    return gives_way && placed_at(world, pos, state).state != *present ? Outcome::accepted : Outcome::occupied;
}

StateId main_part_of(const BlockRegistry& blocks, StateId state) {
    const std::optional<OtherPart>& other = blocks[state].other_part;
    return other && other->is_main ? other->state : state;
}

} // namespace

bool is_other_part(const BlockState& part, const BlockState& there) {
    return part.other_part && there.other_part && there.name == part.name &&
           there.other_part->side == opposite(part.other_part->side) && there.is_second_part() != part.is_second_part();
}

std::optional<BlockPos> find_other_part(const BlockSource& world, BlockPos pos) {
    const BlockState& part = world.state_at(pos);
    if (!part.other_part) {
        return std::nullopt;
    }
    const BlockPos other = pos.beside(part.other_part->side);
    return is_other_part(part, world.state_at(other)) ? std::optional(other) : std::nullopt;
}

BlockPos main_cell_of(const BlockSource& world, BlockPos pos) {
    const bool is_second = world.state_at(pos).is_second_part();
    return is_second ? find_other_part(world, pos).value_or(pos) : pos;
}

std::vector<BlockEdit> edits_for(const BlockSource& world, BlockPos pos, StateId state) {
    const BlockRegistry& blocks = world.registry();
    state = main_part_of(blocks, state);
    std::vector<BlockEdit> edits{placed_at(world, pos, state)};
    if (const std::optional<OtherPart>& other = blocks[state].other_part) {
        edits.push_back(placed_at(world, pos.beside(other->side), other->state));
    }
    for (size_t placed = edits.size(), index = 0; index < placed; ++index) {
        const std::optional<BlockPos> rest = find_other_part(world, edits[index].pos);
        if (rest && std::ranges::count(edits, *rest, &BlockEdit::pos) == 0 &&
            !is_other_part(blocks[edits[index].state], blocks[world.block(*rest).value_or(air)])) {
            edits.push_back(placed_at(world, *rest, air));
        }
    }
    return edits;
}

Outcome check_room(const BlockSource& world, BlockPos pos, StateId state) {
    state = main_part_of(world.registry(), state);
    const Outcome room = check_cell(world, pos, state);
    const std::optional<OtherPart>& other = world.registry()[state].other_part;
    return room == Outcome::accepted && other ? check_cell(world, pos.beside(other->side), other->state) : room;
}

int items_to_place(const BlockSource& world, BlockPos pos, StateId state) {
    const BlockRegistry& blocks = world.registry();
    return combined(blocks, world.block(pos).value_or(air), state) ? 1 : blocks[state].item_count;
}

bool holds_up(const BlockState& holder, const BlockState& block, Face side) {
    return holder.solid || (holder.holds_own_kind && axis_of(side) == 1 && holder.name == block.name);
}

bool is_supported(const BlockSource& world, BlockPos pos, StateId state) {
    const BlockState& block = world.registry()[state];
    return block.supports == 0 || std::ranges::any_of(all_faces, [&](Face side) {
               return (block.supports & face_bit(side)) != 0 && holds_up(world.state_at(pos.beside(side)), block, side);
           });
}

std::vector<BlockEdit> toggle_edits(const BlockSource& world, BlockPos pos) {
    const StateId toggled = world.state_at(pos).toggled;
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
    if (const Outcome room = check_room(world, pos, state); room != Outcome::accepted) {
        return room;
    }
    const auto traps = [&](const BlockEdit& edit) { return would_trap(blocks[edit.state], edit.pos, body.position); };
    return std::ranges::any_of(edits_for(world, pos, state), traps) ? Outcome::body_in_the_way : Outcome::accepted;
}

bool would_trap(const BlockState& state, BlockPos pos, const glm::dvec3& feet) {
    const auto overlaps = [&](const Box& box) { return Bounds::of_box(pos, box).overlaps(Bounds::of_body(feet)); };
    return std::ranges::any_of(state.collision_boxes(), overlaps);
}

} // namespace farvox
