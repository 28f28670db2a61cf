// All that navigation knows of doors: a search looks through them, and a follower stops at one that is in its way.
#pragma once

#include "common/navigation/agent.hpp"

namespace farvox::navigation {

// A block that anyone can swing out of the way by using it.
inline bool is_door(const BlockState& state) {
    return state.toggled != air;
}

// The world without the doors that an agent can open.
class WithoutDoors final : public BlockSource {
public:
    WithoutDoors(const BlockSource& world, const Agent& agent)
        : world_(world), registry_(world.registry()), opens_doors_(agent.opens_doors) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> id = world_.block(pos);
        return id && opens_doors_ && is_door(registry_[*id]) ? air : id;
    }

    const BlockRegistry& registry() const override { return registry_; }

private:
    const BlockSource& world_;
    const BlockRegistry& registry_;
    bool opens_doors_;
};

} // namespace farvox::navigation
