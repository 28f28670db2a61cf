// What a tool wants in each cell of a box, and how that becomes the patch of one chunk.
#pragma once

#include "common/building/figure.hpp"
#include "common/building/mix.hpp"
#include "server/editing/task.hpp"

namespace farvox::server {

class Stencil {
public:
    // What becomes of the data of a block that the stencil covers and has none for.
    enum class OldData : uint8_t {
        stays,         // as far as the new state can hold it
        goes_if_alike, // so an empty chest that faces another way only turns the one that is there
        goes,
    };

    virtual ~Stencil() = default;

    virtual Cuboid bounds() const = 0;
    virtual std::vector<ChunkKey> chunks() const { return bounds().chunks(); }

    // For a cell inside the bounds. Nothing leaves it alone.
    virtual std::optional<StateId> state_at(BlockPos pos, StateId present) const = 0;
    virtual const BlockData* data_at(BlockPos /*pos*/) const { return nullptr; }

    virtual OldData old_data() const { return OldData::stays; }
    virtual Crowding crowding() const { return Crowding::is_left_out; }
};

using StencilPtr = std::unique_ptr<const Stencil>;

// Opens the chunk, and gives what would change in it.
Result<Patch> trace(const Stencil& stencil, TaskContext& context, ChunkKey key);

// Replaces every state where `only` is empty.
StencilPtr fill_stencil(const BlockRegistry& blocks, Figure figure, Mix mix, std::span<const StateId> only = {},
                        uint32_t seed = 0);

// Fills a box in the server's own right, asking no guard.
std::unique_ptr<Task> fill_task(Cuboid box, StateId state);

} // namespace farvox::server
