#include "client/bot/actions/hands.hpp"

#include "client/bot/conversions.hpp"
#include "common/sim/wear.hpp"

#include <tuple>

namespace farvox::bot {

ItemId item_called(const Client& client, const std::string& name) {
    const Result<ItemId> item = client.items().parse(name);
    if (!item) {
        throw std::invalid_argument(item.error().message);
    }
    return *item;
}

Slot best_slot_with(const Client& client, ItemId item, std::string_view what) {
    const auto drawback = [&](Slot slot) {
        const ItemStack& stack = client.inventory()[slot];
        return std::tuple(stack.item != item, is_worn_out(stack, client.items()), slot != client.held_slot());
    };
    Slot best = 0;
    for (Slot slot = 0; slot < inventory_slots; ++slot) {
        best = drawback(slot) < drawback(best) ? slot : best;
    }
    if (client.inventory()[best].item != item && client.welcome().mode != GameMode::creative) {
        throw refusal(Outcome::missing_items, what, "there is none");
    }
    return best;
}

} // namespace farvox::bot
