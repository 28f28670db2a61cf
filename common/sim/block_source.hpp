// All that the simulation sees of a world.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/cuboid.hpp"

#include <optional>
#include <span>

namespace farvox {

class BlockSource {
public:
    virtual ~BlockSource() = default;

    // Nothing where the world is not loaded, and outside it.
    virtual std::optional<StateId> block(BlockPos pos) const = 0;

    // The Y of the highest block above or below `pos` that stops the sky, if that is known.
    virtual std::optional<int32_t> sky_height(BlockPos /*pos*/) const { return std::nullopt; }

    // Boxes that stop the body in question as a solid block would, such as the land beyond the world's border.
    virtual std::span<const Cuboid> barriers() const { return {}; }

    virtual const BlockRegistry& registry() const = 0;

    // Air where block() gives nothing.
    const BlockState& state_at(BlockPos pos) const { return registry()[block(pos).value_or(air)]; }
};

} // namespace farvox
