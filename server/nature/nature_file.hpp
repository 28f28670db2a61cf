// The nature.toml of every mod, as the rules read them.
#pragma once

#include "server/content/data_files.hpp"
#include "server/nature/nature_rule.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

class NatureFile : public DataFiles {
public:
    static constexpr int longest_wait_ticks = 1'000'000;

    NatureFile(DataFiles files, const BlockRegistry& registry);

    // The default state of the block that a value names.
    StateId block(const DataValue& name) const;

    // All states of that block.
    std::vector<StateId> states(const DataValue& name) const;

    // Of a list [min, max].
    static TickRange tick_range(const DataValue& list);

    // From now on it drops without something solid on one of these sides, and gives way unless it is solid.
    void require_support(StateId state, FaceMask sides);

    const BlockRegistry& blocks;
    std::vector<BlockNature> natures; // by state
    std::vector<FeatureData> planted_trees;
};

} // namespace farvox::server
