// Plans the legs of one journey, remembers the terrain that it has seen, and says why when there is no way.
#pragma once

#include "client/bot/surroundings.hpp"
#include "client/bot/travel/toolkit.hpp"
#include "client/core/client.hpp"
#include "common/navigation/path_search.hpp"

#include <farvox/errors.hpp>

namespace farvox::bot {

using navigation::Agent;
using navigation::Goal;
using navigation::Route;
using navigation::Waypoint;

enum class Travel : uint8_t { on_foot, flying };

// Whoever can make every move that a player can, unhurt.
constexpr Agent runner{.longest_drop = safe_fall_blocks, .runs = true, .sprints = true};

struct Trip {
    Travel how = Travel::on_foot;
    Goal goal;
    Agent agent = runner;
    double range = std::numeric_limits<double>::infinity(); // from the goal, which the route stays within
    Permits permits{};
    bool may_row = false;
    bool may_glide = false;
    bool may_use_rope = false;
    bool settles = false; // for the nearest place, where there is no way

    std::string destination() const;

    // Completes "cannot".
    std::string what() const;
};

class Planner {
public:
    Planner(const Trip& trip, const Client& client);

    // Call with the client locked, before each search.
    void look_around(const Client& client);

    // As the last look around found them. The toolkit is null unless the trip may dig or build.
    const Agent& agent() const { return trip_.agent; }
    const std::shared_ptr<const navigation::Toolkit>& toolkit() const { return toolkit_; }

    Waypoint first_waypoint(const Body& body) const { return navigation::first_waypoint(seen_, trip_.agent, body); }

    // A route to the frontier stops well short of it, so that the next leg is planned with a view ahead. It is given
    // only if it gains on the goal, or the whole view was loaded. `pause` is called every few milliseconds.
    std::optional<Route> find_leg(const Waypoint& start, bool whole_view, const std::function<void()>& pause);

    // Throws NoPath, for the last search that gave nothing.
    [[noreturn]] void explain_failure() const;

    // Throws NoPath if the time went on looking for a way to a goal that has been seen.
    void explain_time_out() const;

    // Call for each leg, with the waypoints passed since the last. Throws NoPath if the journey gets nowhere.
    void check_progress(const Waypoint& start, size_t passed);

    // Later routes leave the blocks around `pos` alone, the more widely the more often. Throws NoPath in the end.
    void note_refusal(BlockPos pos, const Refused& refused);

    // Later routes start no glide there, and throw no rope.
    void note_failed_start(const Waypoint& start) { failed_starts_.push_back(block_at(start.feet)); }

    // After a failure: from now on the goal is the nearest place in reach.
    void settle();

    [[noreturn]] void give_up(std::string_view reason, const std::string& cause) const;

private:
    Route search(const Waypoint& start, const std::function<void()>& pause) const;
    Route settled(Route route, const Waypoint& start, const std::function<void()>& pause);
    void check_for_isolation(const Waypoint& start, const std::function<void()>& pause);
    std::string advice() const;
    void stop_short(Route& route) const;
    bool is_goal_solid() const;

    Trip trip_;
    std::string what_;
    Surroundings seen_;
    int32_t sight_blocks_; // the radius of level 0
    double exploring_range_ = 0;
    bool is_exploring_ = false; // it has seen the goal, and no way to it yet
    bool is_settling_ = false;
    bool knows_of_isolation_ = false;
    Route failed_;

    int health_;
    int damage_left_;
    std::shared_ptr<const navigation::Toolkit> toolkit_;
    std::vector<navigation::Toolkit::Area> off_limits_;
    std::string last_refusal_;
    std::vector<BlockPos> failed_starts_;

    double nearest_ = std::numeric_limits<double>::infinity();
    Waypoint nearest_place_;
    size_t detour_cells_ = 0;
    int fruitless_plans_ = 0;
};

} // namespace farvox::bot
