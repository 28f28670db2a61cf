// The event that the building tools raise on the EventBus.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/sessions/player.hpp"

namespace farvox::server {

// Only asked, before anything is read or changed: whether a player may use a tool on a box. No cell of it raises a dig
// or a place of its own. A move asks for both of its boxes, and an undo or a redo for its part of each chunk.
struct ToolEvent {
    const Player& player;
    std::string_view tool; // as its command is named
    Cuboid box;
    bool changes = true;             // false for the box that a copy or a stack reads
    std::vector<std::string> places; // the names of the blocks that it may put there, in order
};

} // namespace farvox::server
