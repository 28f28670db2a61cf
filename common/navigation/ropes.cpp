#include "common/navigation/ropes.hpp"

#include "common/navigation/keys.hpp"
#include "common/navigation/path_follower.hpp"

namespace farvox::navigation {
namespace {

// In blocks, within what assets/travel/ropes.lua allows.
constexpr int32_t shortest_rope = 2;
constexpr int32_t highest_throw = 40;
constexpr int32_t longest_rope = 63;

constexpr double throw_cost = 16;
constexpr double rope_cost = 2; // for each block

bool is_whole(const BlockSource& world, BlockPos pos) {
    const BlockState& state = world.state_at(pos);
    return state.solid && state.shape == Shape::cube;
}

// A rope takes the place of a low plant.
bool takes_rope(const BlockSource& world, BlockPos pos) {
    const BlockState& state = world.state_at(pos);
    return world.block(pos.beside(Face::up)) == air &&
           (world.block(pos) == air || (state.replaceable && !state.solid && !state.is_wet()));
}

std::optional<BlockPos> top_of_cliff(const BlockSource& world, BlockPos foot, Face side) {
    BlockPos line = foot.beside(Face::up);
    while (line.y - foot.y < highest_throw && is_whole(world, line.beside(side)) && takes_rope(world, line)) {
        ++line.y;
    }
    const bool holds =
        line.y - foot.y >= shortest_rope && takes_rope(world, line) && takes_rope(world, line.beside(side));
    return holds ? std::optional(line.beside(side)) : std::nullopt;
}

std::optional<BlockPos> foot_of_cliff(const BlockSource& world, const Agent& agent, BlockPos top, Face side) {
    BlockPos line = top.beside(side);
    if (!takes_rope(world, line)) {
        return std::nullopt;
    }
    while (top.y - line.y < longest_rope && takes_rope(world, line.beside(Face::down))) {
        --line.y;
    }
    const bool is_needed = top.y - line.y >= shortest_rope && top.y - line.y > agent.longest_drop;
    return is_needed && is_whole(world, line.beside(Face::down)) ? std::optional(line) : std::nullopt;
}

} // namespace

void find_rope_moves(const BlockSource& world, const Agent& agent, const Waypoint& from, std::vector<Move>& moves) {
    moves.clear();
    const BlockPos cell = block_at(from.feet);
    if (from.support != Support::ground || !is_whole(world, cell.beside(Face::down)) || !takes_rope(world, cell)) {
        return;
    }
    for (const Face side : sides) {
        for (const std::optional<BlockPos> end :
             {top_of_cliff(world, cell, side), foot_of_cliff(world, agent, cell, side)}) {
            if (end && is_harmless(world, agent.bounds_between(feet_in(*end) - up * sole, feet_in(*end)))) {
                moves.push_back(
                    {{feet_in(*end), Support::ground, Gait::rope}, throw_cost + std::abs(end->y - cell.y) * rope_cost});
            }
        }
    }
}

Gaze gaze_for_rope(const Waypoint& from, const Waypoint& to) {
    return gaze_along(flat(to.feet - from.feet) - up * (to.feet.y < from.feet.y ? 1.0 : 0.0));
}

} // namespace farvox::navigation
