// The tooltip of an item, alike wherever one is pointed at.
#pragma once

#include "client/ui/kit/widgets.hpp"
#include "common/sim/items/items.hpp"

namespace farvox::client::ui {

// Its name, what it does, and its line of `about`.
void describe_item(const Tooltip& tooltip, const ItemStack& stack, const ItemBook& book);

} // namespace farvox::client::ui
