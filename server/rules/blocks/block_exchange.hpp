// Items that a player gives for a change of a block, or gets from it, by a mod's rules: a seed, a harvest, a bucket.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

struct BlockExchange {
    BlockPos pos;
    std::vector<ItemStack> taken; // with the data that they really have
    std::vector<ItemStack> given;
    std::vector<ItemStack> inventory; // afterwards
    std::vector<ItemStack> spilled;
};

// Told before the block changes.
struct ExchangeEvent {
    const Cause& cause;
    const BlockExchange& exchange;
};

// What is in the hand is taken first, and its place is filled first. Fails if they lack any. In creative it is empty.
Result<BlockExchange> plan_exchange(const PlayParts& play, const Player& player, BlockPos pos,
                                    std::span<const ItemStack> taken, std::span<const ItemStack> given);

// The inventory must be as it was when that was planned.
void carry_out(const PlayParts& play, Player& player, BlockExchange exchange, std::string_view mod);

} // namespace farvox::server
