#include "common/navigation/footing.hpp"

#include <algorithm>

namespace farvox::navigation {
namespace {

bool is_liquid(const BlockSource& world, const glm::dvec3& point) {
    return world.state_at(block_at(point)).is_wet();
}

} // namespace

bool collides(const BlockState& state, BlockPos pos, const Bounds& bounds) {
    const auto overlaps = [&](const Box& box) { return Bounds::of_box(pos, box).overlaps(bounds); };
    return std::ranges::any_of(state.collision_boxes(), overlaps);
}

bool is_harmless(const BlockSource& world, const Bounds& bounds) {
    bool harmless = true;
    bounds.for_each_cell([&](BlockPos pos) { harmless = harmless && world.state_at(pos).harm == 0; });
    return harmless;
}

bool is_clear(const BlockSource& world, const Bounds& bounds) {
    bool clear = true;
    bounds.for_each_cell_that_may_collide([&](BlockPos pos) {
        const std::optional<StateId> id = clear ? world.block(pos) : std::nullopt;
        const BlockState& state = world.registry()[id.value_or(air)];
        const bool is_below = pos.y + 1 <= bounds.min.y;
        clear = clear && (is_below || (id && state.harm == 0)) && !collides(state, pos, bounds);
    });
    return clear;
}

bool is_on_ladder(const BlockSource& world, const Agent& agent, const glm::dvec3& feet) {
    return world.state_at(block_at(feet)).climbable && agent.climbs();
}

bool is_on_fence(const BlockSource& world, const glm::dvec3& feet) {
    return !world.state_at(block_at(feet)).solid &&
           std::ranges::any_of(world.state_at(block_at(feet - up)).collision_boxes(),
                               [](const Box& box) { return box.max[1] > box_units; });
}

bool is_submerged(const BlockSource& world, const Agent& agent, const glm::dvec3& feet) {
    return is_liquid(world, feet + up * (agent.shape.swim_depth + 1));
}

bool is_surely_afloat(const BlockSource& world, const Agent& agent, const glm::dvec3& feet) {
    const glm::dvec3 waterline = feet + up * agent.shape.swim_depth;
    const glm::dvec3 sway{0.25, 0, 0.25};
    bool afloat = true;
    Bounds{waterline - sway, waterline + sway + up * sole}.for_each_cell(
        [&](BlockPos pos) { afloat = afloat && (pos.y > waterline.y || world.state_at(pos).is_wet()); });
    return afloat;
}

bool slide(const BlockSource& world, const Agent& agent, glm::dvec3& feet, int axis, double distance) {
    const double allowed = sweep(world, agent.bounds_at(feet), axis, distance);
    feet[axis] += allowed;
    return allowed == distance;
}

std::optional<Waypoint> land(const BlockSource& world, const Agent& agent, glm::dvec3 feet) {
    for (const double top = feet.y; top - feet.y <= std::max(agent.longest_plunge, agent.longest_drop);) {
        if (!is_harmless(world, agent.bounds_between(feet - up * sole, feet))) {
            return std::nullopt;
        }
        if (is_liquid(world, feet + up * agent.shape.swim_depth)) {
            glm::dvec3 bed = feet;
            const bool is_held = is_surely_afloat(world, agent, feet) || !slide(world, agent, bed, y_axis, -sole);
            return is_held ? std::optional(Waypoint{feet, Support::water}) : std::nullopt;
        }

        glm::dvec3 lower = feet;
        slide(world, agent, lower, y_axis, std::ceil(feet.y) - 1 - feet.y);
        const bool stands = lower.y == feet.y;
        if (stands || is_on_ladder(world, agent, feet)) {
            const bool safe = top - feet.y <= agent.longest_drop && world.block(block_at(feet - up * sole));
            return safe ? std::optional(Waypoint{feet, stands ? Support::ground : Support::ladder}) : std::nullopt;
        }
        feet = lower;
    }
    return std::nullopt;
}

} // namespace farvox::navigation
