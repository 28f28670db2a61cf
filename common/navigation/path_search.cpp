// Weighted A* over waypoints, one for each cell. A goal that is not loaded is approached in legs: the search takes the
// unknown for open ground, so it ends at the first waypoint that it expands beside the unknown, and whoever follows
// that route sees further and searches again. If they keep what they have seen, no leg ends where an earlier one did,
// and so they get round an obstacle that is larger than their view.
//
// Vaults are costly to find, so those from a brink wait in the queue until the search has been held up for a while.
// Glides are too, but pay at once, so they are tried from one edge in each small patch.
// A node sees the world as the last few moves to it have dug and built it.

#include "common/navigation/path_search.hpp"

#include "common/navigation/glides.hpp"
#include "common/navigation/ground.hpp"
#include "common/navigation/ropes.hpp"
#include "common/navigation/vaults.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace farvox::navigation {
namespace {

// Overrating the rest of the way gives routes a little longer than the best, from far fewer cells. For a distant goal
// it is rated above the cost of swimming, so that a sea is crossed as directly as a plain.
constexpr double near_haste = 1.3;
constexpr double far_haste = 2.2;

// A goal that is hard to get to mostly lies above a cliff, and the way up is found sooner from high ground than from
// low.
constexpr double climb_haste = 4;

// On the way into the unknown, a drop that cannot be climbed again may lead into a trap. A forest's canopy is one: it
// goes on to the horizon, and is too high to get down from.
constexpr double no_return_cost = 12;
constexpr double treetop_cost = 8;
constexpr double no_return_to_treetop_cost = 1000;

constexpr double harm_cost = 25;       // for each point of health
constexpr double rowing_share = 0.45;  // of the cost of swimming
constexpr double vaults_wait_for = 60; // the estimates to rise by this much
constexpr size_t cells_for_vaults = 16;
constexpr int moves_remembered = 4;
constexpr double launch_site_blocks = 4;

constexpr int cells_around = 8;

// Notes whether anything that was asked for is not loaded.
class WatchedWorld final : public BlockSource {
public:
    explicit WatchedWorld(const BlockSource& world) : world_(world), registry_(world.registry()) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> id = world_.block(pos);
        if (!id && in_world(pos)) {
            missed_ = true;
            missed_column_ = missed_column_ || !is_column_loaded(world_, pos.x, pos.z);
        }
        return id;
    }

    const BlockRegistry& registry() const override { return registry_; }
    std::span<const Cuboid> barriers() const override { return world_.barriers(); }
    bool has_missed() const { return missed_; }
    bool has_missed_column() const { return missed_column_; }

private:
    const BlockSource& world_;
    const BlockRegistry& registry_;
    mutable bool missed_ = false;
    mutable bool missed_column_ = false;
};

// Leaves out the waypoints that a flight can cut past.
std::vector<Waypoint> straighten(const BlockSource& world, const Agent& agent, const std::vector<Waypoint>& waypoints) {
    constexpr size_t longest_cut = 48;
    std::vector<Waypoint> kept{waypoints.front()};
    for (size_t from = 0; from + 1 < waypoints.size();) {
        size_t to = std::min(from + longest_cut, waypoints.size() - 1);
        while (to > from + 1 && !can_fly_straight(world, agent, waypoints[from].feet, waypoints[to].feet)) {
            --to;
        }
        kept.push_back(waypoints[to]);
        from = to;
    }
    return kept;
}

} // namespace

PathSearch::PathSearch(const Agent& agent, const Waypoint& start, Goal goal, SearchBounds bounds)
    : agent_(agent), goal_(std::move(goal)), bounds_(std::move(bounds)), nodes_{{start}},
      node_at_{{block_at(start.feet), 0}} {
    open_.push({0, 0});
}

std::optional<Route> PathSearch::advance(const BlockSource& world, size_t& budget) {
    if (!goal_is_loaded_) {
        goal_is_loaded_ = goal_.is_loaded(world);
    }
    while (!open_.empty() && nodes_.size() < bounds_.cells) {
        if (budget == 0) {
            return std::nullopt;
        }
        const Queued next = open_.top();
        const NodeIndex index = next.node;
        open_.pop();
        if (next.vaults) {
            budget -= std::min(budget, cells_for_vaults);
            add_vaults(world, index);
            continue;
        }
        if (std::exchange(nodes_[index].expanded, true)) {
            continue;
        }
        --budget;
        if (const std::optional<Route::End> end = expand(world, index)) {
            return route_to(world, index, *end);
        }
    }
    if (cave_frontier_) {
        return route_to(world, *cave_frontier_, Route::End::frontier);
    }
    return route_to(world, nearest_, open_.empty() ? Route::End::dead_end : Route::End::exhausted);
}

// Tells why, if the route ends here.
std::optional<Route::End> PathSearch::expand(const BlockSource& world, NodeIndex index) {
    const Waypoint at = nodes_[index].at;
    const WorkedWorld worked = world_at(world, index);
    const BlockSource& here = bounds_.toolkit ? worked : world;
    if (is_goal(goal_.height == Goal::Height::of_cell ? here : world, at)) {
        return Route::End::goal;
    }
    if (goal_.distance_from(at.feet) < goal_.distance_from(nodes_[nearest_].at.feet) &&
        (goal_.height == Goal::Height::of_cell || !is_underground(world, at.feet) ||
         is_underground(world, nodes_[nearest_].at.feet))) {
        nearest_ = index;
    }

    const WatchedWorld watched(here);
    find_moves(watched, agent_, at, moves_);
    if (bounds_.toolkit) {
        find_work_moves(watched, agent_, *bounds_.toolkit, at, work_moves_);
    }
    if (watched.has_missed() && ends_at_frontier(world, index, watched.has_missed_column())) {
        return Route::End::frontier;
    }

    const bool is_at_sea = is_open_water(here, at);
    const bool skips_dive = is_at_sea && is_dive_pointless(at);
    for (Move move : moves_) {
        move.cost *= is_at_sea && agent_.rows && move.to.feet.y == at.feet.y ? rowing_share : 1;
        if (!skips_dive || move.to.feet.y >= at.feet.y) {
            relax(here, index, move);
        }
    }
    add_work_moves(here, index);
    add_glides_and_ropes(here, index);
    if (agent_.runs && agent_.leaps && is_brink(here, at)) {
        open_.push({nodes_[index].cost + cost_left(at) + vaults_wait_for, index, true});
    }
    return std::nullopt;
}

void PathSearch::add_work_moves(const BlockSource& world, NodeIndex index) {
    const glm::dvec3 from = nodes_[index].at.feet;
    for (const WorkMove& move : work_moves_) {
        if (!move.work.fill() || nodes_[index].blocks < bounds_.toolkit->blocks) {
            relax(world, index, {move.to, glm::distance(from, move.to.feet) + move.work.cost()}, &move.work);
        }
    }
}

// Only to places that no other move has led to.
void PathSearch::add_vaults(const BlockSource& world, NodeIndex index) {
    const Waypoint at = nodes_[index].at;
    const WorkedWorld here = world_at(world, index);
    const auto is_wanted = [&](const Waypoint& to) {
        return !node_at_.contains(block_at(to.feet)) && goal_.distance_from(to.feet) <= bounds_.range &&
               (risk_of(here, at, to) == 0 || !is_on_tree(here, to) || is_on_tree(here, at));
    };
    find_vaults(here, agent_, at, is_wanted, moves_);
    for (const Move& move : moves_) {
        relax(here, index, move);
    }
}

void PathSearch::add_glides_and_ropes(const BlockSource& world, NodeIndex index) {
    const Waypoint at = nodes_[index].at;
    if (std::ranges::count(bounds_.failed_starts, block_at(at.feet)) > 0) {
        return;
    }
    const auto relax_all = [&] {
        for (const Move& move : moves_) {
            relax(world, index, move);
        }
    };
    if (agent_.glides && is_cliff_edge(world, at) &&
        launch_sites_.insert(block_at(at.feet / launch_site_blocks)).second) {
        find_glides(world, agent_, at, goal_, moves_);
        relax_all();
    }
    if (agent_.has_rope) {
        find_rope_moves(world, agent_, at, moves_);
        relax_all();
    }
}

WorkedWorld PathSearch::world_at(const BlockSource& world, NodeIndex index) const {
    WorkedWorld worked(world);
    for (int n = 0; bounds_.toolkit && n < moves_remembered && index != 0; ++n, index = nodes_[index].before) {
        if (nodes_[index].at.gait == Gait::work) {
            worked.add_earlier(works_[nodes_[index].work], bounds_.toolkit->floor);
        }
    }
    return worked;
}

// A bridge that it would build over a place is not the ground there.
bool PathSearch::is_goal(const BlockSource& world, const Waypoint& at) const {
    return goal_.is_met_at(world, agent_, at) && (goal_.height == Goal::Height::of_cell || at.gait != Gait::work ||
                                                  world.state_at(block_at(at.feet - up * sole)).solid);
}

// By the moves that were last found.
bool PathSearch::is_open_water(const BlockSource& world, const Waypoint& at) const {
    const auto swims_on = [&](const Move& move) {
        return move.to.support == at.support && move.to.feet.y == at.feet.y;
    };
    return at.support == Support::water && std::ranges::count_if(moves_, swims_on) == cells_around &&
           !is_submerged(world, agent_, at.feet);
}

// A dive leads to the goal or under something, and need not start before it meets that. So open water costs the search
// no more than open ground does.
bool PathSearch::is_dive_pointless(const Waypoint& at) const {
    return goal_.height == Goal::Height::of_ground ||
           goal_.distance_from(at.feet) > goal_.within + agent_.longest_dive_cells;
}

// Most caves lead nowhere, so one is entered for a buried goal, or when nothing else is left.
bool PathSearch::ends_at_frontier(const BlockSource& world, NodeIndex index, bool missed_column) {
    const Node& node = nodes_[index];
    if (index == 0 || node.cells_dived > 0) {
        return false;
    }
    const bool leads_on_outdoors = missed_column && !is_underground(world, node.at.feet);
    if (goal_is_loaded_ == true) {
        return leads_on_outdoors && goal_.distance_from(node.at.feet) < bounds_.exploring_range;
    }
    if (leads_on_outdoors || is_column_loaded(world, goal_.cell.x, goal_.cell.z)) {
        return true;
    }
    cave_frontier_ = cave_frontier_.value_or(index);
    return false;
}

void PathSearch::relax(const BlockSource& world, NodeIndex from, const Move& move, const Work* work) {
    const Node& node = nodes_[from];
    const double rise = move.to.feet.y - node.at.feet.y;
    const bool dives = move.to.support == Support::water && is_submerged(world, agent_, move.to.feet);
    const bool may_hurt = agent_.spare_health > 0 && move.to.support != Support::water && move.to.gait != Gait::glide &&
                          move.to.gait != Gait::rope;
    const int harm = may_hurt ? static_cast<int>(std::max(std::round(-rise - safe_fall_blocks), 0.0)) : 0;
    const Node reached{.at = move.to,
                       .before = from,
                       .cost = node.cost + move.cost + harm * harm_cost + risk_of(world, node.at, move.to),
                       .cells_dived = dives ? node.cells_dived + 1 : 0,
                       .harm = node.harm + harm,
                       .blocks = node.blocks + (work != nullptr && work->fill() ? 1 : 0),
                       .work = static_cast<uint32_t>(works_.size())};
    if ((reached.cells_dived > agent_.longest_dive_cells && rise <= 0) || reached.harm > agent_.spare_health ||
        goal_.distance_from(move.to.feet) > bounds_.range) {
        return;
    }

    const auto [place, is_new] = node_at_.try_emplace(block_at(move.to.feet), static_cast<NodeIndex>(nodes_.size()));
    if (is_new) {
        nodes_.push_back(reached);
    } else if (Node& known = nodes_[place->second]; !known.expanded && reached.cost < known.cost) {
        known = reached;
    } else {
        return;
    }
    if (work != nullptr) {
        works_.push_back(*work);
    }
    open_.push({reached.cost + cost_left(move.to), place->second});
}

double PathSearch::risk_of(const BlockSource& world, const Waypoint& from, const Waypoint& to) const {
    if (goal_is_loaded_ == true && goal_.height == Goal::Height::of_cell) {
        return 0;
    }
    const double drop = from.feet.y - to.feet.y;
    const bool has_no_return = to.gait != Gait::rope && drop > std::max(agent_.jump_height(), 1.0);
    if (is_on_tree(world, to)) {
        return has_no_return ? no_return_to_treetop_cost : treetop_cost;
    }
    return has_no_return && goal_is_loaded_ == false ? no_return_cost + (to.gait == Gait::glide ? drop : 0) : 0;
}

double PathSearch::cost_left(const Waypoint& at) const {
    const glm::dvec3 way = glm::abs(goal_.way_from(at.feet));
    if (at.support == Support::flight) {
        // Flight moves along the axes. Of its many equal routes this prefers the one nearest to a straight line.
        return (way.x + way.y + way.z) * near_haste + glm::length(way);
    }
    if (goal_is_loaded_ == false) {
        return glm::length(way) * far_haste * bounds_.greed;
    }
    return (glm::length(way) * near_haste + std::max(goal_.cell.y - at.feet.y, 0.0) * climb_haste) * bounds_.greed;
}

Route PathSearch::route_to(const BlockSource& world, NodeIndex last, Route::End end) const {
    std::vector<Waypoint> waypoints{nodes_[last].at};
    for (NodeIndex index = last; index != 0;) {
        index = nodes_[index].before;
        waypoints.push_back(nodes_[index].at);
    }
    std::ranges::reverse(waypoints);
    return {waypoints.back().support == Support::flight ? straighten(world, agent_, waypoints) : waypoints, end};
}

} // namespace farvox::navigation
