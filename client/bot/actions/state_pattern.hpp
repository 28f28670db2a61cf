// The block states that a pattern such as "*_log" or "door[half=top]" stands for.
#pragma once

#include "common/voxel/block_registry.hpp"

namespace farvox::bot {

// By state. Throws std::invalid_argument if none matches.
std::vector<bool> states_matching(const BlockRegistry& blocks, const std::string& pattern);

} // namespace farvox::bot
