// Finding the item that a verb names in the inventory.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

ItemId item_called(const Client& client, const std::string& name);

// One that is not worn out, if there is one, and of those the one in hand. In survival, throws Refused if it has none.
Slot best_slot_with(const Client& client, ItemId item, std::string_view what);

} // namespace farvox::bot
