// All that navigation knows of doors: a search looks through them, and a follower stops at one that is in its way.
#pragma once

#include "common/navigation/agent.hpp"
#include <algorithm>

namespace farvox::navigation {

// Whether it has nothing to stand on: only thin upright boxes, or none.
inline bool is_upright(const BlockState& state) {
    return std::ranges::all_of(state.collision_boxes(), [](const Box& box) {
        return std::min(box.max[0] - box.min[0], box.max[2] - box.min[2]) <= box_units / 4;
    });
}

// A block that anyone can swing out of the way by using it, and that is no floor either way.
inline bool is_door(const BlockState& state, const BlockState& toggled) {
    return state.solid && (!toggled.solid || (is_upright(state) && is_upright(toggled)));
}

// The world without the doors that an agent can open. A trapdoor is a floor, unless a ladder leads up to it.
class WithoutDoors final : public BlockSource {
public:
    WithoutDoors(const BlockSource& world, const Agent& agent)
        : world_(world), registry_(world.registry()), opens_doors_(agent.opens_doors) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> id = world_.block(pos);
        const BlockState& state = registry_[id.value_or(air)];
        if (state.toggled == air || !opens_doors_) {
            return id;
        }
        const BlockState& toggled = registry_[state.toggled];
        if (is_door(state, toggled)) {
            return registry_.liquid_in(*id);
        }
        const bool is_hatch = toggled.climbable && !state.climbable &&
                              registry_[world_.block(pos.beside(Face::down)).value_or(air)].climbable;
        return is_hatch ? state.toggled : id;
    }

    const BlockRegistry& registry() const override { return registry_; }
    std::span<const Cuboid> barriers() const override { return world_.barriers(); }

private:
    const BlockSource& world_;
    const BlockRegistry& registry_;
    bool opens_doors_;
};

} // namespace farvox::navigation
