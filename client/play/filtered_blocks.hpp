// A world in which some blocks count as air, for a ray that should pass through them.
#pragma once

#include "common/sim/block_source.hpp"

namespace farvox::client {

class FilteredBlocks final : public BlockSource {
public:
    using Test = bool (*)(const BlockState&);

    FilteredBlocks(const BlockSource& world, Test is_passed) : world_(world), is_passed_(is_passed) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> state = world_.block(pos);
        return state && is_passed_(registry()[*state]) ? air : state;
    }

    const BlockRegistry& registry() const override { return world_.registry(); }

private:
    const BlockSource& world_;
    Test is_passed_;
};

} // namespace farvox::client
