// Counts the items that changes bring into the world and take out of it.
#pragma once

#include "common/sim/items/items.hpp"
#include "server/store/world/block_data.hpp"

namespace farvox::server {

using ItemCounts = std::map<std::string, int64_t>; // by the item's name

// Those whose count has that sign, such as "12 brick, 1 torch", the most first. Empty if there are none.
std::string list_items(const ItemCounts& counts, int64_t sign);

// `times` is 1 for what comes and -1 for what goes.
class ItemTally {
public:
    ItemTally(const BlockRegistry& blocks, const ItemBook& book);

    void add(StateId state, int64_t times) {
        counts_[item_of_state_[state].first] += times * item_of_state_[state].second;
    }
    void add(const std::optional<BlockData>& data, int64_t times);

    // As list_items.
    std::string gained() const { return list(1); }
    std::string lost() const { return list(-1); }

private:
    std::string list(int64_t sign) const;

    const ItemBook& book_;
    std::vector<std::pair<ItemId, uint8_t>> item_of_state_; // and how many
    std::vector<int64_t> counts_;                           // by ItemId
};

} // namespace farvox::server
