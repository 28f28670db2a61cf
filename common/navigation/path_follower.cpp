#include "common/navigation/path_follower.hpp"

#include "common/base/assert.hpp"
#include "common/sim/exact_math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace farvox::navigation {
namespace {

// Speeds are in blocks a second, and distances in blocks.
constexpr double flying_speed = 12;
constexpr double resting_speed = 0.5;

// The speed that is asked for with one block to go. Feet brake better than air and water do.
constexpr double ground_approach = 8;
constexpr double loose_approach = 3.5;

// How hard the keys work against a velocity that differs from the wanted one.
constexpr double correction = 3;

// Swimming and flying go on for about this long after the keys change.
constexpr double coasting_seconds = 0.12;

// These suit a body with 3/16 of a block to spare on each side of a passage, and as much over its head.
constexpr double stopping_radius = 0.15;
constexpr double passing_radius = 0.3;
constexpr double half_slack = 3.0 / 32;

// A swimmer holds its eyes this far above the surface, if it floats high enough.
constexpr double freeboard = 2.0 / 16;

constexpr double take_off_distance = 0.45;
constexpr double gentle_turn_cosine = 0.7;
constexpr double stray_distance = 3;

constexpr int steps_for_any_leg = 2 * steps_per_second;
constexpr double lateness = 1.5; // how many times longer than at its slowest gait a body may take on top of that
constexpr int steps_until_stalled = steps_per_second / 2;
constexpr int steps_between_flight_checks = 8;

glm::dvec3 flat(const glm::dvec3& vector) {
    return {vector.x, 0, vector.z};
}

// Points along `way`, at a speed that falls to nothing at its end.
glm::dvec3 approach(const glm::dvec3& way, double urgency, double top_speed) {
    const double distance = glm::length(way);
    return distance == 0 ? way : way * (std::min(distance * urgency, top_speed) / distance);
}

// Sets the keys that bring the velocity over the ground to `wanted`, where full keys give `top_speed`.
void press_toward(Input& input, const Body& body, const glm::dvec3& wanted, double top_speed) {
    const glm::dvec3 push = flat(wanted + (wanted - body.velocity) * correction) / top_speed;
    const glm::dvec3 keys = push * (Input::full / std::max(glm::length(push), 1.0));
    const double sin_yaw = sine(input.gaze.yaw);
    const double cos_yaw = cosine(input.gaze.yaw);
    input.forward = static_cast<int8_t>(std::lround(keys.x * sin_yaw - keys.z * cos_yaw));
    input.right = static_cast<int8_t>(std::lround(keys.x * cos_yaw + keys.z * sin_yaw));
}

// In the lowest passage that it fits through.
double headroom_of(const BodyShape& shape) {
    return std::ceil(shape.height) - shape.height;
}

// How far above a waypoint it swims, climbs or flies, so as to clear both a sill and a lintel.
double hover_of(const BodyShape& shape) {
    return std::min(half_slack, headroom_of(shape) / 2);
}

bool is_blocked(const BlockSource& world, const Body& body, const glm::dvec3& way) {
    const int axis = std::abs(way.x) > std::abs(way.z) ? x_axis : z_axis;
    return sweep(world, Bounds::of_body(body), axis, way[axis]) != way[axis];
}

Input fly(const Body& body, const glm::dvec3& aim, Gaze gaze) {
    const glm::dvec3 wanted = approach(aim - body.position, loose_approach, flying_speed);

    // Rising and sinking are all or nothing, so the speed of flight is turned down for fine work.
    const double speed = std::clamp(std::ceil(2 * glm::length(wanted)), 1.0, flying_speed);
    const double rise = (wanted.y + (wanted.y - body.velocity.y) * correction) / speed;
    const double tolerance = std::clamp(4 * headroom_of(body.shape), 0.25, 0.5);
    Input input{.gaze = gaze, .fly_speed = static_cast<uint8_t>(speed), .fly = true};
    input.jump = rise > tolerance;
    input.sneak = rise < -tolerance;
    press_toward(input, body, wanted, speed);
    return input;
}

} // namespace

PathFollower::PathFollower(const Agent& agent, std::vector<Waypoint> waypoints)
    : agent_(agent), leeway_(std::min((agent.width_cells() / 2.0 - agent.shape.half_width) / (2 * half_slack), 1.0)),
      waypoints_(std::move(waypoints)) {
    FARVOX_ASSERT(!waypoints_.empty());
}

void PathFollower::extend(std::span<const Waypoint> onward) {
    FARVOX_ASSERT(!onward.empty() && onward.front().feet == waypoints_.back().feet);
    const size_t behind = std::max<size_t>(next_, 1) - 1;
    waypoints_.erase(waypoints_.begin(), waypoints_.begin() + static_cast<ptrdiff_t>(behind));
    waypoints_.insert(waypoints_.end(), onward.begin() + 1, onward.end());
    next_ -= behind;
    if (status_ == Status::arrived) {
        status_ = Status::under_way;
        steps_on_leg_ = 0;
    }
}

Input PathFollower::steer(const BlockSource& world, const Body& body, const Input& last) {
    if (status_ == Status::arrived || status_ == Status::lost) {
        return last;
    }
    aim_ = looks_now() ? aim_for(world, waypoints_[next_]) : aim_;
    if (has_reached(body, aim_)) {
        if (next_ + 1 == waypoints_.size()) {
            status_ = Status::arrived;
            return hold_still(world, agent_, body, last);
        }
        ++next_;
        ++passed_;
        aim_ = aim_for(world, waypoints_[next_]);
        steps_on_leg_ = 0;
    }

    status_ = check_leg(world, body);
    if (status_ != Status::under_way) {
        return hold_still(world, agent_, body, last);
    }
    ++steps_on_leg_;

    const Waypoint& to = waypoints_[next_];
    const glm::dvec3 leg = flat(to.feet - previous().feet);
    const Gaze gaze = leg == glm::dvec3(0) ? last.gaze : gaze_along(leg);
    return to.support == Support::flight ? fly(body, aim_, gaze) : walk(world, body, aim_, gaze);
}

// The middle of a waypoint's free space. An open door leaves no room at all on its own side.
glm::dvec3 PathFollower::aim_for(const BlockSource& world, const Waypoint& waypoint) const {
    const Bounds bounds = agent_.bounds_at(waypoint.feet);
    glm::dvec3 aim = waypoint.feet;
    for (const int axis : {x_axis, z_axis}) {
        const double slack = half_slack * leeway_;
        aim[axis] += sweep(world, bounds, axis, slack) + sweep(world, bounds, axis, -slack);
        aim[axis] += agent_.width_cells() % 2 == 0 ? slack / 2 : 0; // off the corner, into the cell that was planned
    }
    if (waypoint.support != Support::ground) {
        const double to_breathe = std::min(1 + freeboard - agent_.shape.eye_height, 1 - agent_.shape.swim_depth);
        const bool is_afloat = waypoint.support == Support::water && !is_submerged(world, agent_, waypoint.feet);
        const double headroom = sweep(world, bounds, y_axis, 1);
        aim.y += std::min(std::max(is_afloat ? to_breathe : 0, hover_of(agent_.shape)),
                          std::max(headroom - half_slack, headroom / 2));
    }
    return aim;
}

// Whether the next waypoint can be passed at full speed.
bool PathFollower::runs_through(const Body& body) const {
    if (next_ == 0 || next_ + 1 == waypoints_.size()) {
        return false;
    }
    const Waypoint& to = waypoints_[next_];
    const Waypoint& after = waypoints_[next_ + 1];
    const glm::dvec3 in = flat(to.feet - previous().feet);
    const glm::dvec3 out = flat(after.feet - to.feet);
    const bool goes_on = glm::dot(in, out) > gentle_turn_cosine * glm::length(in) * glm::length(out);
    const bool is_steady = body.swimming || (body.on_ground && body.position.y == to.feet.y);
    return goes_on && is_steady && !body.flying && after.gait != Gait::leap;
}

bool PathFollower::has_reached(const Body& body, const glm::dvec3& aim) const {
    const Waypoint& to = waypoints_[next_];
    const bool is_last = next_ + 1 == waypoints_.size();
    const bool passes = runs_through(body) && waypoints_[next_ + 1].gait == Gait::plain;
    if (glm::length(flat(aim - body.position)) > (passes ? passing_radius : stopping_radius * leeway_) ||
        (is_last && glm::length(body.flying ? body.velocity : flat(body.velocity)) > resting_speed)) {
        return false;
    }

    const double above = body.position.y - to.feet.y;
    if (to.support == Support::ground) {
        return body.on_ground && above == 0;
    }
    return above >= 0 &&
           body.position.y - aim.y <
               (to.support == Support::flight ? std::max(hover_of(body.shape), half_slack / 3) : 0.5 - half_slack);
}

PathFollower::Status PathFollower::check_leg(const BlockSource& world, const Body& body) {
    const Waypoint& to = waypoints_[next_];
    const double length = glm::distance(previous().feet, to.feet);
    const double slowest = std::min(agent_.abilities.walk_speed, agent_.abilities.swim_speed);
    const bool is_late = (steps_on_leg_ - steps_for_any_leg) * slowest > length * lateness * steps_per_second;
    const bool has_strayed = glm::distance(body.position, to.feet) > length + stray_distance && !body.swimming;
    const bool is_committed = to.gait == Gait::leap && !body.on_ground;
    if (is_late || has_strayed || (looks_now() && !is_committed && !is_leg_open(world))) {
        return Status::lost;
    }

    door_ = looks_now() ? door_between(world, agent_, previous(), to) : std::nullopt;
    return door_ ? Status::at_door : Status::under_way;
}

bool PathFollower::is_leg_open(const BlockSource& world) {
    const Waypoint& to = waypoints_[next_];
    if (next_ == 0) {
        return true;
    }
    if (to.support == Support::flight && glm::distance(previous().feet, to.feet) > 1) {
        return steps_on_leg_ % steps_between_flight_checks != 0 ||
               can_fly_straight(world, agent_, previous().feet, to.feet);
    }
    find_moves(world, agent_, previous(), moves_);
    return std::ranges::find(moves_, to, &Move::to) != moves_.end();
}

Input PathFollower::walk(const BlockSource& world, const Body& body, const glm::dvec3& aim, Gaze gaze) const {
    const Waypoint& to = waypoints_[next_];
    const double urgency = body.on_ground && !body.swimming ? ground_approach : loose_approach;
    const glm::dvec3 way = flat(aim - body.position);
    const double walking_speed = agent_.abilities.walk_speed;
    const double speed_at_end = runs_through(body) ? walking_speed / passing_radius : 0;

    Input input{.gaze = gaze};
    press_toward(input, body, approach(way, std::max(urgency, speed_at_end), walking_speed), walking_speed);

    const bool is_held = body.swimming || previous().support == Support::ladder || to.support == Support::ladder;
    if (to.gait == Gait::leap) {
        const double run_so_far = glm::length(flat(body.position - previous().feet));
        input.jump = body.on_ground && run_so_far > take_off_distance && run_so_far < 1;
    } else if (to.gait == Gait::jump) {
        input.jump = body.position.y < to.feet.y;
    } else if (is_held && body.position.y > to.feet.y + headroom_of(body.shape) && is_blocked(world, body, way)) {
        return {.gaze = gaze, .sneak = body.swimming}; // Pushing against a lintel would climb it.
    } else if (is_held) {
        const double short_by = aim.y - body.position.y - (body.swimming ? body.velocity.y * coasting_seconds : 0);
        input.jump = short_by > 0;
        input.sneak = body.swimming && short_by < (agent_.abilities.floats ? 0 : -half_slack);
    } else if (steps_on_leg_ > steps_until_stalled && glm::length(flat(body.velocity)) < resting_speed) {
        input.jump = body.position.y < to.feet.y; // A small body can slip onto the low half of a stair.
    }
    return input;
}

Input hold_still(const BlockSource& world, const Agent& agent, const Body& body, const Input& last) {
    Input input{.gaze = last.gaze, .fly = last.fly};
    if (!body.on_ground && !body.flying) {
        input.jump = body.swimming;
        input.sneak = !body.swimming && is_on_ladder(world, agent, body.position);
    }
    return input;
}

Gaze gaze_along(const glm::dvec3& way) {
    constexpr double degrees = 180 / std::numbers::pi;
    return Gaze::from_degrees(exact::atan2(way.x, -way.z) * degrees,
                              exact::atan2(way.y, glm::length(flat(way))) * degrees);
}

} // namespace farvox::navigation
