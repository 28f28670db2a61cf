#include "server/rules/blocks/block_exchange.hpp"

#include <algorithm>

namespace farvox::server {

Result<BlockExchange> plan_exchange(const PlayParts& play, const Player& player, BlockPos pos,
                                    std::span<const ItemStack> taken, std::span<const ItemStack> given) {
    BlockExchange exchange{.pos = pos, .inventory = player.inventory.stacks};
    if (player.mode == GameMode::creative) {
        return exchange;
    }
    const Stacks all = Stacks(exchange.inventory).first(inventory_slots);
    const Stacks hand = all.subspan(player.held, 1);
    const auto take = [](Stacks stacks, const ItemStack& items) {
        return items.data.empty() ? remove_items(stacks, items.item, items.count) : remove_matching(stacks, items);
    };
    for (const ItemStack& items : taken) {
        const ItemStack rest = items.with_count(items.count - take(hand, items));
        if (!rest.empty() && take(all, rest) < rest.count) {
            return fail("that takes {} {}", items.count, play.items[items.item].name);
        }
    }
    for (size_t slot = 0; slot < all.size(); ++slot) {
        const ItemStack& before = player.inventory.stacks[slot];
        if (all[slot].count < before.count) {
            exchange.taken.push_back(before.with_count(before.count - all[slot].count));
        }
    }

    const bool frees_hand = hand.front().empty() && !player.inventory.stacks[player.held].empty();
    for (const ItemStack& items : given) {
        const ItemStack rest = frees_hand ? add_items(hand, items, play.items) : items;
        exchange.given.push_back(items);
        exchange.spilled.push_back(add_items(all, rest, play.items));
    }
    return exchange;
}

void carry_out(const PlayParts& play, Player& player, BlockExchange exchange, std::string_view mod) {
    player.inventory.stacks = std::move(exchange.inventory);
    player.must_save = true;
    const Cause cause = mod_cause(mod, player.info.name);
    play.events.tell(ExchangeEvent{cause, exchange});
    for (const ItemStack& items : exchange.spilled) {
        play.drops.add(exchange.pos, items, cause);
    }
}

} // namespace farvox::server
