// The orders that choose their own way: wandering, following, fleeing and flocking.

#include "common/sim/exact_math.hpp"
#include "server/entities/steering/neighbours.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr int degree = angle_turn / 360;

// A stroll takes no step down that it could not take back up.
constexpr int stroll_drop = 1;
constexpr double longest_stroll_blocks = 7;
constexpr double detour_blocks = 3;
constexpr double shortest_pause_s = 2;
constexpr double longest_pause_s = 8;

// Of a radius: how far up and down what flies or swims strays.
constexpr double height_share = 0.3;

constexpr int ticks_per_look = ticks_per_second / 2;
constexpr int ticks_until_blocked = 3;

// One who has caught up stays until the target is this much further off.
constexpr double follow_slack = 0.4;
constexpr int ticks_on_a_route = 3 * ticks_per_look; // at least
constexpr double baffled_s = 2;

constexpr std::array swerves{50 * degree, -50 * degree, 95 * degree, -95 * degree, 140 * degree, -140 * degree};
constexpr int ticks_per_swerve = 14;
constexpr int zigzag = 20 * degree;
constexpr int escape_pitch = 25 * degree;
constexpr double escape_height = 6;

constexpr double flock_whim = 0.5;
constexpr double homing_from_share = 0.6; // of the radius
constexpr double homing_weight = 8;
constexpr double flock_climb_per_block = 0.2;
constexpr double steepest_flock_climb = 0.5;
constexpr double flock_wave_ticks = 50; // for each radian of its rise and fall

Gaze turned_by(Gaze gaze, double angle) {
    return {static_cast<uint16_t>(gaze.yaw + static_cast<int>(angle)), gaze.pitch};
}

glm::dvec3 over_ground(const glm::dvec3& way) {
    return {way.x, 0, way.z};
}

} // namespace

// To a point in its circle, so that it stays in there. After a setback any way will do, or it would hug the wall
// between itself and home.
void Steering::choose_stroll(const glm::dvec3& around, const WanderOrder& wander, Context& context) {
    const glm::dvec3 bearing = turned_by({}, context.roll(0, angle_turn)).direction();
    const double rise = context.is_adrift ? context.roll(-height_share, height_share) : 0;
    const glm::dvec3 offset = bearing * std::sqrt(context.roll(0, 1)) + navigation::up * rise;
    glm::dvec3 way = setbacks_ % 2 == 1 ? (bearing + navigation::up * rise) * std::min(detour_blocks, wander.radius)
                                        : around + offset * wander.radius - context.self.body.position;
    way = context.is_adrift ? way : over_ground(way);
    const double seconds = std::min(glm::length(way), longest_stroll_blocks) / wander.speed;
    leg_ = {navigation::gaze_along(way), 1 + static_cast<int>(seconds * ticks_per_second)};
}

Stride Steering::carry_out(WanderOrder& wander, Context& context) {
    const Body& body = context.self.body;
    wander.around = wander.around.value_or(body.position);
    const double patience = body.swimming && !wander.swims && !context.is_adrift ? 0 : 1; // it wants to get ashore
    if (!std::exchange(has_begun_, true)) {
        return rest(patience * context.roll(0, shortest_pause_s), context);
    }
    if (blocked_ticks_ >= ticks_until_blocked) {
        ++setbacks_;
        return rest(patience * context.roll(1, shortest_pause_s), context);
    }
    if (leg_.ticks_left == 1) {
        setbacks_ = 0;
        return rest(patience * context.roll(shortest_pause_s, longest_pause_s), context);
    }
    if (leg_.ticks_left <= 0) {
        choose_stroll(*wander.around, wander, context);
    }
    return run(wander.speed, easy_turn_per_tick, {stroll_drop, wander.swims}, context);
}

// Takes to a route when the straight way is blocked or looks it, and leaves the route when that looks clear again.
void Steering::reconsider_route(const FollowOrder& follow, const Entity& target, Context& context) {
    const Body& body = context.self.body;
    const glm::dvec3& there = target.body.position;
    const bool is_blocked = !walk_ && blocked_ticks_ >= ticks_until_blocked;
    if (!is_blocked && leg_.ticks_left > 0) {
        return;
    }
    const bool looks_clear =
        context.is_adrift || is_way_clear(context.world, body, there, {.enters_water = follow.swims});
    const auto has_moved = [&](const navigation::Goal& goal) {
        return goal.distance_from(there) > 1 + glm::distance(body.position, there) / 4;
    };
    leg_.ticks_left = ticks_per_look;
    if (looks_clear && !is_blocked && (setbacks_ == 0 || (walk_ && has_moved(walk_->order().goal)))) {
        walk_.reset();
        setbacks_ = 0;
    } else if (!walk_ || has_moved(walk_->order().goal)) {
        setbacks_ += is_blocked ? 1 : 0; // its look was wrong, so it keeps to the route until the target moves
        leg_.ticks_left = ticks_on_a_route;
        seek_route({{block_at(there), follow.within}, follow.speed, follow.swims, limits::path_cells_per_chase});
    }
}

Stride Steering::carry_out(const FollowOrder& follow, Context& context) {
    const Entity* target = context.entities.find(follow.target);
    if (target == nullptr) {
        return finish(Report::stuck);
    }
    const Body& body = context.self.body;
    const glm::dvec3 way =
        context.is_adrift ? target->body.centre() - body.centre() : target->body.position - body.position;
    const auto wait = [&](double seconds) {
        walk_.reset();
        setbacks_ = 0;
        look_at(target->body.eye());
        return rest(seconds, context);
    };
    if (glm::length(way) <= follow.within + (has_caught_up_ ? follow_slack : 0)) {
        report_ = std::exchange(has_caught_up_, true) ? report_ : Report::arrived;
        return wait(1.0 / ticks_per_second);
    }
    has_caught_up_ = false;

    const std::optional<Report> end = walk_ ? walk_->end() : std::nullopt;
    if (end == Report::stuck || (context.kind.traits.swims && blocked_ticks_ >= ticks_until_blocked)) {
        report_ = Report::stuck;
        return wait(baffled_s);
    }
    if (end) {
        walk_.reset();
        blocked_ticks_ = setbacks_ = 0;
        leg_.ticks_left = ticks_per_look;
    }
    if (!context.kind.traits.swims) {
        reconsider_route(follow, *target, context);
    }
    const bool is_beneath = !context.is_adrift && glm::length(over_ground(way)) < body.shape.half_width;
    if (is_beneath || (walk_ && walk_->has_route())) {
        --leg_.ticks_left;
        return {};
    }
    leg_.way = navigation::gaze_along(way);
    return run(follow.speed, brisk_turn_per_tick, {.enters_water = follow.swims}, context);
}

// It zigzags away. At each obstacle it tries a wider swerve, and when none is left it is cornered.
Stride Steering::carry_out(FleeOrder& flee, Context& context) {
    if (const Entity* threat = flee.threat != no_entity ? context.entities.find(flee.threat) : nullptr) {
        flee.from = threat->body.position;
    }
    const glm::dvec3 away = context.self.body.position - flee.from;
    if (glm::dot(away, away) >= flee.distance * flee.distance) {
        return finish(Report::arrived);
    }
    const bool is_blocked = blocked_ticks_ >= ticks_until_blocked;
    if (is_blocked && setbacks_ == std::ssize(swerves)) {
        return finish(Report::stuck);
    }
    if (is_blocked || leg_.ticks_left <= 0) {
        const double side = context.self.id % 2 == 0 ? 1 : -1;
        const double swerve = is_blocked ? side * swerves[setbacks_] : context.roll(-zigzag, zigzag);
        setbacks_ = is_blocked ? setbacks_ + 1 : std::max(setbacks_ - 1, 0);
        blocked_ticks_ = 0;
        leg_ = {turned_by(navigation::gaze_along(over_ground(away)), swerve),
                is_blocked ? ticks_per_swerve : ticks_per_look};
        leg_.way.pitch = static_cast<int16_t>(!context.kind.traits.swims && away.y < escape_height ? escape_pitch : 0);
    }
    return run(flee.speed, brisk_turn_per_tick, {.enters_water = flee.swims}, context);
}

// Boids: twice a second it adds up its own heading, its neighbours' pull, the way home and a whim.
Stride Steering::carry_out(FlockOrder& flock, Context& context) {
    const Body& body = context.self.body;
    flock.around = flock.around.value_or(body.position);
    if (blocked_ticks_ > 0) {
        blocked_ticks_ = 0;
        const double pitch = context.kind.traits.swims ? context.roll(-escape_pitch, escape_pitch) : 2 * escape_pitch;
        leg_ = {turned_by({context.self.gaze.yaw, static_cast<int16_t>(pitch)}, context.roll(1, 3) * angle_quarter),
                ticks_per_swerve};
    } else if (leg_.ticks_left <= 0) {
        const glm::dvec3 home = *flock.around - body.position;
        const double astray = glm::length(over_ground(home)) / flock.radius - homing_from_share;
        const glm::dvec3 pull = pull_of_flock(context.entities, context.self);
        glm::dvec3 way = Gaze{context.self.gaze.yaw}.direction() + over_ground(pull) +
                         turned_by({}, context.roll(0, angle_turn)).direction() * flock_whim;
        way += astray > 0 ? glm::normalize(over_ground(home)) * astray * homing_weight : glm::dvec3(0);

        const double wave = exact::sin(context.tick / flock_wave_ticks + context.roll(0, 1));
        const double short_by = home.y + pull.y + wave * flock.radius * height_share / 2;
        const double climb = body.on_ground ? steepest_flock_climb : short_by * flock_climb_per_block;
        way.y = glm::length(way) * std::clamp(climb, -steepest_flock_climb, steepest_flock_climb);
        leg_ = {navigation::gaze_along(way), ticks_per_look};
    }
    return run(flock.speed, easy_turn_per_tick, {}, context);
}

} // namespace farvox::server
