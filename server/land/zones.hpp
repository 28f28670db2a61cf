// The flags of regions and the world's border, as they stand: where one may be, fight, meet monsters or pour water.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/land/land_settings.hpp"
#include "server/rules/placing/spawn.hpp"
#include "server/sessions/player.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class Zones {
public:
    struct Zone {
        std::string name;
        Region region;

        Cuboid box() const { return {region.low, region.high}; }
    };

    Zones() = default;
    Zones(const ModerationRecords& records, const std::optional<WorldBorder>& border, Spawn& spawn);

    // As the smallest region around the cell that sets it has it. `entry` is not like that: see closed_to().
    std::optional<bool> flag(RegionFlag flag, BlockPos pos) const;

    // All that is inside the border, if there is one.
    const std::optional<Cuboid>& border() const { return border_; }
    bool is_beyond_border(BlockPos pos) const;

    // Four boxes, less any that would lie outside the world; by the side of each that faces inwards.
    std::vector<std::pair<size_t, Cuboid>> beyond_border() const;

    // The regions within a box that the player may not enter.
    std::vector<const Zone*> closed_to(const Player& player, const Cuboid& within) const;

    Verdict check_entry(const Player& player, BlockPos feet) const;

    // The nearest cell at that height that is out of whatever refuses `feet`.
    BlockPos way_out(const Player& player, BlockPos feet) const;

private:
    std::array<std::vector<Zone>, region_flag_names.size()> by_flag_; // smallest first
    std::optional<Cuboid> border_;
};

} // namespace farvox::server
