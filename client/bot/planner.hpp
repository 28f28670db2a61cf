// Plans the legs of one journey, remembers the terrain that it has seen, and says why when there is no way.
#pragma once

#include "client/bot/surroundings.hpp"
#include "client/core/client.hpp"
#include "common/navigation/path_search.hpp"

namespace farvox::bot {

using navigation::Agent;
using navigation::Goal;
using navigation::Route;
using navigation::Waypoint;

enum class Travel : uint8_t { on_foot, flying };

struct Trip {
    Travel how = Travel::on_foot;
    Goal goal;
    Agent agent{};
    double range = std::numeric_limits<double>::infinity(); // from the goal, which the route stays within

    std::string destination() const;

    // Completes "cannot".
    std::string what() const;
};

class Planner {
public:
    Planner(const Trip& trip, const Client& client);

    // Call with the client locked, before each search.
    void look_around(const Client& client);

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

    [[noreturn]] void give_up(std::string_view reason, const std::string& cause) const;

private:
    Route search(const Waypoint& start, const std::function<void()>& pause) const;
    void stop_short(Route& route) const;
    bool is_goal_solid() const;

    const Trip& trip_;
    Surroundings seen_;
    int32_t sight_blocks_; // the radius of level 0
    double exploring_range_ = 0;
    bool is_exploring_ = false; // it has seen the goal, and no way to it yet
    Route failed_;

    double nearest_ = std::numeric_limits<double>::infinity();
    Waypoint nearest_place_;
    size_t detour_cells_ = 0;
    int fruitless_plans_ = 0;
};

} // namespace farvox::bot
