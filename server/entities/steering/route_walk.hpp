// A creature's way to a goal along routes that the PathQueue finds, one after another.
#pragma once

#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"
#include "server/entities/steering/orders.hpp"

namespace farvox::server {

class RouteWalk {
public:
    // It keeps to its old route, if it has one, until it is given a new one.
    void aim(WalkOrder order);

    const WalkOrder& order() const { return order_; }

    // Between PathQueue and this.
    bool needs_route() const { return needs_route_ && !end_; }
    void take(navigation::Route route, const navigation::Agent& agent, const BlockSource& world, const Body& body);

    bool has_route() const { return follower_.has_value(); }

    // The keys for the next step. Without a route none is down.
    Input steer(const Body& body, Gaze gaze, const BlockSource& world);

    // Nothing while it goes on.
    std::optional<OrderReport> end() const { return end_; }

private:
    void end_route(const Body& body, bool arrived);

    WalkOrder order_;
    std::optional<navigation::PathFollower> follower_;
    bool needs_route_ = true;
    bool route_reaches_goal_ = false;
    double nearest_ = 0; // to the goal, when a route has ended
    int fruitless_routes_ = 0;
    Input last_;
    std::optional<OrderReport> end_;
};

// How a creature searches: it opens no door, leaps no gap, and takes no fall that would hurt a player.
navigation::Agent agent_of(const BodyShape& shape, const Abilities& abilities, const WalkOrder& order);

} // namespace farvox::server
