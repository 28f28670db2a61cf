#include "client/bot/travel/planner.hpp"

#include "client/bot/actions/hands.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/limits.hpp"
#include "client/bot/travel/gear.hpp"
#include "common/navigation/isolation.hpp"
#include "common/sim/exact_math.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace farvox::bot {
namespace {

using navigation::Support;

constexpr size_t cells_between_pauses = 1024;

// A leg that ends sooner than this did not take the bot on, as one of a detour does.
constexpr size_t shortest_useful_leg = 8;

// A search that may dig looks for a good route first, and then with more and more haste for any.
struct Attempt {
    double greed = 1;
    size_t cells = 0;
};
constexpr std::array<Attempt, 3> attempts{{{1, 30'000}, {4, 20'000}, {16, limits::digging_search_cells}}};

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
    : trip_(trip), what_(trip.what()), seen_(client.world()),
      sight_blocks_(std::min(client.view().settings.distance, client.view().settings.detail)),
      health_(client.vitals().health), damage_left_(trip.agent.spare_health) {
    const glm::dvec3 way = trip.goal.way_from(client.self().body().position);
    if (const double distance = exact::hypot(way.x, way.z); distance > sight_blocks_) {
        exploring_range_ = std::min<double>(distance, limits::exploring_blocks);
    }
}

void Planner::look_around(const Client& client) {
    seen_.update(client.world(), block_at(client.self().body().position), limits::remembered_blocks);

    Agent& agent = trip_.agent;
    const bool is_on_foot = !client.self().body().riding || is_in_boat(client);
    agent.rows = trip_.may_row && has_boat(client);
    agent.glides = trip_.may_glide && is_on_foot && agent.abilities.glider;
    agent.has_rope = trip_.may_use_rope && is_on_foot && carries(client, rope_item);
    const int health = client.vitals().health;
    damage_left_ = std::max(damage_left_ - std::max(std::exchange(health_, health) - health, 0), 0);
    if (agent.spare_health > 0) {
        agent.spare_health = std::clamp(health - 1, 0, damage_left_);
        agent.longest_drop = safe_fall_blocks + agent.spare_health;
    }
    if ((trip_.permits.digs || trip_.permits.builds) && agent.shape == player_shape) {
        navigation::Toolkit toolkit = toolkit_of(client, trip_.permits);
        toolkit.off_limits = off_limits_;
        toolkit_ = std::make_shared<const navigation::Toolkit>(std::move(toolkit));
    }
}

std::optional<Route> Planner::find_leg(const Waypoint& start, bool whole_view, const std::function<void()>& pause) {
    Route route = search(start, pause);
    if (std::exchange(is_settling_, false)) {
        route = settled(std::move(route), start, pause);
    }
    is_exploring_ = route.end != Route::End::goal && exploring_range_ > 0 && trip_.goal.is_loaded(seen_);
    if (route.end == Route::End::goal) {
        return route;
    }
    if (is_exploring_) {
        check_for_isolation(start, pause);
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
    navigation::SearchBounds bounds{.range = trip_.range,
                                    .exploring_range = exploring_range_,
                                    .toolkit = toolkit_,
                                    .failed_starts = failed_starts_};
    Goal goal = trip_.goal;
    if (goal.is_loaded(seen_)) {
        const double wide_berth = std::max(goal.distance_from(start.feet), exploring_range_) + 2 * sight_blocks_;
        bounds.range = std::min(bounds.range, wide_berth);
        goal = trip_.how == Travel::on_foot ? goal.fitted_to_ground(seen_, trip_.agent) : goal;
    }

    const auto search = [&] {
        navigation::PathSearch slices(trip_.agent, start, goal, bounds);
        std::optional<Route> route;
        while (!route) {
            pause();
            size_t budget = cells_between_pauses;
            route = slices.advance(seen_, budget);
        }
        return *std::move(route);
    };
    if (!toolkit_) {
        return search();
    }
    Route route;
    for (const Attempt& attempt : attempts) {
        bounds.greed = attempt.greed;
        bounds.cells = attempt.cells;
        route = search();
        if (route.end != Route::End::exhausted) {
            break;
        }
    }
    return route;
}

// It is done once, and saves a walk round and round a crag.
void Planner::check_for_isolation(const Waypoint& start, const std::function<void()>& pause) {
    if (knows_of_isolation_ || toolkit_ || trip_.agent.glides || trip_.agent.has_rope || trip_.how != Travel::on_foot ||
        trip_.goal.height != Goal::Height::of_ground || !are_environs_loaded(seen_, trip_.goal)) {
        return;
    }
    knows_of_isolation_ = true;
    const Goal goal = trip_.goal.fitted_to_ground(seen_, trip_.agent);
    if (goal.within < limits::widest_isolated_goal && is_cut_off(seen_, trip_.agent, start, goal, pause)) {
        give_up("no_way",
                "no way leads there from any side; allow the bot to dig or build, or to go as near as it can");
    }
}

void Planner::settle() {
    is_settling_ = true;
    exploring_range_ = 0;
}

// A route that ends at the frontier says nothing of what is nearest, so that is then where the bot has been.
Route Planner::settled(Route route, const Waypoint& start, const std::function<void()>& pause) {
    const bool goes_back = route.end == Route::End::frontier;
    trip_.goal = {block_at((goes_back ? nearest_place_ : route.waypoints.back()).feet)};
    nearest_ = std::numeric_limits<double>::infinity();
    route.end = Route::End::goal;
    return goes_back ? search(start, pause) : route;
}

void Planner::note_refusal(BlockPos pos, const Refused& refused) {
    last_refusal_ = refused.what();
    if (std::cmp_greater_equal(off_limits_.size() + 1, limits::refused_edits)) {
        give_up("refused", last_refusal_);
    }
    note_off_limits(off_limits_, pos);
    fruitless_plans_ = 0;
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
    return goal.height == Goal::Height::of_cell && goal.within < 1 && !trip_.permits.digs && there != nullptr &&
           there->solid && there->shape == Shape::cube;
}

void Planner::explain_failure() const {
    const std::string nearest = place_of(failed_.waypoints.back());
    if (is_goal_solid()) {
        give_up("blocked", fmt::format("there is {} there; the nearest place in reach is {}",
                                       seen_.state_at(trip_.goal.cell).name, nearest));
    }
    if (!last_refusal_.empty()) {
        give_up("refused", last_refusal_);
    }
    if (failed_.end == Route::End::exhausted) {
        give_up("too_far",
                fmt::format("no way was found among {} cells; the nearest of them is {}{}",
                            toolkit_ ? limits::digging_search_cells : limits::path_search_cells, nearest, advice()));
    }
    give_up("no_way", "no safe way leads there within what the bot has seen; the nearest place in reach is " + nearest +
                          advice());
}

std::string Planner::advice() const {
    if (trip_.how != Travel::flying && !trip_.permits.digs && !trip_.permits.builds) {
        return ", without digging or building";
    }
    const bool lacks_blocks = trip_.permits.builds && toolkit_ && toolkit_->blocks == 0;
    return lacks_blocks ? ", and it carries nothing to build with" : "";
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
    throw NoPath(reason, fmt::format("cannot {}: {}", what_, cause));
}

} // namespace farvox::bot
