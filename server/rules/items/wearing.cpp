#include "server/rules/items/wearing.hpp"

#include "common/sim/items/wear.hpp"

namespace farvox::server {

void wear_item(const PlayParts& play, Player& player, Slot slot, int amount) {
    ItemStack& stack = player.slot(slot);
    const int durability = play.items[stack.item].durability;
    if (durability == 0 || (player.mode == GameMode::creative && amount > 0)) {
        return;
    }
    const int before = wear_of(stack, play.items);
    stack = with_wear(stack, before + std::min(amount, durability), play.items);
    const int after = wear_of(stack, play.items);
    player.must_save = player.must_save || after != before;
    if (after > before) {
        play.events.tell(WearEvent{player, slot, stack.item, after - before, durability - after});
    }
}

} // namespace farvox::server
