// Moves a creature's body for one tick as it wants, and keeps it from what it would regret.
#pragma once

#include "common/entity/entity_kind.hpp"
#include "server/entities/steering/hazards.hpp"

namespace farvox::server {

class World;

constexpr int steps_per_tick = steps_per_second / ticks_per_second;

// What a creature wants of its body in one tick.
struct Stride {
    glm::dvec3 velocity{0}; // up and down count only in flight, and for what lives in water
    Daring daring;
    bool jumps = false;
};

// Whatever a creature is told, three things hold. Its own steps never take its middle over a cliff or into harm. What
// lives in water stays in it. And a walker that is thrown or leaps clears nothing that it could not jump onto, so that
// fences hold.
class Locomotion {
public:
    // Most ticks of most creatures are spent on level ground, or in open air or water, where a step is only an
    // addition. This takes such a tick, and looks at blocks only when the body reaches new cells. It tells whether it
    // did; if not, it has changed nothing.
    bool coast(Body& body, const Stride& stride, const EntityKind& kind, const World& world);

    // Whether the body is within cells that coast() has found open, and so harmless.
    bool is_in_the_open(const Body& body, const World& world) const;

    // Any other tick. Tells whether the way was open.
    bool advance(Body& body, const Stride& stride, const EntityKind& kind, const BlockSource& world);

    // One step with keys that someone else has found to be safe.
    void step(Body& body, const Input& input, const Abilities& abilities, const BlockSource& world);

    // Toward a point, from the ground.
    void leap(Body& body, const glm::dvec3& to);
    bool is_leaping() const { return is_leaping_; }

    // It has been given a velocity, and has no say until it is back on its feet.
    void lose_footing();
    bool is_thrown() const { return stumbling_ticks_ > 0; }

    // It has been put somewhere else.
    void forget_place() { stood_at_.reset(); }

    // A kind that flies goes on foot while it is perched.
    void set_perched(bool is_perched) { is_perched_ = is_perched; }
    bool is_flying(const EntityKind& kind) const { return kind.abilities.may_fly && !is_perched_; }

    // The longest fall since the last call, in blocks.
    double take_fall() { return std::exchange(fallen_, 0); }

private:
    enum class Medium : uint8_t { ground, sky, water };

    // Cells that were found open.
    struct Clearing {
        BlockPos low;
        BlockPos high;
        Medium medium = Medium::ground;
        uint64_t revision = UINT64_MAX; // of the world
    };

    bool is_known_open(const Bounds& bounds, const World& world) const;
    bool is_open(const Bounds& bounds, Medium medium, const World& world);
    bool drift(Body& body, const glm::dvec3& wanted, Medium medium, const BlockSource& world);
    bool walk(Body& body, const Stride& stride, const EntityKind& kind, const BlockSource& world);
    void take_steps(Body& body, const Stride& stride, Abilities abilities, const BlockSource& world);
    double note_footing(const Body& body, const Abilities& abilities, const BlockSource& world);

    Clearing clearing_;
    std::optional<double> stood_at_; // the height of its feet, when something last carried it
    double fallen_ = 0;
    uint8_t stumbling_ticks_ = 0;
    bool is_leaping_ = false;
    bool is_perched_ = false;
    bool hops_ = false; // it has met a step, and jumps in the next tick
};

// Its swimming is as much faster or slower.
Abilities at_speed(Abilities abilities, double speed);

bool is_in_water(const BlockSource& world, const glm::dvec3& point);

} // namespace farvox::server
