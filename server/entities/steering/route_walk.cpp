#include "server/entities/steering/route_walk.hpp"

#include "common/base/assert.hpp"
#include "server/entities/steering/locomotion.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// About twice a second.
constexpr int steps_between_looks = 32;

// So many routes in a row may end no nearer to the goal.
constexpr int most_fruitless_routes = 2;

} // namespace

navigation::Agent agent_of(const BodyShape& shape, const Abilities& abilities, const WalkOrder& order) {
    return {.shape = shape,
            .abilities = at_speed(abilities, order.speed),
            .opens_doors = false,
            .swims = order.swims,
            .leaps = false,
            .steps_between_looks = steps_between_looks};
}

void RouteWalk::aim(WalkOrder order) {
    order_ = std::move(order);
    needs_route_ = true;
    nearest_ = std::numeric_limits<double>::infinity();
    fruitless_routes_ = 0;
    end_.reset();
}

void RouteWalk::take(navigation::Route route, const navigation::Agent& agent, const BlockSource& world,
                     const Body& body) {
    FARVOX_ASSERT(needs_route());
    needs_route_ = false;
    route_reaches_goal_ = route.end == navigation::Route::End::goal;
    if (route.waypoints.size() < 2) {
        follower_.reset();
        end_ = route_reaches_goal_ ? OrderReport::arrived : OrderReport::stuck;
        return;
    }

    // A follower first comes to rest in the middle of its starting cell. It is shown a body that has done so, or a
    // creature on a chase would halt at each new route.
    Body centred = body;
    centred.position = route.waypoints.front().feet;
    follower_.emplace(agent, std::move(route.waypoints));
    follower_->steer(world, centred, last_);
}

void RouteWalk::end_route(const Body& body, bool arrived) {
    follower_.reset();
    if (needs_route_) {
        return; // it was the route to an earlier goal
    }
    if (arrived && route_reaches_goal_) {
        end_ = OrderReport::arrived;
        return;
    }
    const double distance = order_.goal.distance_from(body.position);
    fruitless_routes_ = distance + 1 < nearest_ ? 0 : fruitless_routes_ + 1;
    nearest_ = std::min(nearest_, distance);
    needs_route_ = true;
    if (fruitless_routes_ >= most_fruitless_routes) {
        end_ = OrderReport::stuck;
    }
}

Input RouteWalk::steer(const Body& body, Gaze gaze, const BlockSource& world) {
    using Status = navigation::PathFollower::Status;
    if (!follower_) {
        return {.gaze = gaze};
    }
    last_.gaze = gaze;
    last_ = follower_->steer(world, body, last_);
    last_.fly_speed = static_cast<uint8_t>(std::min<double>(last_.fly_speed, std::ceil(order_.speed)));
    if (const Status status = follower_->status(); status != Status::under_way) {
        end_route(body, status == Status::arrived);
    }
    return last_;
}

} // namespace farvox::server
