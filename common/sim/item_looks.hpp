// How an item shows on the figure that holds or wears it.
#pragma once

#include "common/voxel/block_state.hpp"

namespace farvox {

// Of an item that has a picture.
enum class Grip : uint8_t { small, tool, pole, bow, shield };

struct Worn {
    std::vector<std::string> show; // options of the player's model
    Rgb colour;
    Rgb trim;

    bool operator==(const Worn&) const = default;
};

} // namespace farvox
