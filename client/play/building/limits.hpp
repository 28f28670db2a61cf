// The bounds on the game's building tools, its previews and its library of blueprints.
#pragma once

#include "common/building/limits.hpp"

namespace farvox::limits {

constexpr int tool_aim_blocks = 128;
constexpr size_t preview_faces = 131'072; // of all copies together; further ones are left out
constexpr size_t library_blueprints = 1024;
constexpr size_t blueprint_name_characters = 48;

} // namespace farvox::limits
