// What a mod does to many blocks at once: reading, writing and saving a box, and moving blocks.
#pragma once

#include "common/building/box_transform.hpp"
#include "common/translation/conversion.hpp"
#include "common/voxel/cuboid.hpp"
#include "server/modding/block_calls.hpp"
#include "server/modding/mod_edits.hpp"

namespace farvox::server {

// In a box that is written, it leaves the cell as it is. No world has so many states.
constexpr StateId unchanged = UINT16_MAX;
static_assert(limits::block_states <= unchanged);

// All of these need ModEdits::flush() first. Those that take a box need its chunks open. The cells of a box are listed
// with X varying fastest, then Z, then Y. What writes gives the number of cells that changed.

std::vector<StateId> read_box(const ModEdits& edits, const Cuboid& box);
int64_t write_box(ModEdits& edits, const Cuboid& box, std::span<const StateId> cells);

// `only` is by state; where it is empty, every block is replaced.
int64_t fill_box(ModEdits& edits, const Cuboid& box, StateId state, const std::vector<bool>& only);

// Chunk by chunk, up to `most`. `wanted` is by state.
std::vector<BlockPos> find_in_box(const ModEdits& edits, const Cuboid& box, const std::vector<bool>& wanted,
                                  size_t most);

// The blocks of a box with all their data, for the world that they came from.
struct SavedBox {
    Cuboid box;
    std::vector<StateId> cells;
    std::map<BlockPos, BlockData> data;

    static Result<SavedBox> of(const ModEdits& edits, const Cuboid& box);

    // Safe on any input.
    static Result<SavedBox> decode(std::string_view encoded, size_t state_count);
    std::string encode() const;

    // `place` has the size of `box`.
    int64_t restore(ModEdits& edits, const Cuboid& place) const;
};

struct BuildPlacing {
    BlockPos corner; // the lowest
    BoxTurn turn;
    bool with_air = true;
};

int64_t place_build(ModEdits& edits, const ConvertedBuild& build, const BuildPlacing& placing);

struct BlockMove {
    std::vector<BlockPos> blocks;
    BlockPos offset;
    std::function<bool(BlockPos)> may_change;
};

// Moves the blocks with their data and timers, all of them or none. The other part of a block of two cells comes along.
// They leave air, and replace only what a player could build over.
Outcome move_blocks(ModEdits& edits, BlockCalls& calls, const BlockMove& move);

} // namespace farvox::server
