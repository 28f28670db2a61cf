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

// The wing that an open glider shows.
struct WingLook {
    std::string kind; // of entity, whose model has its origin at the pilot's eye
    std::string coat; // empty for the usual one

    bool operator==(const WingLook&) const = default;
};

} // namespace farvox
