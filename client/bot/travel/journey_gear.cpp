// The parts of a journey that are made by boat, by glider and by rope.

#include "client/bot/actions/targets.hpp"
#include "client/bot/travel/gear.hpp"
#include "client/bot/travel/getting_up.hpp"
#include "client/bot/travel/journey.hpp"
#include "common/navigation/boat_follower.hpp"
#include "common/navigation/glides.hpp"
#include "common/navigation/ropes.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

using navigation::BoatFollower;

// The next leg is planned while the bot rows this many last waypoints of the present one.
constexpr size_t waypoints_to_plan_in_a_boat = 16;

// In waypoints. Where the leg ends before the water does, fewer will do.
constexpr size_t shortest_voyage = 24;
constexpr size_t shortest_voyage_into_the_unknown = 8;

constexpr Seconds longest_use_of_gear{90};
constexpr size_t cells_to_a_place_nearby = 4000;
constexpr double beside_a_boat = 1.5;

} // namespace

// Where the bow would point, if it is time to launch the boat.
std::optional<glm::dvec3> Journey::way_of_voyage(const Client& client, std::span<const Waypoint> ahead) const {
    if (!planner_.agent().rows || waypoints_until_launch_ > 0) {
        return std::nullopt;
    }
    const size_t length = leg_.end == Route::End::goal
                              ? shortest_voyage
                              : std::clamp(ahead.size(), shortest_voyage_into_the_unknown, shortest_voyage);
    return navigation::way_of_voyage(client.world(), client.self().body(), ahead, length);
}

void Journey::launch(const glm::dvec3& way) {
    stand();
    waypoints_until_launch_ = shortest_voyage;
    launch_boat(driver_, way);
    watch_ = driver_.with_client([](Client& client) { return DisplacementWatch(client); });
}

// As far as the route leads over water. It stays aboard if only the plan has run out.
void Journey::row() {
    const auto follower = std::make_shared<BoatFollower>(leg_.waypoints);
    size_t counted = 0;
    if (trip_.may_row) {
        steer_by(follower);
    }
    for (bool plans_ahead = true, is_over = !trip_.may_row; !is_over;) {
        await([&](Client& client) {
            count_passed(follower->waypoints_passed(), counted);
            is_over = follower->has_stopped() || !is_in_boat(client) || client.self().mount().is_passenger;
            return is_over || (plans_ahead && leg_.end != Route::End::goal &&
                               follower->ahead().size() <= waypoints_to_plan_in_a_boat);
        });
        plans_ahead = !is_over && plan_ahead(std::bind_front(&BoatFollower::extend, follower.get()));
    }
    stand();
    const bool is_at_sea = driver_.with_client(
        [&](Client& client) { return count_afloat(client.world(), follower->ahead()) == follower->ahead().size(); });
    if (!is_at_sea || leg_.end == Route::End::goal || counted == 0) {
        go_ashore();
    }
}

void Journey::go_ashore() {
    const std::optional<EntityId> boat = driver_.with_client(own_boat);
    sneak_out_of(driver_, &Body::riding);
    watch_ = driver_.with_client([](Client& client) { return DisplacementWatch(client); });
    waypoints_until_launch_ = shortest_voyage_into_the_unknown;
    if (!boat || !trip_.may_row || take_up_boat(driver_, *boat)) {
        return;
    }
    const auto state = driver_.with_client([&](Client& client) { return find_entity(client, *boat); });
    if (state && walk_nearby({block_at(state->pose.position), beside_a_boat})) {
        take_up_boat(driver_, *boat);
    }
}

void Journey::use_gear(Waypoint from, Waypoint to) {
    const TimePoint start = driver_.now();
    const Seconds allowed = deadline_.allowed;
    deadline_.allowed += is_own_deadline_ ? longest_use_of_gear : Seconds();
    if (!(to.gait == navigation::Gait::glide ? glide(to) : climb_rope(from, to))) {
        planner_.note_failed_start(from);
    }
    deadline_.allowed = allowed;
    allow_for_time_since(start);
}

// The search rehearsed it from the very middle of the cell, and in the world as it then was.
bool Journey::glide(const Waypoint& to) {
    const auto is_safe = [&](Client& client) {
        return navigation::can_glide(client.world(), planner_.agent(), client.self().body(), to.feet);
    };
    if (!driver_.with_client(is_safe)) {
        return false;
    }
    const auto follower = std::make_shared<navigation::GlideFollower>(planner_.agent(), to.feet);
    steer_by(follower);
    await([&](Client& /*locked*/) { return follower->is_over(); });
    stand();
    return follower->has_flown();
}

bool Journey::climb_rope(const Waypoint& from, const Waypoint& to) {
    const BlockPos end = block_at(to.feet);
    stand();
    const bool has_climbed = throw_rope(driver_, gaze_for_rope(from, to), end) && walk_nearby({end});
    take_back_rope(driver_, has_climbed ? end : block_at(from.feet));
    return has_climbed;
}

// With none of the journey's gear. False if there is no way, or the bot was put off it.
bool Journey::walk_nearby(const Goal& goal) {
    std::optional<Route> route;
    await([&](Client& client) {
        if (is_ready(client)) {
            size_t budget = cells_to_a_place_nearby;
            const Waypoint start = first_waypoint(client.world(), trip_.agent, client.self().body());
            route = navigation::PathSearch(trip_.agent, start, goal).advance(client.world(), budget);
        }
        return is_ready(client);
    });
    if (!route || route->end != Route::End::goal) {
        return false;
    }
    take_leg(*std::move(route));
    return follow();
}

} // namespace farvox::bot
