// Finding the item that a verb names in the inventory.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

ItemId item_called(const Client& client, const std::string& name);

// False too in a game that has no such item.
bool carries(const Client& client, std::string_view name);

// One that is not worn out, if there is one, and of those the one in hand. In survival, throws Refused if it has none.
Slot best_slot_with(const Client& client, ItemId item, std::string_view what);

// In creative it need not have one.
Slot take_in_hand(Client& client, ItemId item, std::string_view what);

// Uses an item that it carries, and goes on holding what it held.
RequestId use_in_passing(Client& client, std::string_view name, Gaze gaze, std::optional<ItemAim> aim = {});

} // namespace farvox::bot
