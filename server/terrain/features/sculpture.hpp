// A small box of cells in which a tree or a ruin is shaped.
#pragma once

#include "common/voxel/block_state.hpp"

#include <algorithm>

namespace farvox::server {

// No feature has a block further than this from its root along X or Z.
constexpr int feature_reach = 8;

// The root is at (0, 0, 0), the first cell above the ground.
class Sculpture {
public:
    static constexpr int bottom = -4;
    static constexpr int top = 43;

    // Air outside the box.
    StateId at(int x, int y, int z) const { return holds(x, y, z) ? cells_[index(x, y, z)] : air; }

    // Does nothing outside the box.
    void set(int x, int y, int z, StateId state) {
        if (holds(x, y, z)) {
            cells_[index(x, y, z)] = state;
            highest_ = std::max(highest_, y);
            radius_ = std::max({radius_, x, -x, z, -z});
        }
    }

    void set_if_air(int x, int y, int z, StateId state) {
        if (at(x, y, z) == air) {
            set(x, y, z, state);
        }
    }

    // Visits what is not air, from the bottom up.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (int y = bottom; y <= highest_; ++y) {
            for (int z = -radius_; z <= radius_; ++z) {
                for (int x = -radius_; x <= radius_; ++x) {
                    if (const StateId state = cells_[index(x, y, z)]; state != air) {
                        visit(x, y, z, state);
                    }
                }
            }
        }
    }

private:
    static constexpr int width = 2 * feature_reach + 1;

    static constexpr bool holds(int x, int y, int z) {
        return x >= -feature_reach && x <= feature_reach && z >= -feature_reach && z <= feature_reach && y >= bottom &&
               y <= top;
    }

    static constexpr int index(int x, int y, int z) {
        return ((y - bottom) * width + z + feature_reach) * width + x + feature_reach;
    }

    std::array<StateId, size_t{width} * width*(top - bottom + 1)> cells_{};
    int highest_ = bottom;
    int radius_ = 0;
};

} // namespace farvox::server
