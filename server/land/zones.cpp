#include "server/land/zones.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int32_t edge_blocks = limits::world_radius_blocks;
constexpr int32_t clearance_blocks = 2;

// A region may be the whole world, whose volume no integer holds.
double rough_volume(const Zones::Zone& zone) {
    const BoxSize size = zone.box().size();
    return 1.0 * size.x * size.y * size.z;
}

// Above the top of the world and below its bottom, what holds there goes on.
BlockPos within_heights(BlockPos pos) {
    return {pos.x, std::clamp(pos.y, limits::world_bottom, limits::world_top), pos.z};
}

} // namespace

Zones::Zones(const ModerationRecords& records, const std::optional<WorldBorder>& border, Spawn& spawn) {
    for (size_t flag = 0; flag < by_flag_.size(); ++flag) {
        for (const auto& [name, region] : records.regions) {
            if (region.flags[flag].has_value()) {
                by_flag_[flag].push_back({name, region});
            }
        }
        std::ranges::stable_sort(by_flag_[flag], {}, rough_volume);
    }
    if (border) {
        const auto [x, z] = border->centre ? *border->centre : std::array{spawn.centre().x, spawn.centre().z};
        const int32_t radius = border->radius;
        border_ = Cuboid{{x - radius, limits::world_bottom, z - radius}, {x + radius, limits::world_top, z + radius}}
                      .clipped_to_world();
    }
}

std::optional<bool> Zones::flag(RegionFlag flag, BlockPos pos) const {
    for (const Zone& zone : by_flag_[static_cast<size_t>(flag)]) {
        if (zone.region.contains(pos)) {
            return zone.region.flag(flag);
        }
    }
    return std::nullopt;
}

bool Zones::is_beyond_border(BlockPos pos) const {
    return border_ && !border_->contains(within_heights(pos));
}

std::vector<std::pair<size_t, Cuboid>> Zones::beyond_border() const {
    if (!border_) {
        return {};
    }
    const Cuboid world{{-edge_blocks, limits::world_bottom, -edge_blocks},
                       {edge_blocks - 1, limits::world_top, edge_blocks - 1}};
    std::vector<std::pair<size_t, Cuboid>> boxes{{0, world}, {1, world}, {2, world}, {3, world}};
    boxes[0].second.low.x = border_->high.x + 1;
    boxes[1].second.high.x = border_->low.x - 1;
    boxes[2].second.low.z = border_->high.z + 1;
    boxes[3].second.high.z = border_->low.z - 1;
    std::erase_if(boxes, [](const auto& side) { return !in_world(side.second.low) || !in_world(side.second.high); });
    return boxes;
}

std::vector<const Zones::Zone*> Zones::closed_to(const Player& player, const Cuboid& within) const {
    std::vector<const Zone*> closed;
    for (const Zone& zone : by_flag_[static_cast<size_t>(RegionFlag::entry)]) {
        if (player.role < Role::moderator && zone.region.flag(RegionFlag::entry) == false &&
            zone.box().overlaps(within) && !zone.region.members.contains(format_key(player.key))) {
            closed.push_back(&zone);
        }
    }
    return closed;
}

Verdict Zones::check_entry(const Player& player, BlockPos feet) const {
    if (is_beyond_border(feet) && !player.is_spectating) {
        return {Outcome::protected_area, "that is beyond the world's border"};
    }
    const std::vector<const Zone*> closed = closed_to(player, {feet, feet});
    return closed.empty() ? Verdict()
                          : Verdict(Outcome::protected_area,
                                    fmt::format("only its members may enter the region {}", closed.front()->name));
}

BlockPos Zones::way_out(const Player& player, BlockPos feet) const {
    if (border_ && is_beyond_border(feet)) {
        const Cuboid inside = border_->grown(-clearance_blocks);
        return {std::clamp(feet.x, inside.low.x, inside.high.x), feet.y,
                std::clamp(feet.z, inside.low.z, inside.high.z)};
    }
    const std::vector<const Zone*> closed = closed_to(player, {feet, feet});
    if (closed.empty()) {
        return feet;
    }
    const Cuboid around = closed.back()->box().grown(clearance_blocks).clipped_to_world();
    const std::array<BlockPos, 4> exits{{{around.low.x, feet.y, feet.z},
                                         {around.high.x, feet.y, feet.z},
                                         {feet.x, feet.y, around.low.z},
                                         {feet.x, feet.y, around.high.z}}};
    return std::ranges::min(exits, {}, [&](BlockPos exit) {
        return std::pair(!check_entry(player, exit), std::abs(exit.x - feet.x) + std::abs(exit.z - feet.z));
    });
}

} // namespace farvox::server
