#include "common/sim/blocks/placement.hpp"

#include "common/sim/blocks/joins.hpp"
#include "common/voxel/block_transform.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

struct Click {
    BlockPos pos; // that it fills
    Face face = Face::up;
    glm::dvec3 point{0}; // from the middle of that cell
    Face heading = Face::north;

    bool is_on_a_side() const { return axis_of(face) != 1; }
};

std::string_view value_for(PlacedBy rule, const Click& click, const BlockState& block) {
    constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};
    switch (rule) {
    case PlacedBy::heading:
        return name_of(!block.faces_player    ? click.heading
                       : click.is_on_a_side() ? click.face
                                              : opposite(click.heading));
    case PlacedBy::height:
        return (click.is_on_a_side() ? click.point.y > 0 : click.face == Face::down) ? "top" : "bottom";
    case PlacedBy::axis:
        return axis_names[axis_of(click.face)];
    case PlacedBy::mount:
        return click.is_on_a_side() ? name_of(opposite(click.face)) : click.face == Face::up ? "floor" : "ceiling";
    case PlacedBy::hand:
        return glm::dot(click.point, corner_of(BlockPos().beside(turned(click.heading, 1)))) < 0 ? "left" : "right";
    case PlacedBy::player:
        return "true";
    }
    return {};
}

StateId as_clicked(const BlockRegistry& blocks, StateId block, const Click& click) {
    StateId state = block;
    for (const auto& [property, rule] : blocks[block].placed_properties) {
        if (rule == PlacedBy::mount && click.is_on_a_side()) {
            state = blocks.with_property(state, property, "wall").value_or(state);
        }
        state = blocks.with_property(state, property, value_for(rule, click, blocks[block])).value_or(state);
    }
    return state;
}

// The states with each value of one property, starting from `state`, in which a single block can stand at `pos`.
std::vector<StateId> stances(const BlockSource& world, BlockPos pos, StateId state, std::string_view key) {
    const BlockRegistry& blocks = world.registry();
    std::vector<StateId> states;
    for (const BlockRegistry::Property& property : blocks.properties_of(state)) {
        for (size_t value = 0; property.name == key && value < property.values.size(); ++value) {
            states.push_back(blocks.with_property(state, key, property.values[value]).value_or(state));
        }
    }
    std::rotate(states.begin(), std::ranges::find(states, state), states.end());
    std::erase_if(states, [&](StateId each) {
        return !blocks[each].placeable || blocks[each].item_count > 1 || !is_supported(world, pos, each);
    });
    return states;
}

// The block as the click and the key would have it, or else in the first way in which something holds it.
std::optional<StateId> choose_stance(const BlockSource& world, StateId block, const Click& click, int turn) {
    const BlockRegistry& blocks = world.registry();
    const auto property_set_by = [&](PlacedBy rule) {
        const auto found = std::ranges::find(blocks[block].placed_properties, rule, &PlacedProperty::rule);
        return found == blocks[block].placed_properties.end() ? std::string_view() : std::string_view(found->name);
    };

    const StateId clicked = as_clicked(blocks, block, click);
    const bool is_held = is_supported(world, click.pos, clicked);
    for (const PlacedBy rule : {PlacedBy::heading, PlacedBy::axis, PlacedBy::mount, PlacedBy::height}) {
        if (is_held && turn == 0) {
            break;
        }
        if (const std::vector<StateId> ways = stances(world, click.pos, clicked, property_set_by(rule));
            !ways.empty()) {
            return ways[static_cast<size_t>(turn) % ways.size()];
        }
    }
    return is_held ? std::optional(clicked) : std::nullopt;
}

Placement plan(const BlockSource& world, BlockPos pos, StateId state) {
    if (check_room(world, pos, state) != Outcome::accepted) {
        return {pos, state};
    }
    return {pos, state, with_mends(world, edits_for(world, pos, state)), world.registry()[state].other_part ? 2U : 1U};
}

// Whether the face that was clicked looks into the rest of its own cell, as the top of a bottom slab does.
bool faces_inward(const RayHit& hit) {
    const int axis = axis_of(hit.face);
    const double border = corner_of(hit.block)[axis] + (step_of(hit.face, axis) > 0 ? 1 : 0);
    return std::abs(hit.point[axis] - border) > 0.5 / box_units;
}

} // namespace

Placement plan_placement(const BlockSource& world, const RayHit& hit, StateId block, Gaze gaze, int turn) {
    FARVOX_ASSERT(turn >= 0);
    const BlockRegistry& blocks = world.registry();
    const auto merged_with = [&](StateId present) {
        return blocks.default_of(present) == block ? blocks.merged(present) : std::nullopt;
    };
    if (const std::optional<StateId> whole = merged_with(hit.state); whole && faces_inward(hit)) {
        return plan(world, hit.block, *whole);
    }
    if (const std::optional<StateId> wet = blocks.flooded(hit.state, block); wet && wet != hit.state) {
        return plan(world, hit.block, block);
    }

    // A plant gives way, as if the click had gone through it to the ground. Reeds and vines grow longer instead.
    const bool extends = blocks.default_of(hit.state) == block && blocks[block].holds_own_kind;
    const bool replaces = blocks[hit.state].replaceable && !extends;
    Click click{.face = replaces ? Face::up : hit.face,
                .heading = compass[(gaze.yaw + angle_quarter / 2) / angle_quarter % compass.size()]};
    if (extends) {
        click.face = (blocks[hit.state].supports & face_bit(Face::up)) != 0 ? Face::down : Face::up;
    }
    click.pos = replaces ? hit.block : hit.block.beside(click.face);
    click.point = hit.point - corner_of(click.pos) - 0.5;

    if (const std::optional<StateId> whole = merged_with(world.block(click.pos).value_or(air))) {
        return plan(world, click.pos, *whole);
    }
    const std::optional<StateId> state = extends ? blocks.drained(hit.state) : choose_stance(world, block, click, turn);
    return state ? plan(world, click.pos, *state) : Placement{click.pos, block};
}

} // namespace farvox
