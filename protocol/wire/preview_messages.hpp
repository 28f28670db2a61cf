// The preview of a rollback, as plain types. protocol/schema/previews.fbs says what each part means.
#pragma once

#include "common/sim/blocks/edit_rules.hpp"
#include "common/voxel/cuboid.hpp"

#include <vector>

namespace farvox {

namespace limits {

constexpr size_t preview_blocks = 16'384;
constexpr size_t preview_boxes = 1024;

} // namespace limits

namespace message {

struct Preview {
    std::vector<BlockEdit> blocks;
    std::vector<Cuboid> boxes;
};

} // namespace message
} // namespace farvox
