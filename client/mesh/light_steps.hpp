// The cells whose light is not that of the cell before them, which is where faces cannot merge.
#pragma once

#include "client/mesh/light_barriers.hpp"

namespace farvox::client {

class LightSteps {
public:
    void load(const LightPlanes& planes, SliceRange slices);

    // Adds a step before and after each cell beside a barrier, since its light reaches some corners and not others.
    void add(const LightBarriers& barriers, SliceRange slices);

    // The faces of a group whose front cells have a step along an axis.
    RowGroup at(int along, int y, int z, Offset front) const { return steps_[along].group(y, z, front); }

    // Those with such a step in any of the 3 by 3 cells that light their corners.
    template <int Axis, int Along>
    RowGroup around(int y, int z, Offset front) const {
        constexpr int across = 3 - Axis - Along;
        RowGroup steps{};
        for (int n = 0; n < 9; ++n) {
            steps |= at(Along, y, z, front + Offset::along(Along, n % 3 - 1) + Offset::along(across, n / 3 - 1));
        }
        return steps;
    }

private:
    std::array<CellMask, 3> steps_; // by axis
};

} // namespace farvox::client
