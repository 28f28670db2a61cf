// The one movement function, for every body, run by the server and by the client's prediction.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"
#include "common/sim/movement/vehicles.hpp"

namespace farvox {

constexpr double body_gravity = 30; // in blocks a second squared

// How a body moves. The defaults are a player's, and speeds are in blocks a second.
struct Abilities {
    bool may_fly = true;
    bool may_climb = true; // ladders
    bool floats = false;   // left alone in a liquid, it rises to the surface rather than sinking

    double walk_speed = 4.5;
    double sprint_speed = 7;
    double swim_speed = 3;
    double jump_speed = 9;
    double step_height = 9.0 / 16; // what it walks onto: a slab or a stair, where a whole block takes a jump

    // The share of the way from the present to the wanted velocity that is covered in one step.
    double ground_grip = 0.25;
    double air_grip = 0.06;

    double bounce = 0; // the share of its speed with which it comes back from what it hits

    std::optional<Glider> glider{}; // that it may open in the air
    std::optional<Hull> hull{};     // it is a boat, which is rowed in place of walking and swimming

    bool passes_blocks = false; // a spectator, who always flies

    // How far a jump on level ground lifts its feet.
    double jump_height() const;

    bool operator==(const Abilities&) const = default;
};

// A longer fall costs a point of health for each further block, unless it ends in a liquid.
constexpr double safe_fall_blocks = 4;

// How far a body has fallen from rest to reach this speed.
double fall_blocks(double speed);

// The nearest place where a body can be. A step keeps a body on this grid, which is what makes contact exact.
glm::dvec3 on_body_grid(const glm::dvec3& position);

// Advances `body` by one step. The result is the same to the bit on every machine and at every place in the world.
void step_body(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world);

} // namespace farvox
