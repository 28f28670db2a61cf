#include "common/sim/riding.hpp"

#include "common/sim/collision.hpp"

#include <algorithm>

namespace farvox {
namespace {

// A mount is this many times slower sideways and backwards.
constexpr int sidestep_divisor = 3;

constexpr double longest_dismount_drop = 1.5;

} // namespace

Mount Mount::of(const BodyShape& shape, const Abilities& abilities, double seat_height) {
    const double rise = std::max(seat_height - seated_hip_blocks - Body::seated_eye_drop, 0.0);
    Mount mount{{.half_width = std::max(shape.half_width, player_shape.half_width),
                 .height = std::max(shape.height, rise + player_shape.height),
                 .eye_height = rise + player_shape.eye_height,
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
    Input reins = input;
    reins.right = static_cast<int8_t>(input.right / sidestep_divisor);
    reins.forward = static_cast<int8_t>(input.forward < 0 ? input.forward / sidestep_divisor : input.forward);
    step_body(body, reins, mount.abilities, world);
}

void get_off(Body& body, uint16_t yaw, const BlockSource& world) {
    const double clear = body.shape.half_width + player_shape.half_width;
    body.riding = false;
    body.shape = player_shape;

    const int axis = std::abs(cosine(yaw)) >= std::abs(sine(yaw)) ? 0 : 2;
    for (const double distance : {-clear, clear}) {
        Body aside = body;
        aside.position[axis] += distance;
        if (sweep(world, Bounds::of_body(body), axis, distance) == distance &&
            sweep(world, Bounds::of_body(aside), 1, -longest_dismount_drop) != -longest_dismount_drop) {
            body = aside;
            return;
        }
    }
}

} // namespace farvox
