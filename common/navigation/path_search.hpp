// Finds a route with A*, over the moves that a body can make, a slice at a time.
#pragma once

#include "common/navigation/earthworks.hpp"
#include "common/navigation/goal.hpp"
#include "common/navigation/limits.hpp"
#include "common/navigation/moves.hpp"

#include <limits>
#include <memory>
#include <queue>
#include <unordered_map>
#include <unordered_set>

namespace farvox::navigation {

struct Route {
    enum class End : uint8_t {
        goal,
        frontier,  // of what is loaded, beyond which the way may go on
        dead_end,  // everything in reach was tried
        exhausted, // SearchBounds::cells were tried
    };

    // From the start. Where no route was found, they lead to the place that came nearest.
    std::vector<Waypoint> waypoints;
    End end = End::goal;
};

struct SearchBounds {
    size_t cells = limits::path_search_cells;

    // No place that is further than this from the goal is tried.
    double range = std::numeric_limits<double>::infinity();

    // While the goal is not loaded, a route may end at the frontier anywhere. Once it is, only this near to the goal.
    double exploring_range = 0;

    // Multiplies the estimate of the rest of the way. A search that digs needs more, or it tries the whole hillside.
    double greed = 1;

    // With one, a route may dig and build.
    std::shared_ptr<const Toolkit> toolkit{};

    // Cells from which a glide or a rope has been tried in vain.
    std::vector<BlockPos> failed_starts{};
};

class PathSearch {
public:
    PathSearch(const Agent& agent, const Waypoint& start, Goal goal, SearchBounds bounds = {});

    // Goes on until it has a route, or has tried `budget` cells, which it takes off that. Many searches can so share
    // one budget. The world may change between calls, since a PathFollower checks each move again.
    std::optional<Route> advance(const BlockSource& world, size_t& budget);

private:
    using NodeIndex = uint32_t;

    struct Node {
        Waypoint at;
        NodeIndex before = 0; // the start is node 0, and its own
        double cost = 0;
        int cells_dived = 0;
        int harm = 0;      // from falls, on the way here
        int blocks = 0;    // built on the way here
        uint32_t work = 0; // its place in `works_`, if it is reached by Gait::work
        bool expanded = false;
    };

    struct Queued {
        double estimate = 0;
        NodeIndex node = 0;
        bool vaults = false; // the node has been expanded, but for those

        // The newest wins a tie, so the order is the same with every standard library.
        bool operator<(const Queued& other) const {
            return estimate != other.estimate ? estimate > other.estimate : node < other.node;
        }
    };

    std::optional<Route::End> expand(const BlockSource& world, NodeIndex index);
    void add_work_moves(const BlockSource& world, NodeIndex index);
    void add_vaults(const BlockSource& world, NodeIndex index);
    void add_glides_and_ropes(const BlockSource& world, NodeIndex index);
    WorkedWorld world_at(const BlockSource& world, NodeIndex index) const;
    bool is_goal(const BlockSource& world, const Waypoint& at) const;
    bool is_open_water(const BlockSource& world, const Waypoint& at) const;
    bool is_dive_pointless(const Waypoint& at) const;
    bool ends_at_frontier(const BlockSource& world, NodeIndex index, bool missed_column);
    void relax(const BlockSource& world, NodeIndex from, const Move& move, const Work* work = nullptr);
    double risk_of(const BlockSource& world, const Waypoint& from, const Waypoint& to) const;
    double cost_left(const Waypoint& at) const;
    Route route_to(const BlockSource& world, NodeIndex last, Route::End end) const;

    Agent agent_;
    Goal goal_;
    SearchBounds bounds_;
    std::optional<bool> goal_is_loaded_; // as the first slice found it

    std::vector<Node> nodes_;
    std::unordered_map<BlockPos, NodeIndex, KeyHash> node_at_;
    std::unordered_set<BlockPos, KeyHash> launch_sites_; // whose glides have been tried
    std::priority_queue<Queued> open_;
    std::vector<Move> moves_;
    std::vector<WorkMove> work_moves_;
    std::vector<Work> works_;
    NodeIndex nearest_ = 0;
    std::optional<NodeIndex> cave_frontier_;
};

} // namespace farvox::navigation
