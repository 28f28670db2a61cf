#include "client/bot/actions/hands.hpp"

#include "client/bot/conversions.hpp"
#include "common/sim/items/wear.hpp"

#include <tuple>

namespace farvox::bot {

ItemId item_called(const Client& client, const std::string& name) {
    const Result<ItemId> item = client.items().parse(name);
    if (!item) {
        throw std::invalid_argument(item.error().message);
    }
    return *item;
}

bool carries(const Client& client, std::string_view name) {
    const ItemId item = client.items().find(name);
    return item != no_item && count_of(client.inventory(), item) > 0;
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

Slot take_in_hand(Client& client, ItemId item, std::string_view what) {
    const Slot slot = best_slot_with(client, item, what);
    client.hold(slot, client.inventory()[slot].item == item ? no_item : item);
    return slot;
}

RequestId use_in_passing(Client& client, std::string_view name, Gaze gaze, std::optional<ItemAim> aim) {
    const Slot held = client.held_slot();
    const ItemId item = client.items().find(name);
    const RequestId id = client.use_item(take_in_hand(client, item, fmt::format("use {}", name)), item, gaze, aim);
    client.hold(held);
    return id;
}

} // namespace farvox::bot
