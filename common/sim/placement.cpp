#include "common/sim/placement.hpp"

namespace farvox {
namespace {

Face heading_of(Gaze gaze) {
    constexpr std::array clockwise{Face::north, Face::east, Face::south, Face::west};
    return clockwise[(gaze.yaw + angle_quarter / 2) / angle_quarter % clockwise.size()];
}

} // namespace

Placement place_against(const RayHit& hit, StateId block, Gaze gaze, const BlockRegistry& blocks) {
    // A plant gives way, as if the click had gone through it to the ground.
    const bool replaces = blocks[hit.state].replaceable;
    const Face face = replaces ? Face::up : hit.face;
    const bool on_a_side = axis_of(face) != axis_of(Face::up);

    Face heading = heading_of(gaze);
    if (blocks[block].faces_player) {
        heading = on_a_side ? face : opposite(heading);
    }
    const bool is_top = on_a_side ? hit.point.y - hit.block.y > 0.5 : face == Face::down;
    constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};
    const std::array<std::string_view, 3> by_rule{name_of(heading), is_top ? "top" : "bottom",
                                                  axis_names[axis_of(face)]};

    StateId state = block;
    for (const auto& [property, rule] : blocks[block].placed_properties) {
        state = blocks.with_property(state, property, by_rule[static_cast<size_t>(rule)]).value_or(state);
    }
    return {replaces ? hit.block : hit.block.beside(face), state};
}

} // namespace farvox
