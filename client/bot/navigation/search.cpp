#include "client/bot/navigation/search.hpp"

#include "client/bot/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace farvox::bot {
namespace {

// Overrating the rest of the way gives routes a little longer than the best, from far fewer cells.
constexpr double haste = 1.3;

constexpr size_t cells_between_pauses = 1024;

// What a route may swim between two breaths, in cells. It takes about half of a player's air.
constexpr int longest_dive_cells = 12;

// Notes whether anything that was asked for is not loaded.
class WatchedWorld final : public BlockSource {
public:
    explicit WatchedWorld(const BlockSource& world) : world_(world) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> id = world_.block(pos);
        missed_ = missed_ || (!id && in_world(pos));
        return id;
    }

    const BlockRegistry& registry() const override { return world_.registry(); }
    bool has_missed() const { return missed_; }

private:
    const BlockSource& world_;
    mutable bool missed_ = false;
};

struct Node {
    Waypoint at;
    const Node* before = nullptr;
    double cost = 0;
    int cells_dived = 0;
    bool expanded = false;
};

struct Queued {
    double estimate = 0;
    Node* node = nullptr;

    bool operator<(const Queued& other) const { return estimate > other.estimate; }
};

double cost_left(const Waypoint& at, const Goal& goal) {
    const glm::dvec3 way = glm::abs(feet_in(goal.cell) - at.feet);
    const double length = at.support == Support::flight ? way.x + way.y + way.z : glm::length(way);

    // Flight moves along the axes. Of its many equal routes this prefers the one nearest to a straight line.
    return length * haste + (at.support == Support::flight ? glm::length(way) : 0);
}

// Leaves out the waypoints that a flight can cut past.
std::vector<Waypoint> straighten(const BlockSource& world, const std::vector<Waypoint>& waypoints) {
    constexpr size_t longest_cut = 48;
    std::vector<Waypoint> kept{waypoints.front()};
    for (size_t from = 0; from + 1 < waypoints.size();) {
        size_t to = std::min(from + longest_cut, waypoints.size() - 1);
        while (to > from + 1 && !can_fly_straight(world, waypoints[from].feet, waypoints[to].feet)) {
            --to;
        }
        kept.push_back(waypoints[to]);
        from = to;
    }
    return kept;
}

Route route_to(const BlockSource& world, const Node& last, Route::End end) {
    std::vector<Waypoint> waypoints;
    for (const Node* node = &last; node != nullptr; node = node->before) {
        waypoints.push_back(node->at);
    }
    std::ranges::reverse(waypoints);
    return {last.at.support == Support::flight ? straighten(world, waypoints) : waypoints, end};
}

} // namespace

double Goal::distance_from(const glm::dvec3& feet) const {
    const glm::dvec3 way = feet_in(cell) - feet;
    return glm::length(glm::dvec3(way.x, std::trunc(way.y), way.z));
}

Route find_route(const BlockSource& world, const Waypoint& start, const Goal& goal,
                 const std::function<void()>& pause) {
    const bool goal_is_loaded = world.block(goal.cell).has_value();
    std::unordered_map<BlockPos, Node, KeyHash> nodes;
    std::priority_queue<Queued> open;
    std::vector<Move> moves;

    Node* nearest = &(nodes[block_at(start.feet)] = {start});
    open.push({0, nearest});
    for (size_t expanded = 0; !open.empty() && nodes.size() < limits::path_search_cells;) {
        Node& node = *open.top().node;
        open.pop();
        if (std::exchange(node.expanded, true)) {
            continue;
        }
        if (goal.is_met_at(node.at.feet)) {
            return route_to(world, node, Route::End::goal);
        }
        if (++expanded % cells_between_pauses == 0) {
            pause();
        }

        const WatchedWorld watched(world);
        find_moves(watched, node.at, moves);
        if (goal.distance_from(node.at.feet) < goal.distance_from(nearest->at.feet)) {
            nearest = &node;
        }
        if (!goal_is_loaded && watched.has_missed() && node.before != nullptr && node.cells_dived == 0) {
            return route_to(world, node, Route::End::frontier);
        }

        for (const Move& move : moves) {
            const bool dives = move.to.support == Support::water && is_under_water(world, move.to.feet);
            const Node reached{move.to, &node, node.cost + move.cost, dives ? node.cells_dived + 1 : 0};
            if (reached.cells_dived > longest_dive_cells && move.to.feet.y <= node.at.feet.y) {
                continue;
            }
            const auto [place, is_new] = nodes.try_emplace(block_at(move.to.feet));
            if (Node& known = place->second; is_new || (!known.expanded && reached.cost < known.cost)) {
                known = reached;
                open.push({reached.cost + cost_left(move.to, goal), &known});
            }
        }
    }
    return route_to(world, *nearest, open.empty() ? Route::End::dead_end : Route::End::exhausted);
}

} // namespace farvox::bot
