#include "common/navigation/pursuit.hpp"

#include "common/navigation/keys.hpp"

#include <algorithm>
#include <utility>

namespace farvox::navigation {
namespace {

constexpr int steps_between_searches = 10;
constexpr int steps_after_failure = steps_per_second;

// A leader is often somewhere odd for a moment, so a search stays brief until several have fallen short.
constexpr size_t brief_search_cells = 400;
constexpr int brief_searches = 3;

// In blocks, beyond the distance that it keeps.
constexpr double sets_out_at = 0.5;
constexpr double sprints_at = 2;

constexpr double greed_with_toolkit = 4;

// A boat stops this many waypoints short of its route's end at most, unless something is in its way.
constexpr size_t rowing_slack = 5;

constexpr double least_aim = 1.5;
constexpr double furthest_from_start = 1;

} // namespace

std::optional<Chore> Pursuit::take_chore() {
    const std::optional<Chore> chore = follower_ && !has_chore_ ? follower_->take_chore() : std::nullopt;
    has_chore_ = has_chore_ || chore;
    return chore;
}

void Pursuit::end_chore(bool is_done) {
    has_chore_ = false;
    if (is_done && follower_) {
        follower_->resume();
    } else {
        drop_route();
    }
}

bool Pursuit::is_aground(const BlockSource& world) const {
    return rower_ && rower_->has_stopped() &&
           (rower_->ahead().size() > rowing_slack || count_afloat(world, rower_->ahead()) < rower_->ahead().size());
}

void Pursuit::drop_route() {
    search_.reset();
    follower_.reset();
    rower_.reset();
}

bool Pursuit::is_under_way() const {
    if (rower_) {
        return !rower_->has_stopped();
    }
    return follower_ && follower_->status() != PathFollower::Status::arrived &&
           follower_->status() != PathFollower::Status::lost;
}

Input Pursuit::steer(const BlockSource& world, const Body& body, const Input& last,
                     const std::optional<glm::dvec3>& leader) {
    if (std::exchange(is_in_boat_, body.riding && agent_.rows) != (body.riding && agent_.rows)) {
        drop_route();
    }
    const bool is_held = body.on_ground || body.swimming || is_on_ladder(world, agent_, body.position);
    const bool may_change = is_held && !has_chore_ && !(follower_ && follower_->is_leaping());
    const double too_far_by = leader ? glm::distance(*leader, body.position) - within_ : 0;
    --steps_until_search_;

    if (too_far_by <= 0 && may_change && !(body.swimming && is_submerged(world, agent_, body.position))) {
        drop_route();
    } else if (leader && !search_ && may_change && steps_until_search_ <= 0 &&
               (is_under_way() ? glm::distance(*leader, sought_) > 1 : too_far_by > sets_out_at)) {
        start_search(world, body, *leader);
    }

    size_t budget = limits::pursuit_cells_a_step;
    if (std::optional<Route> route = search_ && may_change ? search_->advance(world, budget) : std::nullopt) {
        search_.reset();
        if (const std::optional<Input> input = change_route(world, body, last, *std::move(route))) {
            return *input;
        }
    }
    if (is_under_way()) {
        return rower_ ? rower_->steer(world, body, last) : follower_->steer(world, body, last);
    }
    Input still = hold_still(world, agent_, body, last);
    still.gaze = leader && *leader != body.position ? gaze_along(*leader - body.position) : still.gaze;
    return still;
}

void Pursuit::start_search(const BlockSource& world, const Body& body, const glm::dvec3& leader) {
    sought_ = leader;
    searcher_ = agent_;
    searcher_.sprints = agent_.sprints && glm::distance(leader, body.position) > within_ + sprints_at;
    const Waypoint under_leader = first_waypoint(world, agent_, {.position = leader}); // who may be in mid-jump
    const Goal goal{block_at(under_leader.feet), std::max(within_ - sprints_at, std::min(within_, least_aim))};
    const bool is_brief = short_routes_ < brief_searches;
    toolkit_ = !is_brief && toolkit_source_ && !body.riding ? toolkit_source_() : nullptr;
    search_.emplace(searcher_, first_waypoint(world, searcher_, body), goal,
                    SearchBounds{.cells = is_brief ? brief_search_cells : limits::pursuit_cells,
                                 .greed = toolkit_ ? greed_with_toolkit : 1,
                                 .toolkit = toolkit_});
}

// Gives the first input on the new route, if it takes that. One that falls short of the leader still leads nearer.
std::optional<Input> Pursuit::change_route(const BlockSource& world, const Body& body, const Input& last, Route route) {
    const bool falls_short = route.end == Route::End::dead_end || route.end == Route::End::exhausted;
    const bool has_failed = falls_short && short_routes_ >= brief_searches;
    steps_until_search_ = has_failed ? steps_after_failure : steps_between_searches;
    const bool takes_work = std::ranges::count(route.waypoints, Gait::work, &Waypoint::gait) > 0;
    short_routes_ = falls_short || takes_work ? std::min(short_routes_ + 1, brief_searches) : 0;
    if (is_in_boat_) {
        return rower_.emplace(std::move(route.waypoints)).steer(world, body, last);
    }

    const bool is_at_start = glm::length(flat(route.waypoints.front().feet - body.position)) < furthest_from_start;
    PathFollower follower(searcher_, std::move(route.waypoints), toolkit_);
    const Input input = follower.steer(world, body, last);
    if (!follower.is_running() && (!is_at_start || is_under_way())) {
        return std::nullopt;
    }
    follower_ = std::move(follower);
    return input;
}

} // namespace farvox::navigation
