// Whether a change of many blocks would harm a player who stands in it or beside it.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"
#include "common/voxel/cuboid.hpp"

#include <functional>

namespace farvox::server {

// What a cell will hold, given what it holds now.
using PlannedBlock = std::function<StateId(BlockPos, StateId present)>;

enum class Peril : uint8_t {
    none,
    buried,  // a block that is solid, liquid or harmful would appear in their body
    shut_in, // their room would be closed, or is closed already and would shrink
};

// Nothing outside `box` changes.
Peril peril_for(const BlockSource& world, const Body& body, const Cuboid& box, const PlannedBlock& planned);

} // namespace farvox::server
