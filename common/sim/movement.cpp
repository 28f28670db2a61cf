#include "common/sim/movement.hpp"

#include "common/sim/collision.hpp"

#include <algorithm>

// Only + - * /, sqrt and rounding appear here, since IEEE 754 fixes their results. Speeds are in blocks a second.

namespace farvox {
namespace {

constexpr double step_seconds = 1.0 / steps_per_second;

constexpr double walk_speed = 4.5;
constexpr double sprint_speed = 7;
constexpr double sneak_speed = 1.5;
constexpr double swim_speed = 3;
constexpr double sink_speed = 1;
constexpr double climb_speed = 3;
constexpr double max_fly_speed = 255;
constexpr double max_fall_speed = 70;
constexpr double jump_speed = 9;
constexpr double gravity = 30;

// The share of the way from the present to the wanted velocity that is covered in one step.
constexpr double ground_grip = 0.25;
constexpr double air_grip = 0.06;
constexpr double swim_grip = 0.1;
constexpr double fly_grip = 0.15;

// Slower than this, a body stops.
constexpr double rest_speed = 1.0 / 256;

// A slab or a stair is walked onto; a whole block takes a jump.
constexpr double step_height = 9.0 / 16;

// A liquid carries a body once it is this deep.
constexpr double swim_depth = 6.0 / 16;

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

void swim(Body& body, const Input& input) {
    steer(body, input, input.sprint ? walk_speed : swim_speed, swim_grip);
    const double rise = rise_of(input);
    approach(body.velocity.y, rise == 0 ? -sink_speed : rise * swim_speed, swim_grip);
}

void walk(Body& body, const Input& input) {
    const double upright_speed = input.sprint ? sprint_speed : walk_speed;
    steer(body, input, input.sneak ? sneak_speed : upright_speed, body.on_ground ? ground_grip : air_grip);
    if (input.jump && body.on_ground) {
        body.velocity.y = jump_speed;
    }
    body.velocity.y = std::max(body.velocity.y - gravity * step_seconds, -max_fall_speed);
}

// Moves as far as it can, and tells whether that was all the way.
bool slide(glm::dvec3& feet, int axis, double distance, const BlockSource& world) {
    const double allowed = sweep(world, Bounds::of_body(feet), axis, distance);
    feet[axis] += allowed;
    return allowed == distance;
}

// Up, along and down again. Tells whether that got past what was in the way.
bool step_over(glm::dvec3& feet, int axis, double distance, const BlockSource& world) {
    const double start_y = feet.y;
    slide(feet, y_axis, step_height, world);
    const bool passed = slide(feet, axis, distance, world);
    slide(feet, y_axis, start_y - feet.y, world);
    return passed;
}

bool has_support(glm::dvec3 feet, const BlockSource& world) {
    return !slide(feet, y_axis, -step_height - position_unit, world);
}

// Tells whether something was in the way.
bool move_across(Body& body, int axis, const BlockSource& world) {
    const double distance = distance_in_a_step(body.velocity[axis]);
    glm::dvec3 feet = body.position;
    bool blocked = !slide(feet, axis, distance, world);

    if (glm::dvec3 higher = body.position; blocked && body.on_ground && step_over(higher, axis, distance, world)) {
        feet = higher;
        blocked = false;
    }
    if (body.sneaking && body.on_ground && !has_support(feet, world)) {
        feet = body.position;
        blocked = true;
    }

    body.position = feet;
    if (blocked) {
        body.velocity[axis] = 0;
    }
    return blocked;
}

void move_vertically(Body& body, const BlockSource& world) {
    const bool blocked = !slide(body.position, y_axis, distance_in_a_step(body.velocity.y), world);
    body.on_ground = blocked && body.velocity.y < 0;
    if (blocked) {
        body.velocity.y = 0;
    }
}

bool is_loaded_around(const Body& body, const BlockSource& world) {
    bool loaded = true;
    Bounds::of_body(body.position).for_each_cell([&](BlockPos cell) {
        loaded = loaded && (!in_world(cell) || world.block(cell).has_value());
    });
    return loaded;
}

bool is_on_ladder(const Body& body, const BlockSource& world) {
    const std::optional<StateId> id = world.block(block_at(body.position));
    return id && world.registry()[*id].climbable;
}

bool is_in_liquid(const Body& body, const BlockSource& world) {
    const std::optional<StateId> id = world.block(block_at(body.position + glm::dvec3(0, swim_depth, 0)));
    return id && world.registry()[*id].shape == Shape::liquid;
}

void take_step(Body& body, const Input& input, Abilities abilities, const BlockSource& world) {
    body.flying = input.fly && abilities.may_fly;
    if (!is_loaded_around(body, world)) {
        return;
    }

    body.swimming = !body.flying && is_in_liquid(body, world);
    body.sneaking = input.sneak && !body.flying && !body.swimming;
    if (body.flying) {
        fly(body, input);
    } else if (body.swimming) {
        swim(body, input);
    } else {
        walk(body, input);
    }

    const bool on_ladder = !body.flying && !body.swimming && is_on_ladder(body, world);
    if (on_ladder) {
        body.velocity.y = input.jump ? climb_speed : std::max(body.velocity.y, input.sneak ? 0 : -climb_speed);
    }

    move_vertically(body, world);
    const bool blocked_x = move_across(body, x_axis, world);
    const bool blocked_z = move_across(body, z_axis, world);

    // Pushing against a ladder climbs it.
    if (on_ladder && !input.sneak && (blocked_x || blocked_z) && (input.forward != 0 || input.right != 0)) {
        body.velocity.y = climb_speed + gravity * step_seconds;
    }

    // A swimmer at the surface who pushes against the bank climbs out.
    const Body risen{.position = body.position + glm::dvec3(0, 1, 0)};
    if (body.swimming && input.jump && (blocked_x || blocked_z) && !is_in_liquid(risen, world)) {
        body.velocity.y = jump_speed;
    }
}

} // namespace

double fall_blocks(double speed) {
    return speed * speed / (2 * gravity);
}

void step_body(Body& body, const Input& input, Abilities abilities, const BlockSource& world) {
    take_step(body, input, abilities, RememberedBlocks(world));
}

} // namespace farvox
