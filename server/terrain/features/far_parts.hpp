// A tree or a boulder from afar: a few boxes, each of which fits one line of cells.
#pragma once

#include "common/voxel/far_detail.hpp"
#include "server/terrain/features/sculpture.hpp"

#include <vector>

namespace farvox::server {

struct FeatureData;

// Coarser levels show forests as a canopy.
constexpr int last_level_with_models = 3;

// In blocks from the root. `high` is not included.
struct FarPart {
    std::array<int8_t, 3> low{};
    std::array<int8_t, 3> high{};
    StateId state = air;
    FarMix mix{};
};

// Where a cell is smaller than a crown, the parts follow the grid, so there is a set for each place of the root within
// its cell. Where it is not, one box is the whole crown.
class FarParts {
public:
    FarParts() = default;
    FarParts(const Sculpture& blocks, const FeatureData& feature);

    // For a root at this block. The level is from 1 to last_level_with_models.
    const std::vector<FarPart>& at(int level, int x, int z) const;

private:
    std::array<std::vector<std::vector<FarPart>>, last_level_with_models> parts_;
};

} // namespace farvox::server
