#include "server/content/loot_tables.hpp"

#include "common/base/bytes.hpp"
#include "server/content/data_files.hpp"
#include "server/content/item_files.hpp"
#include "server/content/limits.hpp"

namespace farvox::server {

// Pools that are added later can make a table hold itself, so a roll is bounded in depth and in draws.
struct LootTables::Roll {
    uint64_t state = 0;
    int draws_left = limits::loot_draws;
    std::vector<ItemStack> stacks;

    int between(Range range) {
        state = mix_bits(state + 1);
        return range.least + static_cast<int>(state % static_cast<uint64_t>(range.most - range.least + 1));
    }
};

LootTables::LootTables(DataFiles& files, const ItemBook& book) {
    for (const DataValue& table : files.list("loot_table")) {
        // As with groups, a name that the base game has means its table.
        const std::string name = table["name"].reference([&](std::string_view own) { return !has(without_mod(own)); });
        std::vector<Pool> added;
        for (const DataValue& pool : table["pools"].items(0, limits::loot_pools)) {
            added.push_back(read_pool(pool, book));
        }
        std::vector<Pool>& pools = tables_[name];
        if (table["replace"].flag_or(false)) {
            pools.clear();
        }
        pools.insert(pools.end(), added.begin(), added.end());
        if (pools.size() > limits::loot_pools) {
            table["name"].reject(fmt::format("a loot table has at most {} pools", limits::loot_pools));
        }
    }
}

LootTables::Range LootTables::read_range(const DataValue& value, int min, int max) {
    if (!value.is_list()) {
        const int only = value.integer_or(1, min, max);
        return {only, only};
    }
    const std::vector<DataValue> ends = value.items(2, 2);
    const int least = ends.size() == 2 ? ends[0].integer(min, max) : min;
    return {least, ends.size() == 2 ? ends[1].integer(least, max) : least};
}

LootTables::Entry LootTables::read_entry(const DataValue& value, const ItemBook& book) const {
    Entry entry{.weight = value["weight"].integer_or(1, 1, limits::loot_weight)};
    if (const DataValue table = value["table"]) {
        const auto found = find_named(table, tables_, "earlier loot table");
        entry.table = found != tables_.end() ? found->first : "";
        if (value["item"]) {
            table.reject("an entry has an item or a table, and not both");
        }
    } else if (const DataValue item = value["item"]) {
        entry.stack = read_stack(book, item);
        entry.count = value["count"] ? read_range(value["count"], 1, std::max<int>(book[entry.stack.item].max_stack, 1))
                                     : Range{entry.stack.count, entry.stack.count};
        if (const Result<ItemData> data = ItemData::parse(value["data"] ? value["data"].text() : "")) {
            entry.stack.data = *data;
        } else {
            value["data"].reject(data.error().message);
        }
    }
    return entry;
}

LootTables::Pool LootTables::read_pool(const DataValue& value, const ItemBook& book) const {
    Pool pool{.rolls = read_range(value["rolls"], 0, limits::loot_rolls)};
    for (const DataValue& entry : value["entries"].items(1, limits::loot_entries)) {
        pool.entries.push_back(read_entry(entry, book));
        pool.total_weight += pool.entries.back().weight;
    }
    return pool;
}

void LootTables::draw(std::string_view table, Roll& roll, int depth) const {
    const auto found = tables_.find(table);
    if (found == tables_.end() || depth > limits::loot_depth) {
        return;
    }
    for (const Pool& pool : found->second) {
        for (int left = roll.between(pool.rolls); left > 0 && roll.draws_left-- > 0; --left) {
            auto entry = pool.entries.begin();
            for (int pick = roll.between({0, pool.total_weight - 1}); pick >= entry->weight; ++entry) {
                pick -= entry->weight;
            }
            if (!entry->table.empty()) {
                draw(entry->table, roll, depth + 1);
            } else if (!entry->stack.empty() && roll.stacks.size() < limits::loot_stacks) {
                roll.stacks.push_back(entry->stack.with_count(roll.between(entry->count)));
            }
        }
    }
}

std::vector<ItemStack> LootTables::roll(std::string_view table, uint64_t seed) const {
    Roll roll{.state = mix_bits(seed)};
    draw(table, roll, 1);
    return std::move(roll.stacks);
}

std::vector<ItemStack> LootTables::fill(std::string_view table, uint64_t seed, size_t slots) const {
    Roll roll{.state = mix_bits(seed)};
    draw(table, roll, 1);
    roll.stacks.resize(slots);
    for (int last = static_cast<int>(slots) - 1; last > 0; --last) { // std::shuffle differs between libraries
        std::swap(roll.stacks[last], roll.stacks[roll.between({0, last})]);
    }
    return std::move(roll.stacks);
}

} // namespace farvox::server
