#include "client/play/building/tool_state.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int quarters_per_turn = 4;

void step_within(int& value, Range<int> range, int steps) {
    value = std::clamp(value + steps, range.min, range.max);
}

// The box rests on the ground, hangs from a ceiling or stands against a wall, with its middle at the spot.
BlockPos carried_corner(const ToolState& state, glm::ivec3 size) {
    const Spot spot = state.pinned.value_or(state.cursor.in_front);
    const int axis = axis_of(spot.face);
    glm::ivec3 spot_in_box{size.x / 2, 0, size.z / 2};
    spot_in_box[axis] = step_of(spot.face, axis) > 0 ? 0 : size[axis] - 1;
    return shifted(spot.cell, state.offset - spot_in_box);
}

BlockPos carried_corner(const ToolState& state, BoxSize source) {
    return carried_corner(state, vector_of(BoxTransform(source, state.turn, {}).target().size()));
}

Figure carried_figure(const ToolState& state) {
    const ToolOptions& options = state.options;
    if (state.tool == BuildTool::sphere) {
        const BlockPos centre = shifted(state.pinned.value_or(state.cursor.in_front).cell, state.offset);
        return Figure::sphere(centre, options.radius, options.hollow);
    }
    glm::ivec3 size(2 * options.radius + 1);
    size[options.axis] = options.height;
    const Cuboid box = box_at(carried_corner(state, size), size);
    return {FigureKind::cylinder, box.low, box.high, options.hollow, static_cast<uint8_t>(options.axis)};
}

// In rising order.
std::vector<StateId> states_named_as(StateId state, const BlockRegistry& blocks) {
    std::vector<StateId> states;
    for (size_t id = 0; id < blocks.size(); ++id) {
        if (blocks.states()[id].name == blocks[state].name) {
            states.push_back(static_cast<StateId>(id));
        }
    }
    return states;
}

std::optional<ToolOrder> box_order(const ToolState& state, const Cuboid& box, const Mix& mix,
                                   const BlockRegistry& blocks) {
    const Figure whole{FigureKind::box, box.low, box.high};
    switch (state.tool) {
    case BuildTool::fill:
        return order::Fill{whole, mix, {}, state.seed};
    case BuildTool::walls:
        return order::Fill{{FigureKind::walls, box.low, box.high}, mix, {}, state.seed};
    case BuildTool::room:
        return order::Hollow{box.low, box.high, mix, state.seed};
    case BuildTool::roof:
        return order::Paste{state.roof_plan.corner()};
    case BuildTool::replace:
        return order::Fill{whole, mix, states_named_as(state.cursor.state, blocks), state.seed};
    case BuildTool::hollow:
        return order::Hollow{box.low, box.high, {}};
    case BuildTool::erase:
        return order::Fill{whole, {{air}}, {}};
    case BuildTool::move:
        return order::Move{box.low, box.high, carried_corner(state, box.size()), state.turn, state.options.with_air};
    case BuildTool::stack:
        return order::Stack{box.low, box.high, state.stack_direction, state.options.copies, state.options.with_air};
    default:
        return std::nullopt;
    }
}

std::optional<ToolOrder> unchecked_order(const ToolState& state, const Mix& mix, const BlockRegistry& blocks) {
    const ToolOptions& options = state.options;
    if (const std::optional<Cuboid> box = state.selection.box(); box && uses_box(state.tool)) {
        return box_order(state, *box, mix, blocks);
    }
    if (state.tool == BuildTool::paste && state.clipboard) {
        return order::Paste{carried_corner(state, state.clipboard->blocks->size), state.turn, options.with_air};
    }
    if (state.tool == BuildTool::line && state.line_start) {
        return order::Fill{{FigureKind::line, *state.line_start, state.cursor.in_front.cell}, mix, {}, state.seed};
    }
    if (state.tool == BuildTool::sphere || state.tool == BuildTool::cylinder) {
        return order::Fill{carried_figure(state), mix, {}, state.seed};
    }
    if (is_brush(state.tool) && state.cursor.is_on_block) {
        return Brush{.kind = brush_of(state.tool),
                     .centre = state.cursor.block,
                     .radius = options.brush_radius,
                     .strength = state.strength(),
                     .mix = state.tool == BuildTool::paint ? mix : Mix(),
                     .tree = state.tool == BuildTool::trees ? options.tree : "",
                     .seed = state.seed};
    }
    return std::nullopt;
}

} // namespace

// What is moved starts where it stands, since most moves are of a block or two.
void ToolState::take(BuildTool taken) {
    tool = taken;
    selection.let_go();
    line_start.reset();
    pinned.reset();
    offset = {};
    turn = {};
    if (!uses_box(tool)) {
        selection.stop_marking();
    }
    if (tool == BuildTool::hands || is_brush(tool)) {
        aims_in_air = false;
    }
    if (const std::optional<Cuboid> box = selection.box(); box && tool == BuildTool::move) {
        pinned = {shifted(box->low, {box->size().x / 2, 0, box->size().z / 2})};
    }
}

std::array<Dial, 2> ToolState::dials() const {
    if (is_brush(tool)) {
        return {Dial::brush_radius, Dial::strength};
    }
    std::array own{Dial::side, Dial::none};
    if (awaits_corner() || tool == BuildTool::line || tool == BuildTool::hands) {
        own[0] = Dial::none;
    } else if (tool == BuildTool::move || tool == BuildTool::paste) {
        own[0] = Dial::lift;
    } else if (tool == BuildTool::stack) {
        own[0] = Dial::copies;
    } else if (is_carried(tool)) {
        own = {Dial::radius, tool == BuildTool::cylinder ? Dial::height : Dial::none};
    }
    const bool follows_cursor = own[0] == Dial::none || (is_carried(tool) && !pinned);
    if (follows_cursor && (aims_in_air || (own[0] == Dial::none && !cursor.is_on_block))) {
        return {Dial::air_distance, own[1] != Dial::none ? own[1] : own[0]};
    }
    return own;
}

void ToolState::adjust(Dial dial, int steps) {
    switch (dial) {
    case Dial::air_distance:
        step_within(options.air_distance, air_distance_range, steps);
        break;
    case Dial::side:
        selection.push_aimed_side(steps);
        break;
    case Dial::lift:
        offset.y += steps;
        break;
    case Dial::copies:
        step_within(options.copies, copies_range, steps);
        break;
    case Dial::radius:
        step_within(options.radius, figure_radius_range, steps);
        break;
    case Dial::height:
        step_within(options.height, figure_height_range, steps);
        break;
    case Dial::brush_radius:
        step_within(options.brush_radius, brush_radius_range, steps);
        break;
    case Dial::strength:
        step_within(options.strengths.at(static_cast<size_t>(brush_of(tool))), strength_of(brush_of(tool)).range,
                    steps);
        break;
    case Dial::none:
        break;
    }
}

Face ToolState::heading() const {
    const glm::dvec3& direction = cursor.gaze.direction;
    if (std::abs(direction.x) > std::abs(direction.z)) {
        return direction.x > 0 ? Face::east : Face::west;
    }
    return direction.z > 0 ? Face::south : Face::north;
}

void ToolState::nudge(Face towards) {
    if (tool == BuildTool::stack) {
        stack_direction = towards;
    } else if (is_carried(tool)) {
        offset += vector_of(towards);
    } else if (uses_box(tool)) {
        selection.shift(vector_of(towards));
    }
}

// A mirroring after a turn is the same mirroring before the opposite turn.
void ToolState::mirror_left_and_right() {
    const int half_turn = axis_of(heading()) == axis_of(Face::north) ? 0 : 2;
    turn = {static_cast<uint8_t>((quarters_per_turn + half_turn - turn.quarters) % quarters_per_turn), !turn.mirrored};
}

void ToolState::plan_roof(const Cuboid& house, const Mix& mix, StateId gable, const BlockRegistry& blocks) {
    RoofPlan wanted{house, RoofForm::hipped, mix, gable, seed};
    if (options.roof != RoofChoice::hipped) {
        const bool is_long_in_x = ridge_along_longer_side(house) == RoofForm::ridge_along_x;
        wanted.form = is_long_in_x == (options.roof == RoofChoice::lengthwise) ? RoofForm::ridge_along_x
                                                                               : RoofForm::ridge_along_z;
    }
    if (wanted != roof_plan) {
        roof_plan = std::move(wanted);
        Result<Blueprint> made = roof_blueprint(roof_plan, blocks);
        roof = made ? Result<BlueprintPtr>(std::make_shared<const Blueprint>(*std::move(made))) : made.error();
    }
}

BlueprintPtr ToolState::pasted() const {
    if (tool == BuildTool::roof) {
        return roof ? *roof : nullptr;
    }
    return clipboard ? clipboard->blocks : nullptr;
}

Result<std::optional<ToolOrder>> ToolState::order(const Mix& mix, const BlockRegistry& blocks) const {
    if (const std::optional<BlockPos> first = selection.first_corner()) {
        FARVOX_TRY(Cuboid::between(*first, cursor.block));
    } else if (const std::optional<Cuboid> box = selection.box(); box && uses_box(tool)) {
        FARVOX_TRY(Cuboid::between(box->low, box->high));
    }
    if (tool == BuildTool::paste && !clipboard) {
        return fail("there is nothing to paste: copy a box, or choose a blueprint");
    }
    if (uses_blocks(tool) && mix.empty()) {
        return fail("take a block in hand to build with");
    }
    const std::optional<ToolOrder> planned = unchecked_order(*this, mix, blocks);
    if (planned && tool == BuildTool::roof && !roof) {
        return roof.error();
    }
    if (planned && tool == BuildTool::replace && cursor.state == air) {
        return fail("aim at the kind of block to replace");
    }
    if (planned) {
        FARVOX_TRY(check_order(*planned, blocks));
    }
    return planned;
}

} // namespace farvox::client
