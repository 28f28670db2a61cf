#include "server/entities/steering/locomotion.hpp"

#include "common/navigation/path_follower.hpp"
#include "server/world/world.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

using navigation::x_axis;
using navigation::y_axis;
using navigation::z_axis;

constexpr double tick_seconds = 1.0 / ticks_per_second;

// As Abilities::ground_grip, but for a whole tick, in the air and in water.
constexpr double drift_grip = 0.35;

// Slower than this, a body that wants to stop does.
constexpr double stopping_speed = 0.05;

// Water keeps this much over the back of what lives in it.
constexpr double water_overhead = 0.15;

// Of the wanted speed, squared: the share that runs into something before the body hops, or counts as blocked.
constexpr double share_to_hop = 0.05;
constexpr double share_to_block = 0.5;

// Of its half width: how far ahead of its middle a walker wants ground.
constexpr double toe_share = 0.75;

// Lower than a fence, and higher than a block.
constexpr double least_hurdle = 1.3;

constexpr uint8_t ticks_to_recover = 2;

constexpr double longest_leap = 12;
constexpr double least_leap_arc = 0.5;
constexpr double leap_arc_per_block = 0.12;

glm::dvec3 level(const glm::dvec3& vector) {
    return {vector.x, 0, vector.z};
}

glm::dvec3 approach(const glm::dvec3& velocity, const glm::dvec3& wanted, double grip) {
    const glm::dvec3 next = velocity + (wanted - velocity) * grip;
    return wanted == glm::dvec3(0) && glm::dot(next, next) < stopping_speed * stopping_speed ? wanted : next;
}

// On the bodies' grid. Adding and taking away a large number rounds without a call.
glm::dvec3 distance_in_a_tick(const glm::dvec3& velocity) {
    constexpr double rounder = 1.5 * (1ULL << 32U);
    return velocity * tick_seconds + rounder - rounder;
}

bool is_floor(const BlockState& state) {
    return state.solid && state.shape == Shape::cube && state.collision.empty();
}

// How much of the wanted speed, squared, has been stopped.
double stopped_share(const glm::dvec3& velocity, const glm::dvec3& wanted) {
    double stopped = 0;
    for (const int axis : {x_axis, y_axis, z_axis}) {
        stopped += velocity[axis] == 0 ? wanted[axis] * wanted[axis] : 0;
    }
    return stopped > 0 ? stopped / glm::dot(wanted, wanted) : 0;
}

bool can_hop(const Body& body, const glm::dvec3& wanted, const Abilities& abilities, const BlockSource& world) {
    const Bounds bounds = Bounds::of_body(body);
    const Bounds raised = bounds.moved(navigation::up * sweep(world, bounds, y_axis, abilities.jump_height()));
    return std::ranges::any_of(std::array{x_axis, z_axis}, [&](int axis) {
        const double nudge = std::copysign(navigation::sole, wanted[axis]);
        return wanted[axis] != 0 && sweep(world, bounds, axis, nudge) == 0 && sweep(world, raised, axis, nudge) != 0;
    });
}

// A body above `hurdle` collides as if it reached down to there.
void stay_behind_hurdles(Body& body, const glm::dvec3& from, double hurdle, const BlockSource& world) {
    Bounds tall = Bounds::of_body({from.x, std::max(from.y, body.position.y), from.z}, body.shape);
    if (tall.min.y <= hurdle) {
        return;
    }
    tall.min.y = hurdle;
    for (const int axis : {x_axis, z_axis}) {
        const double moved = body.position[axis] - from[axis];
        const double allowed = sweep(world, tall, axis, moved);
        if (allowed != moved) {
            body.position[axis] = from[axis] + allowed;
            body.velocity[axis] = 0;
            body.on_ground = false;
        }
        tall.min[axis] += allowed;
        tall.max[axis] += allowed;
    }
}

// Takes back a step toward a hazard, and tells whether it let the step stand. One who is in trouble already may go on,
// but not to worse, and not over the edge.
bool keep_from_hazards(Body& body, const Body& before, double lowest, Hazard dared, const BlockSource& world) {
    const glm::dvec3 moved = level(body.position - before.position);
    if (moved == glm::dvec3(0)) {
        return true;
    }
    const auto hazard_at = [&](const glm::dvec3& feet) {
        return look_underfoot(world, body.shape, feet, lowest).hazard;
    };
    const Hazard under = hazard_at(body.position);
    const Hazard ahead = hazard_at(body.position + glm::normalize(moved) * (body.shape.half_width * toe_share));
    if (std::max(under, ahead) <= dared) {
        return true;
    }
    const Hazard left = hazard_at(before.position);
    const bool tips_over = under >= Hazard::cliff && before.on_ground && !body.on_ground && body.velocity.y <= 0;
    if (left > dared && (left >= Hazard::cliff ? under : std::max(under, ahead)) <= left && !tips_over) {
        return true;
    }
    if (before.on_ground || body.on_ground) {
        body.position.y = before.position.y;
        body.velocity.y = before.velocity.y;
        body.on_ground = before.on_ground;
    }
    body.position = {before.position.x, body.position.y, before.position.z};
    body.velocity = navigation::up * body.velocity.y;
    return false;
}

} // namespace

Abilities at_speed(Abilities abilities, double speed) {
    abilities.swim_speed *= abilities.walk_speed > 0 ? speed / abilities.walk_speed : 1;
    abilities.walk_speed = speed;
    return abilities;
}

bool is_in_water(const BlockSource& world, const glm::dvec3& point) {
    const BlockState& state = world.state_at(block_at(point));
    return state.is_wet() && state.harm == 0;
}

bool Locomotion::coast(Body& body, const Stride& stride, const EntityKind& kind, const World& world) {
    const Medium unless_water = is_flying(kind) ? Medium::sky : Medium::ground;
    const Medium medium = kind.traits.swims ? Medium::water : unless_water;
    const bool is_steady = medium == Medium::ground
                               ? body.on_ground && !body.swimming && body.velocity.y == 0 && !stride.jumps && !hops_ &&
                                     body.position.y == std::floor(body.position.y)
                               : (medium == Medium::sky ? body.flying : body.swimming) && !body.on_ground;
    if (!is_steady || is_thrown() || is_leaping_) {
        return false;
    }
    const double slip = 1 - kind.abilities.ground_grip;
    static_assert(steps_per_tick == 3);
    const glm::dvec3 velocity = medium == Medium::ground
                                    ? approach(body.velocity, level(stride.velocity), 1 - slip * slip * slip)
                                    : approach(body.velocity, stride.velocity, drift_grip);
    const glm::dvec3 distance = distance_in_a_tick(velocity);
    Bounds swept = Bounds::of_body(body);
    swept.min += glm::min(distance, 0.0);
    swept.max += glm::max(distance, 0.0);
    swept.max.y += medium == Medium::water ? water_overhead : 0;
    if (!is_open(swept, medium, world)) {
        return false;
    }
    body.position += distance;
    body.velocity = velocity;
    stood_at_ = body.position.y;
    return true;
}

bool Locomotion::is_known_open(const Bounds& bounds, const World& world) const {
    const auto& [low, high, medium, revision] = clearing_;
    return revision == world.revision() && bounds.min.x >= low.x && bounds.min.z >= low.z && bounds.min.y >= low.y &&
           bounds.max.x <= high.x + 1 && bounds.max.z <= high.z + 1 && bounds.max.y <= high.y + 1 &&
           (medium != Medium::ground || bounds.min.y == low.y);
}

bool Locomotion::is_in_the_open(const Body& body, const World& world) const {
    return is_known_open(Bounds::of_body(body), world);
}

bool Locomotion::is_open(const Bounds& bounds, Medium medium, const World& world) {
    if (clearing_.medium == medium && is_known_open(bounds, world)) {
        return true;
    }
    const BlockRegistry& blocks = world.registry();
    const BlockPos low = block_at(bounds.min);
    const BlockPos high = block_at(glm::ceil(bounds.max) - 1.0);
    const auto fits = [&](const BlockState& state, int32_t y) {
        if (y < low.y) {
            return medium == Medium::ground ? is_floor(state) : !is_tall(state);
        }
        return !state.solid && !state.climbable && state.harm == 0 && state.is_wet() == (medium == Medium::water);
    };
    for (int32_t y = low.y - 1; y <= high.y; ++y) {
        for (int32_t z = low.z; z <= high.z; ++z) {
            for (int32_t x = low.x; x <= high.x; ++x) {
                if (const std::optional<StateId> id = world.block({x, y, z}); !id || !fits(blocks[*id], y)) {
                    return false;
                }
            }
        }
    }
    clearing_ = {low, high, medium, world.revision()};
    return true;
}

bool Locomotion::advance(Body& body, const Stride& stride, const EntityKind& kind, const BlockSource& world) {
    if (kind.traits.swims && is_in_water(world, body.centre())) {
        return drift(body, stride.velocity, Medium::water, world);
    }
    if (is_flying(kind)) {
        return drift(body, stride.velocity, Medium::sky, world);
    }
    return walk(body, kind.traits.swims ? Stride() : stride, kind, world);
}

bool Locomotion::drift(Body& body, const glm::dvec3& wanted, Medium medium, const BlockSource& world) {
    body.flying = medium == Medium::sky;
    body.swimming = medium == Medium::water;
    body.on_ground = false;
    body.velocity = approach(body.velocity, wanted, drift_grip);
    stumbling_ticks_ = 0;
    is_leaping_ = false;
    stood_at_.reset();

    const auto is_at_home = [&](const glm::dvec3& feet, bool rises) {
        const double back = rises ? body.shape.height + water_overhead : body.shape.height / 2;
        return (medium == Medium::water ? is_in_water(world, feet + navigation::up * back)
                                        : !is_in_water(world, feet)) &&
               navigation::is_harmless(world, Bounds::of_body(feet, body.shape));
    };
    const bool is_astray = !is_at_home(body.position, false);
    const glm::dvec3 distance = distance_in_a_tick(body.velocity);
    for (const int axis : {y_axis, x_axis, z_axis}) {
        if (distance[axis] == 0) {
            continue;
        }
        glm::dvec3 feet = body.position;
        const double allowed = sweep(world, Bounds::of_body(body), axis, distance[axis]);
        feet[axis] += allowed;
        const bool is_willing = is_astray || is_at_home(feet, axis == y_axis && allowed > 0);
        body.position = is_willing ? feet : body.position;
        body.velocity[axis] = is_willing && allowed == distance[axis] ? body.velocity[axis] : 0;
        body.on_ground = body.on_ground || (axis == y_axis && is_willing && allowed > distance[axis]);
    }
    return stopped_share(body.velocity, wanted) < share_to_block;
}

double Locomotion::note_footing(const Body& body, const Abilities& abilities, const BlockSource& world) {
    if (body.on_ground || body.swimming || (abilities.may_climb && world.state_at(block_at(body.position)).climbable)) {
        stood_at_ = body.position.y;
    }
    if (!stood_at_) { // it was loaded, or put down, in the air
        stood_at_ = body.position.y + sweep(world, Bounds::of_body(body), y_axis, -safe_fall_blocks);
    }
    return *stood_at_;
}

bool Locomotion::walk(Body& body, const Stride& stride, const EntityKind& kind, const BlockSource& world) {
    const Body before = body;
    const double stood_at = note_footing(body, kind.abilities, world);
    const bool was_thrown = is_thrown();
    take_steps(body, was_thrown || is_leaping_ ? Stride() : stride, kind.abilities, world);
    if (kind.traits.health > 0) {
        stay_behind_hurdles(body, before.position, stood_at + std::max(least_hurdle, kind.abilities.jump_height()),
                            world);
    }
    const bool is_safe = was_thrown || keep_from_hazards(body, before, stood_at - stride.daring.longest_drop,
                                                         stride.daring.worst(), world);

    const bool is_carried = body.on_ground || body.swimming;
    if (is_carried && std::exchange(is_leaping_, false)) {
        body.velocity = glm::dvec3(0);
    }
    stumbling_ticks_ -= was_thrown && is_carried ? 1 : 0;
    is_perched_ = is_perched_ && !body.swimming && body.position.y > stood_at - safe_fall_blocks;

    const glm::dvec3 wanted = level(stride.velocity);
    const double stopped = was_thrown || !is_carried ? 0 : stopped_share(body.velocity, wanted);
    hops_ = is_safe && stopped > share_to_hop && (body.swimming || can_hop(body, wanted, kind.abilities, world));
    return is_safe && (stopped < share_to_block || (hops_ && !body.swimming));
}

void Locomotion::take_steps(Body& body, const Stride& stride, Abilities abilities, const BlockSource& world) {
    const glm::dvec3 wanted = level(stride.velocity);
    Input input{.jump = stride.jumps || hops_};
    if (wanted != glm::dvec3(0)) {
        abilities = at_speed(abilities, glm::length(wanted));
        abilities.air_grip = std::max(abilities.air_grip, abilities.ground_grip); // or a hop would get nowhere
        input.forward = Input::full;
        input.gaze = navigation::gaze_along(wanted);
        input.jump = input.jump || (body.swimming && !abilities.floats);
    }
    abilities.air_grip = is_leaping_ ? 0 : abilities.air_grip;
    const std::optional<double> stood_at = stood_at_;
    for (int count = 0; count < steps_per_tick; ++count) {
        step(body, input, abilities, world);
    }
    stood_at_ = stood_at;
}

void Locomotion::step(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world) {
    const double falling = -body.velocity.y;
    step_body(body, input, abilities, world);
    if (body.on_ground && falling > 0 && !is_in_water(world, body.position)) {
        fallen_ = std::max(fallen_, fall_blocks(falling));
    }
    stood_at_ = body.on_ground ? std::optional(body.position.y) : std::nullopt;
}

void Locomotion::leap(Body& body, const glm::dvec3& to) {
    glm::dvec3 way = level(to - body.position);
    way *= longest_leap / std::max(glm::length(way), longest_leap);
    const double rise = std::clamp(to.y - body.position.y, 1 - safe_fall_blocks, least_hurdle);
    const double apex = std::max(rise, 0.0) + least_leap_arc + leap_arc_per_block * glm::length(way);

    // A fall's speed is the root of its height over that of a fall to speed 1, and it averages half of that speed.
    const auto speed_after = [](double blocks) { return std::sqrt(blocks / fall_blocks(1)); };
    const double seconds = 2 * apex / speed_after(apex) + 2 * (apex - rise) / speed_after(apex - rise);
    stood_at_ = body.position.y;
    body.velocity = way / seconds + navigation::up * speed_after(apex);
    body.on_ground = false;
    is_leaping_ = true;
}

void Locomotion::lose_footing() {
    stumbling_ticks_ = ticks_to_recover;
    is_leaping_ = false;
}

} // namespace farvox::server
