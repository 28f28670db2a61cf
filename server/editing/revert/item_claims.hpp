// What the transfers of a player or a command come to: the items that taking them back would have to move.
#pragma once

#include "server/store/history/history_records.hpp"

#include <functional>
#include <map>
#include <set>

namespace farvox::server {

// Who pays for what the players of a rollback owe.
enum class ItemSharing : uint8_t {
    pooled,    // any of them, since they are one key
    own_first, // each for themselves, and then any of them
    apart,     // each for themselves; but for a container, also the others who took that item from one
};

// All transfers of one item at one place, and unless items are pooled, by one player.
struct ItemClaim {
    std::vector<Transfer> transfers; // never empty

    const Transfer& first() const { return transfers.front(); }

    // Above 0, the place is owed that many. Below, it has that many to give back.
    int64_t balance() const;

    // The player who has the greatest part in the balance.
    std::string party() const;

    // Adds the transfers that bring the balance nearer to 0 by `count`, and gives them for saving.
    std::vector<Transfer> offset(int64_t count);
};

class ItemClaims {
public:
    ItemClaims() = default;
    explicit ItemClaims(ItemSharing sharing) : sharing_(sharing) {}

    ItemSharing sharing() const { return sharing_; }

    void add(Transfer transfer);

    // Call once all are added. What one player put into a container and another took out has only changed hands, so
    // their claims there become one.
    void join_handovers();

    // Forgets those on blocks and containers that fail `test`.
    void keep_if(const std::function<bool(TransferKind, BlockPos)>& test);

    // Where the target has put items in or taken them out, also if that came to nothing.
    std::set<BlockPos> containers() const;

    // The changes to this block up to that row of the history stay, and so does what they gave or used up.
    void spare_block(BlockPos pos, HistoryId through_row);

    // Those of one kind, by place.
    std::vector<ItemClaim*> of(TransferKind kind);

private:
    using Key = std::tuple<TransferKind, BlockPos, std::string, std::string, std::string>; // taker, item and player

    ItemSharing sharing_ = ItemSharing::pooled;
    std::map<Key, ItemClaim> claims_;
};

} // namespace farvox::server
