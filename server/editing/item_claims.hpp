// What the transfers of a player or a command come to: the items that taking them back would have to move.
#pragma once

#include "server/store/history/history_records.hpp"

#include <map>
#include <set>

namespace farvox::server {

// All transfers of one item at one place.
struct ItemClaim {
    std::vector<Transfer> transfers; // never empty

    const Transfer& first() const { return transfers.front(); }

    // Above 0, the place is owed that many. Below, it has that many to give back.
    int64_t balance() const;

    // Adds the transfers that bring the balance nearer to 0 by `count`, and gives them for saving.
    std::vector<Transfer> offset(int64_t count);
};

class ItemClaims {
public:
    void add(Transfer transfer);

    // Where the target has put items in or taken them out, also if that came to nothing.
    std::set<BlockPos> containers() const;

    // The changes to this block up to that row of the history stay, and so does what they gave or used up.
    void spare_block(BlockPos pos, HistoryId through_row);

    // Those of one kind, by place.
    std::vector<ItemClaim*> of(TransferKind kind);

private:
    using Key = std::tuple<TransferKind, BlockPos, std::string, std::string>; // the last two are taker and item

    std::map<Key, ItemClaim> claims_;
};

} // namespace farvox::server
