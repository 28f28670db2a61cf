// The cells that a preview or a search has come upon, to be drawn in the world for whoever asked.
#pragma once

#include "common/sim/blocks/edit_rules.hpp"
#include "common/voxel/cuboid.hpp"
#include "server/editing/limits.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace farvox::server {

struct ChangeSample {
    std::vector<BlockEdit> blocks;  // with the state that each would get
    std::vector<BlockPos> outlined; // whose contents or text would change, or that a search found
    std::optional<Cuboid> area;     // to which it was limited
    bool is_partial = false;

    void add(BlockPos pos, std::optional<StateId> state = {}) {
        if (blocks.size() + outlined.size() == limits::sampled_changes) {
            is_partial = true;
        } else if (state) {
            blocks.push_back({pos, *state});
        } else {
            outlined.push_back(pos);
        }
    }
};

// A task calls it once, at its end. It may be empty.
using SampleTaker = std::function<void(ChangeSample)>;

} // namespace farvox::server
