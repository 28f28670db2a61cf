// Finds the routes of creatures, under one budget for each tick.
#pragma once

#include "server/entities/entities.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

// Each mod's creatures wait in a line of their own, and the lines share the budget equally. So a mod with thousands
// of walkers slows only its own, and there is one search in memory for each mod.
class PathQueue {
public:
    PathQueue(Entities& entities, World& world) : entities_(entities), world_(world) {}

    // Of a creature whose walk has no route. One that waits already keeps its place.
    void add(Entity& entity);

    void tick(TimePoint now);

private:
    struct Line {
        std::deque<EntityId> waiting;
        std::optional<navigation::PathSearch> search; // for the first
        uint32_t searched_goal = 0;
    };

    enum class Progress : uint8_t { done, unfinished, not_ready };

    void serve(Line& line, size_t& budget, TimePoint now);
    Progress search_for(Entity& entity, Line& line, size_t& budget, TimePoint now);
    bool load_way(BlockPos from, BlockPos to, TimePoint now);

    Entities& entities_;
    World& world_;
    std::map<std::string, Line> lines_; // by mod, and none is empty
};

} // namespace farvox::server
