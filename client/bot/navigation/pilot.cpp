#include "client/bot/navigation/pilot.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace farvox::bot {
namespace {

// Speeds are in blocks a second, and distances in blocks.
constexpr double walking_speed = 4.5;
constexpr double flying_speed = 12;
constexpr double resting_speed = 0.5;

// The speed that is asked for with one block to go. Feet brake better than air and water do.
constexpr double ground_approach = 8;
constexpr double loose_approach = 3.5;

// How hard the keys work against a velocity that differs from the wanted one.
constexpr double correction = 3;

// Swimming and flying go on for about this long after the keys change.
constexpr double coasting_seconds = 0.12;

// A body has 3/16 of a block to spare on each side of a passage, and as much over its head.
constexpr double stopping_radius = 0.15;
constexpr double passing_radius = 0.3;
constexpr double half_slack = 3.0 / 32;

constexpr double take_off_distance = 0.45;
constexpr double gentle_turn_cosine = 0.7;
constexpr double stray_distance = 3;

constexpr int steps_for_any_leg = 2 * steps_per_second;
constexpr int steps_for_a_block = steps_per_second / 2;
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

// The middle of a waypoint's free space. An open door leaves no room at all on its own side.
glm::dvec3 aim_for(const BlockSource& world, const Waypoint& waypoint) {
    const Bounds bounds = Bounds::of_body(waypoint.feet);
    glm::dvec3 aim = waypoint.feet;
    for (const int axis : {0, 2}) {
        aim[axis] += sweep(world, bounds, axis, half_slack) + sweep(world, bounds, axis, -half_slack);
    }
    aim.y += waypoint.support == Support::ground ? 0 : half_slack;
    return aim;
}

bool is_blocked(const BlockSource& world, const Body& body, const glm::dvec3& way) {
    const int axis = std::abs(way.x) > std::abs(way.z) ? 0 : 2;
    return sweep(world, Bounds::of_body(body.position), axis, way[axis]) != way[axis];
}

Input fly(const Body& body, const glm::dvec3& aim, Gaze gaze) {
    const glm::dvec3 wanted = approach(aim - body.position, loose_approach, flying_speed);

    // Rising and sinking are all or nothing, so the speed of flight is turned down for fine work.
    const double speed = std::clamp(std::ceil(2 * glm::length(wanted)), 1.0, flying_speed);
    const double rise = (wanted.y + (wanted.y - body.velocity.y) * correction) / speed;
    Input input{
        .gaze = gaze, .fly_speed = static_cast<uint8_t>(speed), .jump = rise > 0.5, .sneak = rise < -0.5, .fly = true};
    press_toward(input, body, wanted, speed);
    return input;
}

} // namespace

Input Pilot::steer(const BlockSource& world, const Body& body, const Input& last) {
    if (status_ == Status::arrived || status_ == Status::lost) {
        return last;
    }
    if (has_reached(body, aim_for(world, waypoints_[next_]))) {
        if (next_ + 1 == waypoints_.size()) {
            status_ = Status::arrived;
            return hold_still(world, body, last);
        }
        ++next_;
        steps_on_leg_ = 0;
    }

    status_ = check_leg(world, body);
    if (status_ != Status::under_way) {
        return hold_still(world, body, last);
    }
    ++steps_on_leg_;

    const Waypoint& to = waypoints_[next_];
    const glm::dvec3 leg = flat(to.feet - previous().feet);
    const Gaze gaze = leg == glm::dvec3(0) ? last.gaze : gaze_along(leg);
    const glm::dvec3 aim = aim_for(world, to);
    return to.support == Support::flight ? fly(body, aim, gaze) : walk(world, body, aim, gaze);
}

// Whether the next waypoint can be passed at full speed.
bool Pilot::runs_through(const Body& body) const {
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

bool Pilot::has_reached(const Body& body, const glm::dvec3& aim) const {
    const Waypoint& to = waypoints_[next_];
    const bool is_last = next_ + 1 == waypoints_.size();
    const bool passes = runs_through(body) && waypoints_[next_ + 1].gait == Gait::plain;
    if (glm::length(flat(aim - body.position)) > (passes ? passing_radius : stopping_radius) ||
        (is_last && glm::length(body.flying ? body.velocity : flat(body.velocity)) > resting_speed)) {
        return false;
    }

    const double above = body.position.y - to.feet.y;
    if (to.support == Support::ground) {
        return body.on_ground && above == 0;
    }
    return above >= 0 && above < (to.support == Support::flight ? 2 * half_slack : 0.5);
}

Pilot::Status Pilot::check_leg(const BlockSource& world, const Body& body) {
    const Waypoint& to = waypoints_[next_];
    const double length = glm::distance(previous().feet, to.feet);
    const bool is_late = steps_on_leg_ > steps_for_any_leg + length * steps_for_a_block;
    const bool has_strayed = glm::distance(body.position, to.feet) > length + stray_distance && !body.swimming;
    const bool is_committed = to.gait == Gait::leap && !body.on_ground;
    if (is_late || has_strayed || (!is_committed && !is_leg_open(world))) {
        return Status::lost;
    }

    door_ = door_between(world, previous(), to);
    return door_ ? Status::at_door : Status::under_way;
}

bool Pilot::is_leg_open(const BlockSource& world) {
    const Waypoint& to = waypoints_[next_];
    if (next_ == 0) {
        return true;
    }
    if (to.support == Support::flight && glm::distance(previous().feet, to.feet) > 1) {
        return steps_on_leg_ % steps_between_flight_checks != 0 || can_fly_straight(world, previous().feet, to.feet);
    }
    find_moves(world, previous(), moves_);
    return std::ranges::find(moves_, to, &Move::to) != moves_.end();
}

Input Pilot::walk(const BlockSource& world, const Body& body, const glm::dvec3& aim, Gaze gaze) const {
    const Waypoint& to = waypoints_[next_];
    const double urgency = body.on_ground && !body.swimming ? ground_approach : loose_approach;
    const glm::dvec3 way = flat(aim - body.position);
    const double speed_at_end = runs_through(body) ? walking_speed / passing_radius : 0;

    Input input{.gaze = gaze};
    press_toward(input, body, approach(way, std::max(urgency, speed_at_end), walking_speed), walking_speed);

    const bool is_held = body.swimming || previous().support == Support::ladder || to.support == Support::ladder;
    if (to.gait == Gait::leap) {
        const double run_so_far = glm::length(flat(body.position - previous().feet));
        input.jump = body.on_ground && run_so_far > take_off_distance && run_so_far < 1;
    } else if (to.gait == Gait::jump) {
        input.jump = body.position.y < to.feet.y;
    } else if (is_held && body.position.y > to.feet.y + 2 * half_slack && is_blocked(world, body, way)) {
        return {.gaze = gaze, .sneak = body.swimming}; // Pushing against a lintel would climb it.
    } else if (is_held) {
        const double short_by = aim.y - body.position.y - (body.swimming ? body.velocity.y * coasting_seconds : 0);
        input.jump = short_by > 0;
        input.sneak = body.swimming && short_by < -half_slack;
    }
    return input;
}

Input hold_still(const BlockSource& world, const Body& body, const Input& last) {
    Input input{.gaze = last.gaze, .fly = last.fly};
    if (!body.on_ground && !body.flying) {
        input.jump = body.swimming;
        input.sneak = !body.swimming && is_ladder(world, body.position);
    }
    return input;
}

Gaze gaze_along(const glm::dvec3& way) {
    constexpr double degrees = 180 / std::numbers::pi;
    return Gaze::from_degrees(std::atan2(way.x, -way.z) * degrees, std::atan2(way.y, glm::length(flat(way))) * degrees);
}

} // namespace farvox::bot
