#include "common/navigation/run.hpp"

#include "common/navigation/keys.hpp"
#include "common/navigation/path_follower.hpp"
#include "common/sim/movement/gliding.hpp"
#include "common/sim/movement/riding.hpp"

#include <array>

namespace farvox::navigation {
namespace {

constexpr double arrival_radius = 0.12;
constexpr double arrival_speed = 1.5;

// A jump takes this long to rise a block, so it begins that far ahead of a step.
constexpr double rising_seconds = 0.16;
constexpr double least_look_ahead = 0.3;

// Harm is rounded to the nearest block.
constexpr double longest_safe_fall = safe_fall_blocks + 0.4;

constexpr int steps_for_any_run = steps_per_second;
constexpr double run_lateness = 1.3; // how many times longer than at full speed it may take on top of that
constexpr int steps_standing_still = 20;
constexpr int steps_under_water = steps_per_second;

// Each is further than a sprinter needs to stop.
constexpr std::array<size_t, 2> steps_looked_ahead{8, 24};

void step(Body& body, const Input& input, const Agent& agent, const BlockSource& world) {
    step_player(body, input, agent.abilities, {agent.shape, agent.abilities}, world);
}

double top_speed_of(const Agent& agent, bool in_water) {
    const Abilities& able = agent.abilities;
    if (in_water) {
        return agent.sprints ? std::max(able.walk_speed, able.swim_speed) : able.swim_speed;
    }
    return agent.sprints ? able.sprint_speed : able.walk_speed;
}

// Whether something too high to walk onto, and low enough to jump onto, is about to be in the way.
bool meets_step(const BlockSource& world, const Agent& agent, const Body& body, const glm::dvec3& way) {
    const double distance = glm::length(way);
    const double reach = std::min(least_look_ahead + glm::length(flat(body.velocity)) * rising_seconds, distance);
    if (distance == 0) {
        return false;
    }
    for (const double share : {0.4, 1.0}) {
        const glm::dvec3 ahead = body.position + way * (reach * share / distance);
        if (!is_clear(world, agent.bounds_at(ahead + up * agent.abilities.step_height))) {
            return is_clear(world, agent.bounds_at(ahead + up)) ||
                   is_clear(world, agent.bounds_at(ahead + up * agent.jump_height()));
        }
    }
    return false;
}

Input keys_toward(const BlockSource& world, const Agent& agent, const Body& body, const Waypoint& to, Gaze gaze) {
    const glm::dvec3 way = flat(to.feet - body.position);
    const double top_speed = top_speed_of(agent, body.swimming);
    const bool stands = body.on_ground && !body.swimming;
    const bool must_fly_far = to.gait == Gait::vault && body.velocity.y > -agent.abilities.jump_speed / 2;

    Input input{.gaze = gaze, .sprint = agent.sprints};
    const double urgency = stands ? ground_approach : loose_approach * (must_fly_far ? 1 : 1.5);
    press_toward(input, body, approach(way, urgency, top_speed), top_speed);
    if (stands) {
        input.jump = (to.gait == Gait::vault && glm::length(way) > 1 && is_at_brink(world, agent, body)) ||
                     meets_step(world, agent, body, way);
    } else if (to.support == Support::ladder && is_on_ladder(world, agent, body.position)) {
        input.jump = body.position.y < to.feet.y;
    } else {
        input.jump = body.swimming;
    }
    return input;
}

bool has_arrived(const Body& body, const Waypoint& to) {
    const double above = body.position.y - to.feet.y;
    const bool is_held = to.support == Support::ground ? body.on_ground && above == 0 : above >= 0 && above < 1;
    return is_held && glm::length(flat(to.feet - body.position)) < arrival_radius &&
           glm::length(flat(body.velocity)) < arrival_speed;
}

} // namespace

bool is_at_brink(const BlockSource& world, const Agent& agent, const Body& body) {
    const glm::dvec3 ahead = body.position + flat(body.velocity) * (1.0 / steps_per_second);
    return sweep(world, agent.bounds_at(ahead), y_axis, -sole) == -sole;
}

bool is_hurt(const BlockSource& world, const Body& before, const Body& after) {
    const double landing = after.on_ground && !after.swimming ? before.velocity.y : 0;
    const double impact =
        after.gliding ? glm::distance(before.velocity, after.velocity) * glider_impact_share : landing;
    return fall_blocks(impact) > longest_safe_fall || !is_harmless(world, Bounds::of_body(after));
}

std::optional<Run> Run::rehearse(const BlockSource& world, const Agent& agent, Body body, const Waypoint& to) {
    const glm::dvec3 way = flat(to.feet - body.position);
    const Gaze gaze = gaze_along(way);
    const double speed = top_speed_of(agent, body.swimming || to.support == Support::water);
    const double most_steps = steps_for_any_run + glm::length(way) / speed * run_lateness * steps_per_second;
    const double lowest = std::min(body.position.y, to.feet.y) - longest_safe_fall;

    Run run;
    run.steps_.reserve(static_cast<size_t>(most_steps) + 2);
    for (int stalled = 0, submerged = 0; !has_arrived(body, to);) {
        const Input input = keys_toward(world, agent, body, to, gaze);
        run.steps_.push_back({body, input});
        step(body, input, agent, world);

        stalled = glm::length(flat(body.velocity)) < resting_speed && body.on_ground ? stalled + 1 : 0;
        submerged += body.swimming && world.state_at(block_at(body.eye())).is_wet() ? 1 : 0;
        if (is_hurt(world, run.steps_.back().body, body) || (body.swimming && !agent.swims) || body.gliding ||
            body.position.y < lowest || stalled > steps_standing_still || submerged > steps_under_water ||
            static_cast<double>(run.steps_.size()) > most_steps) {
            return std::nullopt;
        }
    }
    run.steps_.push_back({body, {}});
    return run;
}

bool Run::is_still_open(const BlockSource& world, const Agent& agent) const {
    return std::ranges::all_of(steps_looked_ahead, [&](size_t ahead) {
        if (next_ + ahead + 1 >= steps_.size()) {
            return true;
        }
        const Step& coming = steps_[next_ + ahead];
        Body body = coming.body;
        step(body, coming.input, agent, world);
        return body.position == steps_[next_ + ahead + 1].body.position && !is_hurt(world, coming.body, body);
    });
}

} // namespace farvox::navigation
