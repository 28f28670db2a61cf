// Turns and mirrors block states, as when a building is.
#pragma once

#include "common/voxel/block_registry.hpp"

namespace farvox {

// Clockwise from above.
inline constexpr std::array compass{Face::north, Face::east, Face::south, Face::west};

// The place in `compass` of a face other than up and down.
constexpr int bearing_of(Face side) {
    return axis_of(side) == 0 ? (side == Face::east ? 1 : 3) : (side == Face::south ? 2 : 0);
}

// By any number of quarters, clockwise from above.
constexpr Face turned(Face face, int quarters) {
    return axis_of(face) == 1 ? face : compass[static_cast<unsigned>(bearing_of(face) + quarters % 4) % 4];
}

// These two go by the words in the names and values of properties: the four directions, x and z, left and right, and
// top and bottom, up and down, or floor and ceiling. Four quarters, or two mirrorings, give the state back.

StateId turned(const BlockRegistry& blocks, StateId id, int quarters);

// Axis 0 swaps west with east, 1 turns it upside down, and 2 swaps north with south.
StateId mirrored(const BlockRegistry& blocks, StateId id, int axis);

} // namespace farvox
