#include "client/play/placement.hpp"

namespace farvox::client {
namespace {

constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};
constexpr int vertical_axis = 1;

Face heading_of(Gaze gaze) {
    constexpr std::array clockwise{Face::north, Face::east, Face::south, Face::west};
    return clockwise[(gaze.yaw + angle_quarter / 2) / angle_quarter % clockwise.size()];
}

} // namespace

Placement place_against(const RayHit& hit, StateId block, Gaze gaze, const BlockRegistry& blocks) {
    // A plant gives way, as if the click had gone through it to the ground.
    const bool replaces = blocks[hit.state].replaceable;
    const Face face = replaces ? Face::up : hit.face;
    const bool on_a_side = axis_of(face) != vertical_axis;

    Face facing = heading_of(gaze);
    if (has_a_front(blocks[block])) {
        facing = on_a_side ? face : opposite(facing);
    }
    const bool is_top = on_a_side ? hit.point.y - hit.block.y > 0.5 : face == Face::down;

    StateId state = block;
    const auto turn = [&](std::string_view property, std::string_view value) {
        state = blocks.with_property(state, property, value).value_or(state);
    };
    turn("facing", name_of(facing));
    turn("half", is_top ? "top" : "bottom");
    turn("axis", axis_names[axis_of(face)]);
    return {replaces ? hit.block : hit.block.beside(face), state};
}

} // namespace farvox::client
