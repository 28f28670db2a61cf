// The text on a block.
#pragma once

#include "common/voxel/coords.hpp"

#include <string>

namespace farvox {

struct Sign {
    BlockPos pos;
    std::string text; // empty for one that is blank or gone
};

} // namespace farvox
