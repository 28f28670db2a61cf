#include "server/entities/steering.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

// A turn and a half a second.
constexpr int turn_per_step = angle_turn * 3 / 2 / steps_per_second;

// About twice a second.
constexpr int steps_between_looks = 32;

// So many routes in a row may end no nearer to the goal.
constexpr int most_fruitless_routes = 2;

// A heading counts as stalled while the body stays within what it should cover in this time.
constexpr double stalled_seconds = 0.125;
constexpr int steps_until_hop = steps_per_second / 4;
constexpr int steps_until_stuck = steps_per_second * 3 / 2;

// Of a heading's speed: any less up or down than this is level.
constexpr double least_climb_share = 0.25;

Abilities at_speed(Abilities abilities, double speed) {
    abilities.swim_speed *= abilities.walk_speed > 0 ? speed / abilities.walk_speed : 1;
    abilities.walk_speed = speed;
    return abilities;
}

Gaze turned_towards(Gaze gaze, Gaze wanted) {
    const auto share = [](int way) { return std::clamp(way, -turn_per_step, turn_per_step); };
    return {static_cast<uint16_t>(gaze.yaw + share(static_cast<int16_t>(wanted.yaw - gaze.yaw))),
            static_cast<int16_t>(gaze.pitch + share(wanted.pitch - gaze.pitch))};
}

} // namespace

navigation::Agent agent_of(const BodyShape& shape, const Abilities& abilities, const WalkOrder& order) {
    return {.shape = shape,
            .abilities = at_speed(abilities, order.speed),
            .opens_doors = false,
            .swims = order.swims,
            .leaps = false,
            .steps_between_looks = steps_between_looks};
}

void Steering::walk_to(WalkOrder order) {
    ++orders_;
    heading_.reset();
    looks_at_.reset();
    report_.reset();
    walk_ = Walk{std::move(order)};
}

void Steering::head(const glm::dvec3& velocity) {
    stalled_steps_ = heading_ ? stalled_steps_ : 0;
    stop();
    speed_ = glm::length(velocity);
    heading_ = speed_ > 0 ? std::optional(velocity) : std::nullopt;
}

void Steering::stop() {
    ++orders_;
    walk_.reset();
    follower_.reset();
    heading_.reset();
    looks_at_.reset();
    report_.reset();
}

void Steering::finish(Report report) {
    stop();
    report_ = report;
}

void Steering::follow(navigation::Route route, const navigation::Agent& agent, const BlockSource& world,
                      const Body& body) {
    FARVOX_ASSERT(unplanned() != nullptr);
    walk_->needs_route = false;
    walk_->route_reaches_goal = route.end == navigation::Route::End::goal;
    speed_ = walk_->order.speed;
    if (route.waypoints.size() < 2) {
        finish(walk_->route_reaches_goal ? Report::arrived : Report::stuck);
        return;
    }

    // A follower first comes to rest in the middle of its starting cell. It is shown a body that has done so, or a
    // creature on a chase would halt at each new route.
    Body centred = body;
    centred.position = route.waypoints.front().feet;
    follower_.emplace(agent, std::move(route.waypoints));
    follower_->steer(world, centred, last_);
}

void Steering::end_route(const Body& body, bool arrived) {
    follower_.reset();
    if (walk_->needs_route) {
        return; // it was the route of an earlier order
    }
    if (arrived && walk_->route_reaches_goal) {
        finish(Report::arrived);
        return;
    }
    const double distance = walk_->order.goal.distance_from(body.position);
    walk_->fruitless_routes = distance + 1 < walk_->nearest ? 0 : walk_->fruitless_routes + 1;
    walk_->nearest = std::min(walk_->nearest, distance);
    walk_->needs_route = true;
    if (walk_->fruitless_routes >= most_fruitless_routes) {
        finish(Report::stuck);
    }
}

Input Steering::follow_route(const Body& body, const BlockSource& world) {
    using Status = navigation::PathFollower::Status;
    Input input = follower_->steer(world, body, last_);
    input.fly_speed = static_cast<uint8_t>(std::min<double>(input.fly_speed, std::ceil(speed_)));
    if (const Status status = follower_->status(); status != Status::under_way) {
        end_route(body, status == Status::arrived);
    }
    return input;
}

Input Steering::keep_heading(const Body& body, const glm::dvec3& velocity) {
    if (glm::length(glm::dvec3(1, body.flying || body.swimming ? 1 : 0, 1) * (body.position - stalled_at_)) >
        speed_ * stalled_seconds) {
        stalled_at_ = body.position;
        stalled_steps_ = 0;
    }
    const double level = std::hypot(velocity.x, velocity.z);
    const double climb = body.flying || body.swimming ? velocity.y / speed_ : 0;
    const Input input{.forward = static_cast<int8_t>(std::lround(Input::full * level / speed_)),
                      .gaze = level > 0 ? navigation::gaze_along(velocity) : last_.gaze,
                      .fly_speed = static_cast<uint8_t>(std::ceil(speed_)),
                      .jump = climb > least_climb_share || (stalled_steps_ > steps_until_hop && !body.flying),
                      .sneak = climb < -least_climb_share};
    if (++stalled_steps_ > steps_until_stuck) {
        finish(Report::stuck);
    }
    return input;
}

void Steering::step(Body& body, Gaze& gaze, const Abilities& abilities, const BlockSource& world) {
    last_.gaze = gaze;
    const bool moves = follower_ || heading_;
    Input input{.gaze = gaze};
    if (follower_) {
        input = follow_route(body, world);
    } else if (heading_) {
        input = keep_heading(body, glm::dvec3(*heading_));
    } else if (looks_at_) {
        input.gaze = *looks_at_ == body.eye() ? gaze : navigation::gaze_along(*looks_at_ - body.eye());
    }
    input.jump = std::exchange(jumps_, false) || input.jump;
    input.fly = abilities.may_fly;
    step_body(body, input, moves ? at_speed(abilities, speed_) : abilities, world);

    last_ = input;
    gaze = turned_towards(gaze, input.gaze);
    if (gaze == input.gaze && !moves) {
        looks_at_.reset();
    }
}

} // namespace farvox::server
