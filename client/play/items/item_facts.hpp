// What a tooltip says of an item, besides its name.
#pragma once

#include "common/sim/items/items.hpp"

namespace farvox::client {

struct ItemFact {
    std::string text;
    bool is_warning = false;
};

// What it does, and then how worn it is. Its `about` is not among them.
std::vector<ItemFact> facts_about(const ItemStack& stack, const ItemBook& book);

} // namespace farvox::client
