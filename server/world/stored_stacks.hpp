// Inventories and containers as world.db holds them: a line "SLOT ITEM COUNT" for each stack, and then its data if any.
#pragma once

#include "common/sim/items/inventory.hpp"
#include "server/world/stored_line.hpp"

namespace farvox::server {

// "ITEM COUNT" or "ITEM COUNT DATA".
std::string stack_text(const ItemStack& stack, const ItemBook& book);

// Reads the rest of the line. Empty if it is malformed, or this server's data lacks the item.
ItemStack read_stack(StoredLine& line, const ItemBook& book);

struct StoredStacks {
    std::vector<ItemStack> stacks;
    std::string unknown; // lines of items that this server's data lacks, kept for when they return

    static StoredStacks read(std::string_view text, size_t slot_count, const ItemBook& book);
    std::string write(const ItemBook& book) const;
};

} // namespace farvox::server
