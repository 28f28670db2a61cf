#include "common/navigation/vaults.hpp"

#include "common/navigation/keys.hpp"
#include "common/navigation/run.hpp"

namespace farvox::navigation {
namespace {

constexpr int furthest_vault = 5; // between the middles of the cells
constexpr double deepest_vault = 3;
constexpr double vault_cost = 6;

// The body will not start exactly at rest in the middle of its cell, so a vault must work with less speed too.
// Neither rehearsal stands for the other: at full speed it may meet a wall that it would have landed before.
constexpr double share_of_speed = 0.96;

bool is_gap(const BlockSource& world, BlockPos cell) {
    for (int32_t y = cell.y - 1; y <= cell.y + 1; ++y) {
        if (world.state_at({cell.x, y, cell.z}).solid) {
            return false;
        }
    }
    return true;
}

std::optional<Waypoint> landing_at(const BlockSource& world, const Agent& agent, const glm::dvec3& level) {
    for (const double rise : {agent.jump_height(), 1.0, 0.0}) {
        if (is_clear(world, agent.bounds_at(level + up * rise))) {
            const std::optional<Waypoint> to = land(world, agent, level + up * rise);
            return to && (to->feet.y >= level.y - deepest_vault || to->support == Support::water) ? to : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace

bool is_brink(const BlockSource& world, const Waypoint& at) {
    return at.support == Support::ground &&
           std::ranges::any_of(sides, [&](Face side) { return is_gap(world, block_at(at.feet).beside(side)); });
}

void find_vaults(const BlockSource& world, const Agent& agent, const Waypoint& from,
                 const std::function<bool(const Waypoint&)>& is_wanted, std::vector<Move>& moves) {
    moves.clear();
    Agent slower = agent;
    slower.abilities.walk_speed *= share_of_speed;
    slower.abilities.sprint_speed *= share_of_speed;
    const Body body{.position = from.feet, .on_ground = true, .shape = agent.shape};

    const glm::dvec3 corner{furthest_vault, 0, furthest_vault};
    Bounds{-corner, corner + 1.0}.for_each_cell([&](BlockPos offset) {
        const double distance = glm::length(corner_of(offset));
        if (distance <= 1 || distance > furthest_vault + 0.2) {
            return;
        }
        std::optional<Waypoint> to = landing_at(world, agent, from.feet + corner_of(offset));
        if (!to || is_on_fence(world, to->feet) || !is_wanted(*to)) {
            return;
        }
        to->gait = Gait::vault;
        if (Run::rehearse(world, slower, body, *to) && Run::rehearse(world, agent, body, *to)) {
            moves.push_back({*to, distance + vault_cost});
        }
    });
}

} // namespace farvox::navigation
