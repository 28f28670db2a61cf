#include "client/bot/planner.hpp"

#include "client/bot/conversions.hpp"
#include "client/bot/limits.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

using navigation::Support;

constexpr size_t cells_between_pauses = 1024;

// A leg that ends sooner than this did not take the bot on, as one of a detour does.
constexpr size_t shortest_useful_leg = 8;

std::string place_of(const Waypoint& waypoint) {
    return text_of(to_cell(block_at(waypoint.feet)));
}

} // namespace

std::string Trip::destination() const {
    return goal.height == Goal::Height::of_cell ? text_of(to_cell(goal.cell))
                                                : fmt::format("({}, {})", goal.cell.x, goal.cell.z);
}

std::string Trip::what() const {
    return fmt::format("{} to {}", how == Travel::flying ? "fly" : "walk", destination());
}

// A goal that is in view from the start is reached within that view or not at all, so a script soon hears that there is
// no way. For any other, the longer the journey, the further around the goal a way is worth looking for.
Planner::Planner(const Trip& trip, const Client& client)
    : trip_(trip), seen_(client.world()),
      sight_blocks_(std::min(client.view().settings.distance, client.view().settings.detail)) {
    const glm::dvec3 way = trip.goal.way_from(client.self().body().position);
    if (const double distance = std::hypot(way.x, way.z); distance > sight_blocks_) {
        exploring_range_ = std::min<double>(distance, limits::exploring_blocks);
    }
}

void Planner::look_around(const Client& client) {
    seen_.update(client.world(), block_at(client.self().body().position), limits::remembered_blocks);
}

std::optional<Route> Planner::find_leg(const Waypoint& start, bool whole_view, const std::function<void()>& pause) {
    Route route = search(start, pause);
    is_exploring_ = route.end != Route::End::goal && exploring_range_ > 0 && trip_.goal.is_loaded(seen_);
    if (route.end == Route::End::goal) {
        return route;
    }
    const Goal& goal = trip_.goal;
    const bool gains = goal.distance_from(route.waypoints.back().feet) + 1 < goal.distance_from(start.feet);
    if (route.end == Route::End::frontier && (gains || whole_view) && !is_goal_solid()) {
        stop_short(route);
        return route;
    }
    failed_ = std::move(route);
    return std::nullopt;
}

Route Planner::search(const Waypoint& start, const std::function<void()>& pause) const {
    navigation::SearchBounds bounds{.range = trip_.range, .exploring_range = exploring_range_};
    Goal goal = trip_.goal;
    if (goal.is_loaded(seen_)) {
        const double wide_berth = std::max(goal.distance_from(start.feet), exploring_range_) + 2 * sight_blocks_;
        bounds.range = std::min(bounds.range, wide_berth);
        goal = trip_.how == Travel::on_foot ? goal.fitted_to_ground(seen_, trip_.agent) : goal;
    }

    navigation::PathSearch search(trip_.agent, start, std::move(goal), bounds);
    for (;;) {
        pause();
        size_t budget = cells_between_pauses;
        if (std::optional<Route> route = search.advance(seen_, budget)) {
            return *std::move(route);
        }
    }
}

// The next leg starts with a full breath, so this one does not end under water.
void Planner::stop_short(Route& route) const {
    std::vector<Waypoint>& waypoints = route.waypoints;
    if (trip_.how == Travel::flying) {
        return;
    }
    const auto is_diving = [&](const Waypoint& at) {
        return at.support == Support::water && is_submerged(seen_, trip_.agent, at.feet);
    };
    size_t kept = waypoints.size() - std::min<size_t>(sight_blocks_ / 2, (waypoints.size() - 1) / 2);
    while (kept < waypoints.size() && is_diving(waypoints[kept - 1])) {
        ++kept;
    }
    waypoints.resize(kept);
}

bool Planner::is_goal_solid() const {
    const Goal& goal = trip_.goal;
    const BlockState* there = state_at(seen_, to_cell(goal.cell));
    return goal.height == Goal::Height::of_cell && goal.within < 1 && there != nullptr && there->solid &&
           there->shape == Shape::cube;
}

void Planner::explain_failure() const {
    const std::string nearest = place_of(failed_.waypoints.back());
    if (is_goal_solid()) {
        give_up("blocked", fmt::format("there is {} there; the nearest place in reach is {}",
                                       navigation::state_or_air(seen_, trip_.goal.cell).name, nearest));
    }
    if (failed_.end == Route::End::exhausted) {
        give_up("too_far", fmt::format("no way was found among {} cells; the nearest of them is {}",
                                       limits::path_search_cells, nearest));
    }
    give_up("no_way", "no safe way leads there within what the bot has seen; the nearest place in reach is " + nearest);
}

void Planner::explain_time_out() const {
    if (is_exploring_) {
        give_up("no_way",
                "the bot has looked around it for a way until its time ran out; the nearest place that it came to is " +
                    place_of(nearest_place_));
    }
}

void Planner::check_progress(const Waypoint& start, size_t passed) {
    if (const double distance = trip_.goal.distance_from(start.feet); distance < nearest_) {
        nearest_ = distance;
        nearest_place_ = start;
        detour_cells_ = 0;
        fruitless_plans_ = 0;
        return;
    }
    detour_cells_ += passed;
    fruitless_plans_ = passed < shortest_useful_leg ? fruitless_plans_ + 1 : 0;
    if (fruitless_plans_ >= limits::fruitless_plans || detour_cells_ > limits::detour_cells) {
        give_up("stuck", "it gets no nearer than " + place_of(nearest_place_));
    }
}

void Planner::give_up(std::string_view reason, const std::string& cause) const {
    throw NoPath(reason, fmt::format("cannot {}: {}", trip_.what(), cause));
}

} // namespace farvox::bot
