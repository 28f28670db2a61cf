// The properties that a block can declare, and how each one turns or reshapes its states.
#pragma once

#include "common/voxel/block_state.hpp"

namespace farvox::server {

enum class BlockProperty : uint8_t {
    axis,   // y, x or z: where the top and bottom textures point
    facing, // north, east, south or west: turns the boxes and textures, which are given facing north
    half,   // bottom or top: flips the boxes
    level,  // 0 (a source) to 7: lowers a liquid's surface
    open,   // false or true: swings the boxes a quarter turn to the left
};

// In the order of BlockProperty, which is alphabetical, as properties are in a state's text.
std::vector<std::string_view> block_property_names();

// One state for each combination of the properties' values. The first is the default and has the shape of `block`.
// A top half has `upper_texture` on its sides, unless that is empty.
std::vector<BlockState> expand_states(const BlockState& block, std::vector<BlockProperty> properties,
                                      const std::string& upper_texture);

} // namespace farvox::server
