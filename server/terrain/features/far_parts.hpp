// A tree or a boulder from afar: a few boxes, each of which fits one line of cells.
#pragma once

#include "common/voxel/far_detail.hpp"
#include "server/terrain/features/sculpture.hpp"

#include <optional>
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

    // Of a trunk that runs on into a crown: where that begins.
    std::optional<int8_t> bare_top{};
};

// Where a cell is smaller than a crown, the parts follow the grid, so there is a set for each place of the root within
// its cell. Where it is not, one box is the whole crown.
class FarParts {
public:
    FarParts() = default;
    FarParts(const Sculpture& blocks, const FeatureData& feature);

    // For a root at this block. The level is from 1 to last_level_with_models.
    const std::vector<FarPart>& at(int level, int x, int z) const;

    // The last of those levels has no trunk among its parts. This one stands under the middle of the crown.
    const std::optional<FarPart>& last_trunk() const { return last_trunk_; }

private:
    std::array<std::vector<std::vector<FarPart>>, last_level_with_models> parts_;
    std::optional<FarPart> last_trunk_;
};

} // namespace farvox::server
