// Inventories and chests as world.db holds them: a line "SLOT ITEM COUNT" for each stack.
#pragma once

#include "common/sim/inventory.hpp"

namespace farvox::server {

struct StoredStacks {
    std::vector<ItemStack> stacks;
    std::string unknown; // lines of items that this server's data lacks, kept for when they return

    static StoredStacks read(std::string_view text, size_t slot_count, const ItemBook& book);
    std::string write(const ItemBook& book) const;
};

} // namespace farvox::server
