// A pitched roof for the walls of a box. It is a blueprint, so it is previewed, checked and built as any paste is.
#pragma once

#include "common/building/blueprint.hpp"
#include "common/building/mix.hpp"

namespace farvox {

namespace limits {

constexpr int32_t roof_side_blocks = 128; // of the box under it

} // namespace limits

// A hipped roof slopes down to all four sides. The others end in two gables.
enum class RoofForm : uint8_t { ridge_along_x, ridge_along_z, hipped };

RoofForm ridge_along_longer_side(const Cuboid& house);

struct RoofPlan {
    Cuboid house; // the roof rests on the rim of its top layer, and overhangs that by a block
    RoofForm form = RoofForm::hipped;
    Mix covering;        // what has a `facing` is turned to rise towards the ridge
    StateId gable = air; // air leaves them open
    uint32_t seed = 0;

    // The lowest corner of its blueprint.
    BlockPos corner() const { return moved_by({house.low.x, house.high.y, house.low.z}, -1, 0, -1); }

    bool operator==(const RoofPlan&) const = default;
};

// Every other cell is a gap. Fails outside the world and past the limits.
Result<Blueprint> roof_blueprint(const RoofPlan& plan, const BlockRegistry& blocks);

} // namespace farvox
