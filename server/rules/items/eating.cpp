#include "server/rules/items/eating.hpp"

#include "server/rules/items/belongings.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Such as the bucket, in the food's own slot if that was the last.
void give_leftover(const PlayParts& play, Player& player, ItemStack& slot, const ItemType& food) {
    const ItemId leftover = food.leaves.empty() ? no_item : play.items.find(food.leaves);
    if (leftover != no_item && slot.empty()) {
        slot = {leftover, 1};
    } else if (leftover != no_item) {
        give(play, player, {leftover, 1});
    }
}

} // namespace

Verdict perform(const PlayParts& play, Player& player, const message::Eat& eat, TimePoint /*now*/) {
    const ItemId item = eat.slot < inventory_slots ? player.inventory.stacks[eat.slot].item : no_item;
    const ItemType& food = play.items[item];
    if (food.heals == 0) {
        return Outcome::missing_items;
    }
    const EatEvent event{player, item,
                         food.food > 0 && player.mode == GameMode::survival && play.difficulty != Difficulty::peaceful};
    if (!event.nourishes && player.entity.health == full_health) {
        return Outcome::not_hurt;
    }
    if (const Verdict allowed = play.events.ask(event); !allowed) {
        return {Outcome::not_hurt, allowed.text}; // the one reason for which bots expect to go without
    }
    ItemStack& slot = player.inventory.stacks[eat.slot];
    if (slot.item != item) { // a guard has taken it
        return Outcome::missing_items;
    }

    take_from(slot, 1);
    give_leftover(play, player, slot, food);
    player.must_save = true;
    if (!event.nourishes) {
        player.entity.health = static_cast<uint16_t>(std::min<int>(player.entity.health + food.heals, full_health));
        play.players.send(player, Channel::world, player.vitals());
    }
    play.events.tell(event);
    return {};
}

} // namespace farvox::server
