// Riding: a rider and their mount are one body, which the rider's inputs move.
#pragma once

#include "common/sim/movement/movement.hpp"

namespace farvox {

// The hips of someone who sits are this far above their feet.
constexpr double seated_hip_blocks = 0.5;

struct Mount {
    BodyShape shape; // of both together
    Abilities abilities;
    bool is_passenger = false; // another steers, and the server carries this body along

    // `seat_height` is that of the saddle above the feet.
    static Mount of(const BodyShape& shape, const Abilities& abilities, double seat_height);

    bool operator==(const Mount&) const = default;
};

// One step of a player. While they ride, `mount` moves them, and sneaking gets them off.
void step_player(Body& body, const Input& input, const Abilities& on_foot, const Mount& mount,
                 const BlockSource& world);

// To the side of a mount that faces `yaw`, as far as there is room and ground. From the water, onto a bank if one is
// near.
void get_off(Body& body, uint16_t yaw, const BlockSource& world);

} // namespace farvox
