// A weighted mix of blocks, and which of them a cell gets.
#pragma once

#include "common/voxel/block_registry.hpp"

namespace farvox {

struct MixPart {
    StateId state = air;
    uint16_t weight = 1;

    bool operator==(const MixPart&) const = default;
};

using Mix = std::vector<MixPart>;

// Fails on a mix that is empty or too long, on a weight of 0, and on a state that `blocks` lacks.
Result<> check_mix(const Mix& mix, const BlockRegistry& blocks);

// The same on every machine, so a preview shows the very blocks that the server will set.
StateId pick_from(const Mix& mix, BlockPos pos, uint32_t seed);

// As it is typed: "stone", or "3%stone,1%cobblestone".
std::string mix_text(const Mix& mix, const BlockRegistry& blocks);

// Bits that look random, and depend on nothing else.
uint64_t hash_of_cell(BlockPos pos, uint32_t seed);

} // namespace farvox
