#include "server/nature/rules.hpp"

#include "server/nature/flow.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Grass reaches the eight columns around it, and one block up or down.
constexpr auto creeping_steps = [] {
    std::array<BlockPos, 24> steps;
    size_t count = 0;
    for (int index = 0; index < 27; ++index) {
        if (const BlockPos step{index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1}; step.x != 0 || step.z != 0) {
            steps[count++] = step;
        }
    }
    return steps;
}();

BlockPos moved(BlockPos pos, BlockPos step) {
    return {pos.x + step.x, pos.y + step.y, pos.z + step.z};
}

bool is_supported(Surroundings& world, BlockPos pos, Support support) {
    const auto holds = [&](Face face) { return world[pos.beside(face)].solid; };
    return support == Support::none || holds(Face::down) ||
           (support == Support::hold && std::ranges::any_of(side_faces, holds));
}

bool is_overgrown(Surroundings& world, BlockPos pos, StateId cover) {
    const auto creeps_from = [&](BlockPos step) { return world[moved(pos, step)].state == cover; };
    return world[pos.beside(Face::up)].yields && world.is_sunlit(pos) &&
           std::ranges::any_of(creeping_steps, creeps_from);
}

// A liquid decides for the cells below and beside it.
void stir_around_liquid(BlockPos pos, Stirred& stirred) {
    stirred.add(pos.beside(Face::down));
    for (const Face face : side_faces) {
        stirred.add(pos.beside(face));
    }
}

std::optional<Change> first_rule_that_applies(Surroundings& world, BlockPos pos, bool shaken) {
    const Traits& cell = world[pos];
    const Laws& laws = world.laws();
    if (shaken && !is_supported(world, pos, cell.support)) {
        return Change{Rule::drop, air, {1, 1}};
    }
    if (const std::optional<Flow> flow = next_flow(world, pos)) {
        return Change{Rule::flow, flow->state, {flow->liquid->ticks, flow->liquid->ticks}};
    }
    if (cell.falls) {
        const Traits& below = world[pos.beside(Face::down)];
        if ((below.yields || below.liquid != nullptr) && world.may_reach(pos, pos.beside(Face::down))) {
            return Change{Rule::fall, air, {laws.fall_ticks, laws.fall_ticks}};
        }
    }
    if (cell.overgrown_by != air && is_overgrown(world, pos, cell.overgrown_by)) {
        return Change{Rule::spread, cell.overgrown_by, laws.spread_ticks};
    }
    if (!cell.trees.empty() && world[pos.beside(Face::down)].is_soil && world.is_sunlit(pos)) {
        return Change{Rule::grow, air, laws.growth_ticks};
    }
    return std::nullopt;
}

} // namespace

std::optional<Change> next_change(Surroundings& world, BlockPos pos, bool shaken) {
    return world.as_seen_from(pos, [&] { return first_rule_that_applies(world, pos, shaken); });
}

void find_stirred(Surroundings& world, BlockPos pos, Stirred& stirred) {
    const Traits& cell = world[pos];
    if (cell.is_lively()) {
        stirred.add(pos);
    }
    if (cell.liquid != nullptr) {
        stir_around_liquid(pos, stirred);
    }

    for (const Face face : all_faces) {
        const Traits& neighbour = world[pos.beside(face)];
        if (neighbour.is_lively()) {
            stirred.add(pos.beside(face));
        }
        if (neighbour.liquid != nullptr) {
            stir_around_liquid(pos.beside(face), stirred);
        }
    }

    // The cell above may have become a brink for a flow beside it, or ceased to be one.
    const BlockPos above = pos.beside(Face::up);
    for (const Face face : side_faces) {
        if (world[above.beside(face)].liquid != nullptr) {
            stir_around_liquid(above.beside(face), stirred);
        }
    }

    if (cell.spreads && world[above].yields) {
        for (const BlockPos step : creeping_steps) {
            if (world[moved(pos, step)].overgrown_by == cell.state) {
                stirred.add(moved(pos, step));
            }
        }
    }
}

} // namespace farvox::server
