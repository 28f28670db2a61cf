#include "common/sim/movement/riding.hpp"

#include "common/sim/collision.hpp"

#include <algorithm>

namespace farvox {
namespace {

// A mount is this many times slower sideways and backwards.
constexpr int sidestep_divisor = 3;

constexpr double longest_dismount_drop = 1.5;

constexpr double highest_bank = 1.5;
constexpr int furthest_bank_blocks = 2; // beyond the mount's side

// Up, across and down again, if that ends on dry ground.
std::optional<glm::dvec3> bank_at(const Body& body, int axis, double distance, const BlockSource& world) {
    Body moved = body;
    moved.position.y += sweep(world, Bounds::of_body(moved), 1, highest_bank);
    if (sweep(world, Bounds::of_body(moved), axis, distance) != distance) {
        return std::nullopt;
    }
    moved.position[axis] += distance;
    const double deepest = -highest_bank - longest_dismount_drop;
    const double drop = sweep(world, Bounds::of_body(moved), 1, deepest);
    moved.position.y += drop;
    const BlockState& at_feet = world.state_at(block_at(moved.position));
    return drop != deepest && !at_feet.is_wet() && at_feet.harm == 0 ? std::optional(moved.position) : std::nullopt;
}

bool step_ashore(Body& body, double clear, const BlockSource& world) {
    for (int beyond = 0; beyond <= furthest_bank_blocks; ++beyond) {
        for (const int axis : {0, 2}) {
            for (const double distance : {-clear - beyond, clear + beyond}) {
                if (const std::optional<glm::dvec3> bank = bank_at(body, axis, distance, world)) {
                    body = {.position = *bank, .on_ground = true};
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace

Mount Mount::of(const BodyShape& shape, const Abilities& abilities, double seat_height) {
    const double seat_rise = seat_height - seated_hip_blocks - Body::seated_eye_drop;
    const double rise = std::max(seat_rise, 0.0);
    Mount mount{{.half_width = std::max(shape.half_width, player_shape.half_width),
                 .height = std::max(shape.height, rise + player_shape.height),
                 .eye_height = (abilities.hull ? std::max(seat_rise, -1.0) : rise) + player_shape.eye_height,
                 .swim_depth = shape.swim_depth},
                abilities};
    mount.abilities.may_fly = mount.abilities.may_climb = false;
    mount.abilities.bounce = 0;
    return mount;
}

void step_player(Body& body, const Input& input, const Abilities& on_foot, const Mount& mount,
                 const BlockSource& world) {
    if (body.riding && input.sneak) {
        get_off(body, input.gaze.yaw, world);
    }
    if (!body.riding) {
        step_body(body, input, on_foot, world);
        return;
    }
    if (mount.is_passenger) {
        return;
    }
    Input reins = input;
    if (mount.abilities.hull) {
        reins.jump = false;
    } else {
        reins.right = static_cast<int8_t>(input.right / sidestep_divisor);
        reins.forward = static_cast<int8_t>(input.forward < 0 ? input.forward / sidestep_divisor : input.forward);
    }
    step_body(body, reins, mount.abilities, world);
}

void get_off(Body& body, uint16_t yaw, const BlockSource& world) {
    const double clear = body.shape.half_width + player_shape.half_width;
    body.riding = false;
    body.heading = 0;
    body.shape = player_shape;
    if (body.swimming && step_ashore(body, clear, world)) {
        return;
    }

    const int axis = std::abs(cosine(yaw)) >= std::abs(sine(yaw)) ? 0 : 2;
    for (const double distance : {-clear, clear}) {
        Body aside = body;
        aside.position[axis] += distance;
        if (sweep(world, Bounds::of_body(body), axis, distance) == distance &&
            (body.swimming ||
             sweep(world, Bounds::of_body(aside), 1, -longest_dismount_drop) != -longest_dismount_drop)) {
            body = aside;
            return;
        }
    }
}

} // namespace farvox
