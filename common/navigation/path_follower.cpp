#include "common/navigation/path_follower.hpp"

#include "common/base/assert.hpp"
#include "common/navigation/keys.hpp"
#include "common/sim/exact_math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace farvox::navigation {
namespace {

// Speeds are in blocks a second, and distances in blocks.
constexpr double flying_speed = 12;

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

// How many waypoints ahead a run may end. The furthest that works is taken.
constexpr std::array<size_t, 5> run_lengths{16, 9, 5, 3, 1};
constexpr double next_run_within = 4; // blocks of the end of this one
constexpr int steps_between_rehearsals = 8;

// The server's copy of a body may be some steps behind, and must be clear of a pillar's block too.
constexpr double rise_at_top_of_jump = 1.5;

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

bool is_over(const Body& body, const Waypoint& waypoint) {
    return glm::length(flat(waypoint.feet - body.position)) < 0.5;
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

PathFollower::PathFollower(const Agent& agent, std::vector<Waypoint> waypoints, std::shared_ptr<const Toolkit> toolkit)
    : agent_(agent), leeway_(std::min((agent.width_cells() / 2.0 - agent.shape.half_width) / (2 * half_slack), 1.0)),
      waypoints_(std::move(waypoints)), toolkit_(std::move(toolkit)) {
    FARVOX_ASSERT(!waypoints_.empty());
}

void PathFollower::extend(std::span<const Waypoint> onward) {
    FARVOX_ASSERT(!onward.empty() && onward.front().feet == waypoints_.back().feet);
    const size_t behind = std::max<size_t>(next_, 1) - 1;
    waypoints_.erase(waypoints_.begin(), waypoints_.begin() + static_cast<ptrdiff_t>(behind));
    waypoints_.insert(waypoints_.end(), onward.begin() + 1, onward.end());
    next_ -= behind;
    run_end_ -= run_ ? behind : 0;
    if (status_ == Status::arrived) {
        status_ = Status::under_way;
        steps_on_leg_ = 0;
    }
}

Input PathFollower::steer(const BlockSource& world, const Body& body, const Input& last) {
    if (status_ == Status::arrived || status_ == Status::lost) {
        return last;
    }
    chore_.reset();
    if (awaits_chore_) {
        return hold_still(world, agent_, body, last);
    }
    if (const std::optional<Input> input = agent_.runs ? run(world, body) : std::nullopt) {
        return *input;
    }
    if (status_ == Status::lost) {
        return hold_still(world, agent_, body, last);
    }

    aim_ = looks_now() ? aim_for(world, waypoints_[next_]) : aim_;
    if (has_reached(body, aim_)) {
        if (next_ + 1 == waypoints_.size()) {
            status_ = Status::arrived;
            return hold_still(world, agent_, body, last);
        }
        pass_waypoint();
        aim_ = aim_for(world, waypoints_[next_]);
    }

    status_ = check_leg(world, body);
    if (status_ != Status::under_way) {
        return hold_still(world, agent_, body, last);
    }
    ++steps_on_leg_;

    const Waypoint& to = waypoints_[next_];
    const glm::dvec3 leg = flat(to.feet - previous().feet);
    const Gaze gaze = leg == glm::dvec3(0) ? last.gaze : gaze_along(leg);
    if (to.gait == Gait::vault && next_ > 0 && !is_over(body, to)) {
        return vault(world, body, gaze);
    }
    return to.support == Support::flight ? fly(body, aim_, gaze) : walk(world, body, aim_, gaze);
}

std::optional<Chore> PathFollower::take_chore() {
    awaits_chore_ = awaits_chore_ || (chore_ && status_ == Status::at_work);
    return std::exchange(chore_, std::nullopt);
}

void PathFollower::resume() {
    awaits_chore_ = false;
    chore_.reset();
}

bool PathFollower::is_leaping() const {
    const Gait gait = waypoints_[next_].gait;
    return status_ == Status::under_way && (gait == Gait::leap || gait == Gait::vault);
}

void PathFollower::pass_waypoint() {
    ++next_;
    ++passed_;
    steps_on_leg_ = 0;
}

// Nothing where the body has to go from one waypoint to the next, or is lost.
std::optional<Input> PathFollower::run(const BlockSource& world, const Body& body) {
    const auto distance_to = [&](size_t index) { return glm::distance(waypoints_[index].feet, body.position); };
    if (run_ && run_->is_over()) {
        while (next_ < run_end_) {
            pass_waypoint();
        }
        if (next_ + 1 < waypoints_.size()) {
            pass_waypoint();
        }
        steps_until_rehearsal_ = 0;
        run_.reset();
    }
    while (run_ && next_ < run_end_ && distance_to(next_ + 1) < distance_to(next_)) {
        pass_waypoint();
    }

    const bool is_committed = is_leaping() && !body.on_ground;
    if (run_ && (!run_->is_on_course(body) || (!is_committed && !run_->is_still_open(world, agent_)))) {
        run_.reset();
        if (is_late() || !start_run(world, body, next_)) {
            status_ = Status::lost; // It may have left the route, to cut a corner.
        }
    } else if (--steps_until_rehearsal_ <= 0 && !is_leaping() && (!run_ || distance_to(run_end_) < next_run_within)) {
        steps_until_rehearsal_ = steps_between_rehearsals;
        start_run(world, body, (run_ ? run_end_ : next_) + 1);
    }
    if (!run_) {
        return std::nullopt;
    }
    status_ = Status::under_way;
    ++steps_on_leg_;
    return run_->take_input();
}

// To a waypoint from `nearest` on. If there is no such run, the present one stays.
bool PathFollower::start_run(const BlockSource& world, const Body& body, size_t nearest) {
    const size_t last = last_to_run_to(world);
    size_t tried = waypoints_.size();
    for (const size_t length : run_lengths) {
        const size_t end = std::min(next_ + length, last);
        if (end < nearest || std::exchange(tried, end) == end) {
            continue;
        }
        if (std::optional<Run> run = Run::rehearse(world, agent_, body, waypoints_[end]); run && !run->is_over()) {
            run_ = std::move(run);
            run_end_ = end;
            return true;
        }
    }
    return false;
}

// Runs keep to the ground and the water's surface, and end before any leap or work.
size_t PathFollower::last_to_run_to(const BlockSource& world) const {
    const auto may_run_to = [&](const Waypoint& at) {
        return (at.gait == Gait::plain || at.gait == Gait::jump) &&
               (at.support == Support::ground ||
                (at.support == Support::water && !is_submerged(world, agent_, at.feet)));
    };
    size_t last = next_;
    while (last + 1 < waypoints_.size() && last < next_ + run_lengths.front() && may_run_to(waypoints_[next_]) &&
           may_run_to(waypoints_[last + 1])) {
        ++last;
    }
    return last;
}

// It settles on the waypoint before until a rehearsal works, as the search's did from there.
Input PathFollower::vault(const BlockSource& world, const Body& body, Gaze gaze) {
    if (std::optional<Run> run = Run::rehearse(world, agent_, body, waypoints_[next_]); run && !run->is_over()) {
        run_ = std::move(run);
        run_end_ = next_;
        return run_->take_input();
    }
    const double speed = agent_.abilities.walk_speed;
    Input input{.gaze = gaze};
    press_toward(input, body, approach(flat(previous().feet - body.position), ground_approach, speed), speed);
    return input;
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
    return goes_on && is_steady && !body.flying && (after.gait == Gait::plain || after.gait == Gait::jump);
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

bool PathFollower::is_late() const {
    const double length = glm::distance(previous().feet, waypoints_[next_].feet);
    const double slowest = std::min(agent_.abilities.walk_speed, agent_.abilities.swim_speed);
    return (steps_on_leg_ - steps_for_any_leg) * slowest > length * lateness * steps_per_second;
}

PathFollower::Status PathFollower::check_work(const BlockSource& world, const Body& body) {
    const glm::dvec3 from = previous().feet;
    const glm::dvec3 to = waypoints_[next_].feet;
    const std::optional<Work> work = toolkit_ ? Work::between(world, agent_, *toolkit_, from, to) : std::nullopt;
    if (!work || work->empty()) {
        return work ? Status::under_way : Status::lost;
    }
    const bool is_pillar = work->digs().empty() && flat(to - from) == glm::dvec3(0);
    if (!is_pillar || (body.position.y >= to.y && body.velocity.y < rise_at_top_of_jump)) {
        chore_ = work->digs().empty() ? Chore{work->fill().value(), false} : Chore{work->digs().front()};
    }
    return is_pillar ? Status::under_way : Status::at_work;
}

PathFollower::Status PathFollower::check_leg(const BlockSource& world, const Body& body) {
    const Waypoint& to = waypoints_[next_];
    const double length = glm::distance(previous().feet, to.feet);
    const bool has_strayed = glm::distance(body.position, to.feet) > length + stray_distance && !body.swimming;
    if (is_late() || has_strayed) {
        return Status::lost;
    }
    if (to.gait == Gait::work && next_ > 0) {
        return check_work(world, body);
    }
    const bool is_committed = to.gait == Gait::vault || (to.gait == Gait::leap && !body.on_ground);
    if (looks_now() && !is_committed && !is_leg_open(world)) {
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
    } else if (to.gait == Gait::jump || to.gait == Gait::work) {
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
    Input input{.gaze = body.gliding ? Gaze{last.gaze.yaw, 0} : last.gaze, .fly = last.fly};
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
