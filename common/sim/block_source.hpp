// All that the simulation sees of a world.
#pragma once

#include "common/voxel/block_registry.hpp"

#include <optional>

namespace farvox {

class BlockSource {
public:
    virtual ~BlockSource() = default;

    // Nothing where the world is not loaded, and outside it.
    virtual std::optional<StateId> block(BlockPos pos) const = 0;

    // The Y of the highest block above or below `pos` that stops the sky, if that is known.
    virtual std::optional<int32_t> sky_height(BlockPos /*pos*/) const { return std::nullopt; }

    virtual const BlockRegistry& registry() const = 0;
};

} // namespace farvox
