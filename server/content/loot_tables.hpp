// What generated chests hold: tables of pools, from which entries are drawn by weight.
#pragma once

#include "common/sim/items/items.hpp"

#include <map>

namespace farvox::server {

class DataFiles;
class DataValue;

// Immutable, so any number of threads may roll at once.
class LootTables {
public:
    LootTables() = default;

    // Reads every `[[loot_table]]`. Mistakes are noted in the files.
    LootTables(DataFiles& files, const ItemBook& book);

    bool has(std::string_view table) const { return tables_.contains(table); }

    // The same for the same seed, and nothing for a table that there is not. At most limits::loot_stacks.
    std::vector<ItemStack> roll(std::string_view table, uint64_t seed) const;

    // One roll, strewn over the slots of a container.
    std::vector<ItemStack> fill(std::string_view table, uint64_t seed, size_t slots) const;

private:
    struct Range {
        int least = 1;
        int most = 1;
    };

    // With neither an item nor a table it gives nothing.
    struct Entry {
        ItemStack stack;
        Range count;
        std::string table;
        int weight = 1;
    };

    struct Pool {
        Range rolls;
        std::vector<Entry> entries;
        int total_weight = 0;
    };

    struct Roll;

    static Range read_range(const DataValue& value, int min, int max);
    Entry read_entry(const DataValue& value, const ItemBook& book) const;
    Pool read_pool(const DataValue& value, const ItemBook& book) const;
    void draw(std::string_view table, Roll& roll, int depth) const;

    std::map<std::string, std::vector<Pool>, std::less<>> tables_;
};

} // namespace farvox::server
