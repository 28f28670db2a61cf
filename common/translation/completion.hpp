// Works out what other games do not store with a block: joins, corners, and what one half of a door knows of the other.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/voxel/cuboid.hpp"

#include <limits>
#include <span>

namespace farvox {

// In a box of states, a cell that the import does not touch.
constexpr StateId untouched_cell = std::numeric_limits<StateId>::max();

// What a source leaves to be worked out.
enum class Omissions : uint8_t {
    none,   // Minecraft from 1.13, MagicaVoxel, and ours
    legacy, // Minecraft's numeric ids: joins, corners, and half of what there is to know of a door or a tall plant
    luanti, // joins, and the second cells of doors and beds
};

// False for most states, which completed() would give back as they are.
bool needs_completing(const BlockRegistry& blocks, StateId id, Omissions omissions);

// What the cell should hold. It reads cells up to one step away, and gives the same answer whether or not those have
// been completed, so chunks can be done in any order and on any thread.
StateId completed(const BlockSource& world, BlockPos pos, Omissions omissions);

// Completes every cell of a box in which X varies fastest, then Z, then Y. For a part of a world, give it a margin.
void complete_box(std::span<StateId> cells, BoxSize size, const BlockRegistry& blocks, Omissions omissions);

} // namespace farvox
