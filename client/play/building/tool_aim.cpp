#include "client/play/building/tool_aim.hpp"

#include "client/play/filtered_blocks.hpp"
#include "common/sim/blocks/placement.hpp"

#include <algorithm>
#include <map>

namespace farvox::client {
namespace {

FilteredBlocks without_plants(const BlockSource& world) {
    return {world, [](const BlockState& block) { return block.replaceable; }};
}

// Solid below y = 0, and empty above.
class OpenGround final : public BlockSource {
public:
    explicit OpenGround(const BlockRegistry& blocks) : blocks_(blocks) {
        const auto solid = std::ranges::find_if(blocks.states(), [](const BlockState& state) {
            return state.is_opaque_cube() && state.solid && !state.replaceable;
        });
        ground_ = solid == blocks.states().end() ? air : static_cast<StateId>(solid - blocks.states().begin());
    }

    std::optional<StateId> block(BlockPos pos) const override { return pos.y < 0 ? ground_ : air; }
    const BlockRegistry& registry() const override { return blocks_; }

    StateId placed(StateId block, Gaze gaze, int turn) const {
        if (block == air) {
            return air;
        }
        const Placement plan = plan_placement(*this, {{0, -1, 0}, ground_, Face::up, {0.5, 0, 0.5}}, block, gaze, turn);
        return plan.edits.empty() ? block : plan.state;
    }

private:
    const BlockRegistry& blocks_;
    StateId ground_ = air;
};

} // namespace

ToolCursor find_cursor(const BlockSource& world, const Ray& gaze, bool in_air, int air_distance) {
    const auto first_in = [&](const BlockSource& source) {
        return raycast(source, gaze.origin, gaze.direction, limits::tool_aim_blocks);
    };
    const std::optional<RayHit> first = first_in(world);
    const StateId state = first ? first->state : air;
    const std::optional<RayHit> hit = world.registry()[state].replaceable ? first_in(without_plants(world)) : first;
    if (hit && !in_air) {
        return {gaze, hit->block, {hit->block.beside(hit->face), hit->face}, state, true};
    }
    BlockPos cell = block_at(gaze.origin + gaze.direction * static_cast<double>(air_distance));
    cell.y = std::clamp(cell.y, limits::world_bottom, limits::world_top);
    return {gaze, cell, {cell}, state, false};
}

ToolCursor find_cursor_on_level(const BlockSource& world, const Ray& gaze, int level, const ToolCursor& last) {
    const double distance = (level + 1 - gaze.origin.y) / gaze.direction.y;
    if (!(distance > 0 && distance < limits::tool_aim_blocks)) {
        return last;
    }
    glm::dvec3 above = gaze.origin + gaze.direction * distance;
    above.y = last.block.y + limits::brush_strength + 1.5;
    const std::optional<RayHit> ground = raycast(without_plants(world), above, {0, -1, 0}, limits::tool_aim_blocks);
    return ground ? ToolCursor{gaze, ground->block, {ground->block.beside(Face::up)}, ground->state, true} : last;
}

StateId wall_block_of(const BlockSource& world, const Cuboid& house) {
    std::map<StateId, int> counts{{air, 0}};
    const auto count = [&](int32_t x, int32_t z) {
        const StateId state = world.block({x, house.high.y, z}).value_or(air);
        counts[state] += world.registry()[state].shape == Shape::cube ? 1 : 0;
    };
    for (int32_t step = 0; step < limits::roof_side_blocks; ++step) {
        if (const int32_t x = house.low.x + step; x <= house.high.x) {
            count(x, house.low.z);
            count(x, house.high.z);
        }
        if (const int32_t z = house.low.z + step; z <= house.high.z) {
            count(house.low.x, z);
            count(house.high.x, z);
        }
    }
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

Mix mix_in_use(const ToolOptions& options, StateId held, Gaze gaze, int turn, const ItemBook& items,
               const BlockRegistry& blocks) {
    const OpenGround ground(blocks);
    Mix mix;
    if (options.uses_mix) {
        for (const MixShare& share : options.mix) {
            mix.push_back({ground.placed(items[share.item].block, gaze, turn), static_cast<uint16_t>(share.weight)});
        }
    } else if (held != air) {
        mix.push_back({ground.placed(held, gaze, turn)});
    }
    return mix;
}

} // namespace farvox::client
