// Moves that change the world: tunnels, stairs and shafts that are dug, and bridges and pillars that are built.
#pragma once

#include "common/navigation/footing.hpp"

#include <array>
#include <span>
#include <vector>

namespace farvox::navigation {

// What an agent that is one cell wide may dig and build.
struct Toolkit {
    struct Area {
        BlockPos centre;
        double radius = 0;
    };

    std::vector<std::optional<float>> dig_seconds{}; // by state: nothing for what it leaves alone
    int blocks = 0;                                  // that it has to build with
    StateId floor = air;                             // one of those; any other is a whole block too
    std::vector<Area> off_limits{};
};

// What has to be done before a body can make one move.
class Work {
public:
    // In this order, each can be seen from where the move starts.
    std::span<const BlockPos> digs() const { return {digs_.data(), dig_count_}; }
    const std::optional<BlockPos>& fill() const { return fill_; }
    bool empty() const { return dig_count_ == 0 && !fill_; }
    double cost() const { return cost_; } // in blocks of level walking

    // To a place in the same column or the next, at most a block higher or lower. Nothing if that is not allowed, or
    // would let in a liquid or bring down sand.
    static std::optional<Work> between(const BlockSource& world, const Agent& agent, const Toolkit& toolkit,
                                       const glm::dvec3& from, const glm::dvec3& to);

private:
    bool clear(const BlockSource& world, const Toolkit& toolkit, const Bounds& room, bool may_be_wet);
    bool dig(const BlockSource& world, const Toolkit& toolkit, BlockPos pos, StateId state);
    bool lay_floor(const BlockSource& world, const Toolkit& toolkit, BlockPos pos, bool may_build);

    std::array<BlockPos, 6> digs_{};
    size_t dig_count_ = 0;
    std::optional<BlockPos> fill_;
    double cost_ = 0;
};

struct WorkMove {
    Waypoint to;
    Work work;
};

// Replaces `moves` with those from `from` that take some work.
void find_work_moves(const BlockSource& world, const Agent& agent, const Toolkit& toolkit, const Waypoint& from,
                     std::vector<WorkMove>& moves);

// A world as it will be once some work is done.
class WorkedWorld final : public BlockSource {
public:
    explicit WorkedWorld(const BlockSource& world) : world_(world), registry_(world.registry()) {}

    // The latest first. `floor` is any whole block.
    void add_earlier(const Work& work, StateId floor);

    std::optional<StateId> block(BlockPos pos) const override;
    std::optional<int32_t> sky_height(BlockPos pos) const override { return world_.sky_height(pos); }
    const BlockRegistry& registry() const override { return registry_; }
    std::span<const Cuboid> barriers() const override { return world_.barriers(); }

private:
    const BlockSource& world_;
    const BlockRegistry& registry_;
    std::vector<std::pair<BlockPos, StateId>> edits_;
};

} // namespace farvox::navigation
