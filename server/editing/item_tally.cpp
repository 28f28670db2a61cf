#include "server/editing/item_tally.hpp"

#include "server/editing/limits.hpp"
#include "server/world/stored_stacks.hpp"

#include <algorithm>

namespace farvox::server {

// A door is one item in two cells, and a liquid none.
ItemTally::ItemTally(const BlockRegistry& blocks, const ItemBook& book) : book_(book), counts_(book.items().size()) {
    for (const BlockState& block : blocks.states()) {
        const bool is_an_item = block.shape != Shape::liquid && !block.is_second_part();
        item_of_state_.emplace_back(is_an_item ? book.find(block.name) : no_item, block.item_count);
    }
}

void ItemTally::add(const std::optional<BlockData>& data, int64_t times) {
    const std::string_view items = field_of(data, items_field);
    for (const ItemStack& stack :
         StoredStacks::read(items, items.empty() ? 0 : limits::container_slots, book_).stacks) {
        counts_[stack.item] += times * stack.count;
    }
}

std::string ItemTally::list(int64_t sign) const {
    ItemCounts named;
    for (size_t item = no_item + 1; item < counts_.size(); ++item) {
        if (counts_[item] != 0) {
            named[book_.items()[item].name] = counts_[item];
        }
    }
    return list_items(named, sign);
}

std::string list_items(const ItemCounts& counts, int64_t sign) {
    std::vector<std::pair<std::string, int64_t>> items;
    std::ranges::copy_if(counts, std::back_inserter(items), [&](const auto& item) { return item.second * sign > 0; });
    std::ranges::stable_sort(items, std::greater(), [&](const auto& item) { return item.second * sign; });

    std::string text;
    for (size_t n = 0; n < items.size(); ++n) {
        if (n == limits::listed_items) {
            return text + fmt::format(", and {} more kinds", items.size() - n);
        }
        text += fmt::format("{}{} {}", n == 0 ? "" : ", ", items[n].second * sign, items[n].first);
    }
    return text;
}

} // namespace farvox::server
