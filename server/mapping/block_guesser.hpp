// What to make of a name that no rule has: the shape and the material that its words suggest.
#pragma once

#include "server/mapping/block_likeness.hpp"
#include "server/mapping/mapping_tables.hpp"

namespace farvox::server {

// Any thread may use it. Its arguments must outlive it.
class BlockGuesser {
public:
    BlockGuesser(const GuessRules& rules, const BlockRegistry& blocks, const BlockLikeness& likeness);

    // Air only for a name that says so.
    Translation block(const ForeignState& state) const;

    Translation voxel(Rgb colour) const;

    // Empty if the name suggests none.
    std::string_view biome(std::string_view name) const;

private:
    StateId shaped(StateId material, StateId shape) const;

    const GuessRules& rules_;
    const BlockRegistry& blocks_;
    const BlockLikeness& likeness_;
    size_t state_count_; // a reload adds states, which `likeness_` may not have measured

    mutable std::mutex mutex_;
    mutable std::map<std::pair<StateId, StateId>, StateId> shaped_; // the answers so far
};

} // namespace farvox::server
