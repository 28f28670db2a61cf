#include "common/sim/items/items.hpp"

#include "common/base/text.hpp"
#include "common/sim/body.hpp"
#include "common/sim/items/wear.hpp"

#include <algorithm>

namespace farvox {

ItemBook::ItemBook(std::vector<ItemType> items, std::vector<Recipe> recipes, LootTable loot)
    : items_(std::move(items)), recipes_(std::move(recipes)), loot_(std::move(loot)) {
    FARVOX_ASSERT(!items_.empty() && items_.size() <= limits::items);
    for (size_t id = 1; id < items_.size(); ++id) {
        by_name_.emplace(items_[id].name, static_cast<ItemId>(id));
    }
}

std::vector<ItemType> ItemBook::block_items(const BlockRegistry& blocks) {
    std::vector<ItemType> items(1);
    for (size_t id = 1; id < blocks.size(); ++id) {
        if (const BlockState& state = blocks.states()[id]; state.is_default && state.placeable) {
            items.push_back({.name = state.name, .block = static_cast<StateId>(id)});
        }
    }
    return items;
}

ItemId ItemBook::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? no_item : found->second;
}

Result<ItemId> ItemBook::parse(std::string_view name) const {
    if (const ItemId id = find(name); id != no_item) {
        return id;
    }
    std::vector<std::string_view> names;
    names.reserve(by_name_.size());
    for (const auto& entry : by_name_) {
        names.emplace_back(entry.first);
    }
    return fail("there is no item named '{}'{}", escape_controls(name), did_you_mean(name, names));
}

Result<ItemStack> ItemBook::parse_stack(std::string_view text, uint16_t count) const {
    text = trim(text);
    const size_t open = text.find('[');
    const ItemId item = FARVOX_TRY(parse(trim(text.substr(0, open))));
    if (open == std::string_view::npos) {
        return ItemStack{item, count};
    }
    if (!text.ends_with(']')) {
        return fail("'{}' lacks its closing bracket; write name[key=value,key=value]", escape_controls(text));
    }
    ItemData data = FARVOX_TRY(ItemData::parse(text.substr(open + 1, text.size() - open - 2)));
    return ItemStack{item, count, std::move(data)};
}

std::vector<Loot> ItemBook::loot_of(const BlockState& block) const {
    std::vector<Loot> loot;
    if (const auto found = loot_.find(block.name); found != loot_.end()) {
        for (int part = 0; part < block.item_count; ++part) {
            loot.insert(loot.end(), found->second.begin(), found->second.end());
        }
    } else if (const ItemId own = find(block.name); own != no_item && block.shape != Shape::liquid) {
        loot.push_back({{own, block.item_count}});
    }
    return loot;
}

ItemId ItemBook::least_tool_for(const BlockState& block) const {
    const auto rank = [&](const ItemType& item) { return std::pair(!can_harvest(block, item), item.tier); };
    const auto least = std::ranges::min_element(items_, {}, rank);
    return can_harvest(block, *least) ? static_cast<ItemId>(least - items_.begin()) : no_item;
}

Duration dig_time(const BlockState& block, const ItemStack& held, const ItemBook& book) {
    const ItemType& tool = book[held.item];
    const bool suits = block.tool != Tool::none && tool.tool == block.tool && !is_worn_out(held, book);
    const int64_t divisor = std::milli::den * (suits ? std::max<int>(tool.speed, 1) : 1);
    return step_duration * ((int64_t{block.dig_ms} * steps_per_second + divisor - 1) / divisor); // in whole steps
}

bool can_harvest(const BlockState& block, const ItemType& held) {
    return block.tier == 0 || (held.tool == block.tool && held.tier >= block.tier);
}

} // namespace farvox
