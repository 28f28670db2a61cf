#include "common/navigation/isolation.hpp"

#include "common/navigation/ground.hpp"
#include "common/navigation/vaults.hpp"

#include <unordered_set>
#include <vector>

namespace farvox::navigation {
namespace {

constexpr int32_t ring_radius = 48;
constexpr int32_t ring_width = 6; // which no jump clears
constexpr int32_t ring_height = 96;
constexpr size_t places_between_pauses = 256;

template <typename Visit>
void for_each_column_around(const Goal& goal, const Visit& visit) {
    for (int32_t z = goal.cell.z - ring_radius; z <= goal.cell.z + ring_radius; ++z) {
        for (int32_t x = goal.cell.x - ring_radius; x <= goal.cell.x + ring_radius; ++x) {
            if (const double distance = goal.distance_from(feet_in({x, 0, z})); distance <= ring_radius) {
                visit(x, z, distance);
            }
        }
    }
}

std::vector<Waypoint> places_in_ring(const BlockSource& world, const Agent& agent, const Goal& goal) {
    std::vector<Waypoint> places;
    for_each_column_around(goal, [&](int32_t x, int32_t z, double distance) {
        if (distance < ring_radius - ring_width) {
            return;
        }
        for (BlockPos cell{x, goal.cell.y - ring_height, z}; cell.y <= goal.cell.y + ring_height; ++cell.y) {
            const BlockState& state = world.state_at(cell);
            const glm::dvec3 above = agent.centred(feet_in(cell)) + up;
            if ((state.solid || state.is_wet() || state.climbable) && is_clear(world, agent.bounds_at(above))) {
                if (const std::optional<Waypoint> place = land(world, agent, above)) {
                    places.push_back(*place);
                }
            }
        }
    });
    return places;
}

} // namespace

bool are_environs_loaded(const BlockSource& world, const Goal& goal) {
    bool loaded = true;
    for_each_column_around(
        goal, [&](int32_t x, int32_t z, double /*distance*/) { loaded = loaded && is_column_loaded(world, x, z); });
    return loaded;
}

bool is_cut_off(const BlockSource& world, const Agent& agent, const Waypoint& start, const Goal& goal,
                const std::function<void()>& pause) {
    std::vector<Waypoint> open = places_in_ring(world, agent, goal);
    open.push_back(start);
    std::vector<Waypoint> brinks; // whose vaults are tried last, when few places are left to vault to
    std::unordered_set<BlockPos, KeyHash> reached;
    const auto is_new = [&](const Waypoint& at) {
        return goal.distance_from(at.feet) <= ring_radius && !reached.contains(block_at(at.feet));
    };

    std::vector<Move> moves;
    for (size_t tried = 0; !open.empty() || !brinks.empty(); ++tried) {
        if (tried % places_between_pauses == 0) {
            pause();
        }
        const bool vaults = open.empty();
        std::vector<Waypoint>& from = vaults ? brinks : open;
        const Waypoint at = from.back();
        from.pop_back();
        if (vaults) {
            find_vaults(world, agent, at, is_new, moves);
        } else if (goal.is_met_at(world, agent, at)) {
            return false;
        } else {
            find_moves(world, agent, at, moves);
        }
        if (!vaults && agent.runs && agent.leaps && is_brink(world, at)) {
            brinks.push_back(at);
        }
        for (const Move& move : moves) {
            if (is_new(move.to)) {
                reached.insert(block_at(move.to.feet));
                open.push_back(move.to);
            }
        }
    }
    return true;
}

} // namespace farvox::navigation
