#include "common/navigation/ground.hpp"

#include <glm/geometric.hpp>

namespace farvox::navigation {
namespace {

constexpr int32_t highest_cave = 64;
constexpr int thickest_roof = 2;
constexpr int32_t widest_obstacle = 3; // its radius

// Leaves, a cactus, or a log, which differs from planks in having an axis.
bool is_tree(const BlockState& state) {
    return state.solid &&
           (state.material == Material::plant || (state.material == Material::wood && !state.property("axis").empty()));
}

// How much a block counts toward burying what is below it.
int cover_of(const BlockState& state) {
    if (!state.solid || state.material == Material::plant || state.material == Material::wood ||
        state.material == Material::glass || state.material == Material::cloth || !state.has_bulk()) {
        return 0;
    }
    return state.material == Material::stone || state.material == Material::metal ? 1 : thickest_roof + 1;
}

} // namespace

bool is_column_loaded(const BlockSource& world, int32_t x, int32_t z) {
    return world.block({x, limits::world_top, z}).has_value();
}

bool is_underground(const BlockSource& world, const glm::dvec3& feet) {
    const BlockPos cell = block_at(feet);
    int cover = 0;
    for (int32_t above = 1; above <= highest_cave && cover <= thickest_roof; ++above) {
        cover += cover_of(world.state_at({cell.x, cell.y + above, cell.z}));
    }
    return cover > thickest_roof;
}

bool is_on_tree(const BlockSource& world, const Waypoint& at) {
    return at.support == Support::ground && is_tree(world.state_at(block_at(at.feet - up * sole)));
}

bool is_at_ground_level(const BlockSource& world, const Agent& agent, const Waypoint& at) {
    const bool is_under_water = at.support == Support::water && is_submerged(world, agent, at.feet);
    return !is_on_tree(world, at) && !is_under_water && at.support != Support::ladder &&
           !is_underground(world, at.feet);
}

std::optional<Waypoint> find_ground(const BlockSource& world, const Agent& agent, int32_t x, int32_t z) {
    int cover = 0;
    for (BlockPos cell{x, limits::world_top, z}; cover <= thickest_roof; --cell.y) {
        const std::optional<StateId> id = world.block(cell);
        if (!id) {
            break;
        }
        const BlockState& state = world.registry()[*id];
        if (!state.solid && !state.is_wet()) {
            continue;
        }
        const glm::dvec3 above = agent.centred(feet_in(cell)) + up;
        if (is_clear(world, agent.bounds_at(above))) {
            if (const std::optional<Waypoint> at = land(world, agent, above);
                at && is_at_ground_level(world, agent, *at)) {
                return at;
            }
        }
        cover += cover_of(state);
    }
    return std::nullopt;
}

std::optional<Waypoint> find_ground_near(const BlockSource& world, const Agent& agent, int32_t x, int32_t z) {
    std::optional<Waypoint> found = find_ground(world, agent, x, z);
    double nearest = found ? -1 : widest_obstacle;
    const glm::dvec3 corner{widest_obstacle, 0, widest_obstacle};
    Bounds{-corner, corner + 1.0}.for_each_cell([&](BlockPos offset) {
        const double distance = glm::length(corner_of(offset));
        if (const auto ground =
                distance <= nearest ? find_ground(world, agent, x + offset.x, z + offset.z) : std::nullopt) {
            nearest = distance;
            found = ground;
        }
    });
    return found;
}

} // namespace farvox::navigation
