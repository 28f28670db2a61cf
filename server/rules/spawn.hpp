// Where newcomers start, and where the dead come back.
#pragma once

#include "server/world/world.hpp"

namespace farvox::server {

class Spawn {
public:
    // A `chosen` place is used as given.
    Spawn(World& world, const Generator& generator, std::optional<BlockPos> chosen);

    BlockPos centre();

    // On top of `bed` if it still stands, and otherwise at the spawn.
    glm::dvec3 feet(std::optional<BlockPos> bed, TimePoint now);

private:
    const BlockState& state_at(BlockPos pos, TimePoint now);

    World& world_;
    const Generator& generator_;
    std::optional<BlockPos> centre_; // the generator is asked when it is first needed
    bool is_chosen_;
};

} // namespace farvox::server
