#include "common/sim/movement/movement.hpp"

#include "common/sim/collision.hpp"
#include "common/sim/movement/gliding.hpp"
#include "common/sim/movement/rowing.hpp"
#include "common/sim/movement/seats.hpp"
#include "common/sim/movement/wind.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

// Only + - * /, sqrt and rounding appear here, since IEEE 754 fixes their results. Speeds are in blocks a second.

namespace farvox {
namespace {

constexpr double step_seconds = 1.0 / steps_per_second;

constexpr double sneak_speed = 1.5;
constexpr double float_speed = 2;
constexpr double sink_speed = 1;
constexpr double climb_speed = 3;
constexpr double max_fly_speed = 255;
constexpr double max_fall_speed = 70;

// A glider that meets a ledge this high lands on it.
constexpr double landing_step_height = 17.0 / 16;

// As Abilities::ground_grip.
constexpr double swim_grip = 0.1;
constexpr double fly_grip = 0.15;

// Slower than this, a body stops.
constexpr double rest_speed = 1.0 / 256;

// A body that would come back slower than this stays where it hit.
constexpr double least_bounce_speed = 1.5;

// A floating body makes for the surface at this many times its distance a second, and stops once it is this near.
constexpr double float_pull = 4;
constexpr double float_tolerance = 1.0 / 32;

// Positions are multiples of this, which doubles hold exactly up to the world's edge.
constexpr double position_unit = 1.0 / (1 << 20);

constexpr int x_axis = 0;
constexpr int y_axis = 1;
constexpr int z_axis = 2;

// A step looks at the same few cells several times over, and finding one in a world is far slower than this.
class RememberedBlocks final : public BlockSource {
public:
    explicit RememberedBlocks(const BlockSource& world) : world_(world), registry_(world.registry()) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const auto slot = static_cast<unsigned>((pos.y & 3) * 4 + (pos.z & 1) * 2 + (pos.x & 1));
        Entry& entry = entries_[slot];
        if (!entry.is_set || entry.pos != pos) {
            entry = {pos, world_.block(pos), true};
        }
        return entry.state;
    }

    std::optional<int32_t> sky_height(BlockPos pos) const override { return world_.sky_height(pos); }
    std::span<const Cuboid> barriers() const override { return world_.barriers(); }
    const BlockRegistry& registry() const override { return registry_; }

private:
    struct Entry {
        BlockPos pos;
        std::optional<StateId> state;
        bool is_set = false;
    };

    const BlockSource& world_;
    const BlockRegistry& registry_;
    mutable std::array<Entry, 16> entries_{};
};

double distance_in_a_step(double speed) {
    return std::trunc(speed * step_seconds / position_unit) * position_unit;
}

void approach(double& velocity, double wanted, double grip) {
    velocity += (wanted - velocity) * grip;
    if (wanted == 0 && std::abs(velocity) < rest_speed) {
        velocity = 0;
    }
}

// Sets the velocity over the ground on its way to where the keys point.
void steer(Body& body, const Input& input, double speed, double grip) {
    const double forward = input.forward;
    const double right = input.right;
    const double scale = speed / std::max<double>(Input::full, std::sqrt(forward * forward + right * right));
    const double sin_yaw = sine(input.gaze.yaw);
    const double cos_yaw = cosine(input.gaze.yaw);
    approach(body.velocity.x, (forward * sin_yaw + right * cos_yaw) * scale, grip);
    approach(body.velocity.z, (right * sin_yaw - forward * cos_yaw) * scale, grip);
}

double rise_of(const Input& input) {
    return (input.jump ? 1 : 0) - (input.sneak ? 1 : 0);
}

void fly(Body& body, const Input& input) {
    const double speed = std::min(max_fly_speed, input.fly_speed * (input.sprint ? 2.0 : 1.0));
    steer(body, input, speed, fly_grip);
    approach(body.velocity.y, rise_of(input) * speed, fly_grip);
}

const BlockState* liquid_at(const glm::dvec3& point, const BlockSource& world) {
    const StateId liquid = world.registry().liquid_in(world.block(block_at(point)).value_or(air));
    return liquid != air ? &world.registry()[liquid] : nullptr;
}

glm::dvec3 waterline_of(const Body& body) {
    return body.position + glm::dvec3(0, body.shape.swim_depth, 0);
}

// The speed with which a floating body wants to rise: none at the surface, so that it comes to rest there.
double buoyancy_of(const Body& body, const BlockSource& world) {
    const glm::dvec3 waterline = waterline_of(body);
    const BlockState* liquid = liquid_at(waterline, world);
    if (liquid == nullptr || liquid->boxes.empty() || liquid_at(waterline + glm::dvec3(0, 1, 0), world) != nullptr) {
        return float_speed;
    }
    const double depth = Bounds::of_box(block_at(waterline), liquid->boxes.front()).max.y - waterline.y;
    return std::abs(depth) < float_tolerance ? 0 : std::min(float_speed, depth * float_pull);
}

void swim(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world) {
    steer(body, input, input.sprint ? std::max(abilities.walk_speed, abilities.swim_speed) : abilities.swim_speed,
          swim_grip);
    const double rise = rise_of(input);
    const double drift = abilities.floats ? buoyancy_of(body, world) : -sink_speed;
    approach(body.velocity.y, rise == 0 ? drift : rise * abilities.swim_speed, swim_grip);
}

void fall(Body& body) {
    body.velocity.y = std::max(body.velocity.y - body_gravity * step_seconds, -max_fall_speed);
}

void walk(Body& body, const Input& input, const Abilities& abilities) {
    const double upright_speed = input.sprint ? abilities.sprint_speed : abilities.walk_speed;
    steer(body, input, input.sneak ? std::min(sneak_speed, abilities.walk_speed) : upright_speed,
          body.on_ground ? abilities.ground_grip : abilities.air_grip);
    if (input.jump && body.on_ground) {
        body.velocity.y = abilities.jump_speed;
    }
    fall(body);
}

void boat(Body& body, const Input& input, const Hull& hull, double walk_speed, const BlockSource& world) {
    row(body, input, hull, walk_speed, liquid_at(body.position, world) != nullptr);
    if (body.swimming) {
        approach(body.velocity.y, buoyancy_of(body, world), swim_grip);
    } else {
        fall(body);
    }
}

// Moves as far as it can, and tells whether that was all the way.
bool slide(Body& body, int axis, double distance, const BlockSource& world) {
    const double allowed = sweep(world, Bounds::of_body(body), axis, distance);
    body.position[axis] += allowed;
    return allowed == distance;
}

// Up, along and down again. Tells whether that got past what was in the way.
bool step_over(Body& body, int axis, double distance, double step_height, const BlockSource& world) {
    const double start_y = body.position.y;
    slide(body, y_axis, step_height, world);
    const bool passed = slide(body, axis, distance, world);
    slide(body, y_axis, start_y - body.position.y, world);
    return passed;
}

bool has_support(const Body& body, double step_height, const BlockSource& world) {
    const double down = -step_height - position_unit;
    return sweep(world, Bounds::of_body(body), y_axis, down) != down;
}

void rebound(double& velocity, double bounce) {
    velocity = std::abs(velocity) * bounce >= least_bounce_speed ? -velocity * bounce : 0;
}

// Tells whether something was in the way.
bool move_across(Body& body, int axis, const Abilities& abilities, const BlockSource& world) {
    const double distance = distance_in_a_step(body.velocity[axis]);
    const glm::dvec3 start = body.position;
    bool blocked = !slide(body, axis, distance, world);

    const double step_height = body.gliding ? landing_step_height : abilities.step_height;
    if (blocked && (body.on_ground || body.gliding) && step_height > 0) {
        const glm::dvec3 stopped = std::exchange(body.position, start);
        blocked = !step_over(body, axis, distance, step_height, world);
        body.position = blocked ? stopped : body.position;
        if (body.gliding && !blocked) {
            body.on_ground = true;
            body.velocity.y = 0;
        }
    }
    if (body.sneaking && body.on_ground && !has_support(body, abilities.step_height, world)) {
        body.position = start;
        blocked = true;
    }

    if (blocked) {
        rebound(body.velocity[axis], abilities.bounce);
    }
    return blocked;
}

void move_vertically(Body& body, const Abilities& abilities, const BlockSource& world) {
    const bool blocked = !slide(body, y_axis, distance_in_a_step(body.velocity.y), world);
    body.on_ground = blocked && body.velocity.y < 0;
    if (blocked) {
        rebound(body.velocity.y, abilities.bounce);
    }
}

bool is_on_ladder(const Body& body, const BlockSource& world) {
    const std::optional<StateId> id = world.block(block_at(body.position));
    return id && world.registry()[*id].climbable;
}

// What a step may touch. A glider waits for all that it could reach, and so keeps its speed where others hit a wall.
Bounds reach_of(const Body& body) {
    const Bounds bounds = Bounds::of_body(body);
    if (!body.gliding) {
        return bounds;
    }
    const glm::dvec3 ahead = body.velocity * (2 * step_seconds);
    return {bounds.min + glm::min(ahead, 0.0), bounds.max + glm::max(ahead, 0.0)};
}

void set_velocity(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world) {
    if (body.flying) {
        fly(body, input);
    } else if (body.gliding && abilities.glider) {
        glide(body, input, *abilities.glider, updraft_at(world, body.position));
    } else if (abilities.hull) {
        boat(body, input, *abilities.hull, abilities.walk_speed, world);
    } else if (body.swimming) {
        swim(body, input, abilities, world);
    } else {
        walk(body, input, abilities);
    }
}

// Only the ends of the world stop it.
void pass_through(Body& body, const Input& input) {
    constexpr double edge = limits::world_radius_blocks - 1;
    body = {.position = body.position, .velocity = body.velocity, .flying = true};
    fly(body, input);
    for (const int axis : {x_axis, y_axis, z_axis}) {
        body.position[axis] += distance_in_a_step(body.velocity[axis]);
    }
    body.position = glm::clamp(body.position, glm::dvec3(-edge, limits::world_bottom, -edge),
                               glm::dvec3(edge, limits::world_top - 1, edge));
}

void take_step(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world) {
    if (abilities.passes_blocks) {
        pass_through(body, input);
        return;
    }
    if (body.sitting) {
        step_seated(body, input, world);
        return;
    }
    body.flying = input.fly && abilities.may_fly;
    if (!is_loaded(world, reach_of(body))) {
        return;
    }

    body.swimming = !body.flying && liquid_at(waterline_of(body), world) != nullptr;
    body.sneaking = input.sneak && !body.flying && !body.swimming;
    const bool is_upright = !body.flying && !body.swimming;
    const bool on_ladder = abilities.may_climb && is_upright && !body.gliding && is_on_ladder(body, world);
    work_wing(body, input, abilities.glider && is_upright && !on_ladder && !body.on_ground, world);

    set_velocity(body, input, abilities, world);
    if (on_ladder) {
        body.velocity.y = input.jump ? climb_speed : std::max(body.velocity.y, input.sneak ? 0 : -climb_speed);
    }

    move_vertically(body, abilities, world);
    const bool blocked_x = move_across(body, x_axis, abilities, world);
    const bool blocked_z = move_across(body, z_axis, abilities, world);

    // Pushing against a ladder climbs it.
    if (on_ladder && !input.sneak && (blocked_x || blocked_z) && (input.forward != 0 || input.right != 0)) {
        body.velocity.y = climb_speed + body_gravity * step_seconds;
    }

    // A swimmer at the surface who pushes against the bank climbs out.
    if (body.swimming && input.jump && (blocked_x || blocked_z) &&
        liquid_at(waterline_of(body) + glm::dvec3(0, 1, 0), world) == nullptr) {
        body.velocity.y = abilities.jump_speed;
    }
}

} // namespace

// Each step takes gravity's share from the speed before it moves.
double Abilities::jump_height() const {
    return fall_blocks(jump_speed) - jump_speed * step_seconds / 2;
}

glm::dvec3 on_body_grid(const glm::dvec3& position) {
    return glm::round(position / position_unit) * position_unit;
}

double fall_blocks(double speed) {
    return speed * speed / (2 * body_gravity);
}

void step_body(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world) {
    take_step(body, input, abilities, RememberedBlocks(world));
}

} // namespace farvox
