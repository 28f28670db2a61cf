#include "common/navigation/earthworks.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::navigation {
namespace {

// Both are dearer than the time that they take, since they leave a mark on the world.
constexpr double dig_cost = 3;
constexpr double fill_cost = 5;
constexpr double blocks_walked_in_a_second = 4;

bool is_off_limits(const Toolkit& toolkit, BlockPos pos) {
    return std::ranges::any_of(toolkit.off_limits, [&](const Toolkit::Area& area) {
        return glm::distance(corner_of(pos), corner_of(area.centre)) <= area.radius;
    });
}

bool holds_back_liquid(const BlockSource& world, BlockPos pos) {
    return std::ranges::any_of(all_faces, [&](Face side) {
        if (side == Face::down) {
            return false;
        }
        const std::optional<StateId> id = world.block(pos.beside(side));
        return !id || world.registry()[*id].is_wet();
    });
}

bool has_solid_neighbour(const BlockSource& world, BlockPos pos) {
    return std::ranges::any_of(all_faces, [&](Face side) { return world.state_at(pos.beside(side)).solid; });
}

} // namespace

std::optional<Work> Work::between(const BlockSource& world, const Agent& agent, const Toolkit& toolkit,
                                  const glm::dvec3& from, const glm::dvec3& to) {
    const bool is_upright = from.x == to.x && from.z == to.z;
    const auto room_over = [&](const glm::dvec3& feet) {
        return agent.bounds_between(feet, {feet.x, std::max(from.y, to.y), feet.z});
    };
    Work work;
    const bool has_headroom = is_upright || to.y <= from.y || work.clear(world, toolkit, room_over(from), true);
    const bool is_shaft = is_upright && to.y < from.y;
    if (has_headroom && work.clear(world, toolkit, room_over(to), false) &&
        work.lay_floor(world, toolkit, block_at(to).beside(Face::down), !is_shaft)) {
        return work;
    }
    return std::nullopt;
}

// From the top down.
bool Work::clear(const BlockSource& world, const Toolkit& toolkit, const Bounds& room, bool may_be_wet) {
    const BlockPos lowest = block_at(room.min);
    for (BlockPos pos{lowest.x, block_at(room.max - up * sole).y, lowest.z}; pos.y >= lowest.y; --pos.y) {
        const std::optional<StateId> id = world.block(pos);
        const BlockState& state = world.registry()[id.value_or(air)];
        if (!id || state.harm > 0 || (state.is_wet() && (state.solid || !may_be_wet)) ||
            (collides(state, pos, room) && !dig(world, toolkit, pos, *id))) {
            return false;
        }
    }
    return true;
}

bool Work::dig(const BlockSource& world, const Toolkit& toolkit, BlockPos pos, StateId state) {
    const std::optional<float> seconds = state < toolkit.dig_seconds.size() ? toolkit.dig_seconds[state] : std::nullopt;
    if (!seconds || dig_count_ == digs_.size() || is_off_limits(toolkit, pos) || holds_back_liquid(world, pos)) {
        return false;
    }
    const BlockPos above = pos.beside(Face::up);
    const BlockState& load = world.state_at(above);
    if (load.solid && load.material == Material::sand && std::ranges::count(digs(), above) == 0) {
        return false;
    }
    digs_[dig_count_++] = pos;
    cost_ += dig_cost + *seconds * blocks_walked_in_a_second;
    return true;
}

bool Work::lay_floor(const BlockSource& world, const Toolkit& toolkit, BlockPos pos, bool may_build) {
    const std::optional<StateId> id = world.block(pos);
    const BlockState& state = world.registry()[id.value_or(air)];
    if (state.solid && state.shape == Shape::cube) {
        return state.harm == 0;
    }
    if (!may_build || toolkit.blocks == 0 || !id || (*id != air && !state.replaceable) || is_off_limits(toolkit, pos) ||
        !has_solid_neighbour(world, pos)) {
        return false;
    }
    fill_ = pos;
    cost_ += fill_cost;
    return true;
}

void find_work_moves(const BlockSource& world, const Agent& agent, const Toolkit& toolkit, const Waypoint& from,
                     std::vector<WorkMove>& moves) {
    moves.clear();
    const bool stands = from.support == Support::ground;
    if (!stands && (from.support != Support::water || is_submerged(world, agent, from.feet))) {
        return;
    }
    const auto add = [&](BlockPos offset, double y) {
        const glm::dvec3 to{from.feet.x + offset.x, y, from.feet.z + offset.z};
        if (y - from.feet.y > (stands ? agent.jump_height() : agent.bank_height())) {
            return;
        }
        if (const std::optional<Work> work = Work::between(world, agent, toolkit, from.feet, to);
            work && !work->empty()) {
            moves.push_back({{to, Support::ground, Gait::work}, *work});
        }
    };

    const double level = std::ceil(from.feet.y - 0.5);
    for (const Face side : sides) {
        for (int rise = stands ? -1 : 1; rise <= 1; ++rise) {
            add(BlockPos().beside(side), level + rise);
        }
    }
    if (stands) {
        add({}, std::floor(from.feet.y) + 1);
        add({}, std::ceil(from.feet.y) - 1);
    }
}

void WorkedWorld::add_earlier(const Work& work, StateId floor) {
    for (const BlockPos pos : work.digs()) {
        edits_.emplace_back(pos, air);
    }
    if (work.fill()) {
        edits_.emplace_back(*work.fill(), floor);
    }
}

std::optional<StateId> WorkedWorld::block(BlockPos pos) const {
    const auto edit = std::ranges::find(edits_, pos, &std::pair<BlockPos, StateId>::first);
    return edit != edits_.end() ? edit->second : world_.block(pos);
}

} // namespace farvox::navigation
