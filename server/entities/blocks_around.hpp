// The cells around one body, each found in the world only once. A tick's steps and checks look at the same few.
#pragma once

#include "common/sim/block_source.hpp"

#include <array>
#include <bitset>

namespace farvox::server {

class BlocksAround final : public BlockSource {
public:
    // The world must not change while it lives.
    BlocksAround(const BlockSource& world, BlockPos feet)
        : world_(world), registry_(world.registry()), low_{feet.x - side / 2, feet.y - side / 2, feet.z - side / 2} {}

    std::optional<StateId> block(BlockPos pos) const override {
        const auto x = static_cast<unsigned>(pos.x - low_.x);
        const auto y = static_cast<unsigned>(pos.y - low_.y);
        const auto z = static_cast<unsigned>(pos.z - low_.z);
        if ((x | y | z) >= side) {
            return world_.block(pos);
        }
        const size_t cell = (y * side + z) * side + x;
        if (is_known_[cell]) {
            return states_[cell];
        }
        const std::optional<StateId> state = world_.block(pos);
        is_known_[cell] = state.has_value();
        states_[cell] = state.value_or(air);
        return state;
    }

    const BlockRegistry& registry() const override { return registry_; }

private:
    static constexpr int side = 8;
    static constexpr size_t cells = size_t{side} * side * side;

    const BlockSource& world_;
    const BlockRegistry& registry_;
    BlockPos low_;
    mutable std::bitset<cells> is_known_;
    mutable std::array<StateId, cells> states_{};
};

} // namespace farvox::server
