// Moves items back for a rollback or an undo, so that none is made twice and none is lost.
#pragma once

#include "server/editing/item_tally.hpp"
#include "server/editing/revert/item_claims.hpp"
#include "server/editing/revert/revert_plan.hpp"
#include "server/editing/task.hpp"

#include <deque>

namespace farvox::server {

// Before the blocks go back, what the target put into containers returns to the target. Afterwards, what containers and
// blocks are owed is collected from wherever it went, and what placed blocks cost is refunded. A container gets only
// what was found. A block comes back in any case, and its missing loot is listed.
//
// Each step moves items from one place to another and records that in the same commit, so a run that is cut short
// leaves the rest owing for the next.
class Restitution {
public:
    Restitution(ItemClaims claims, RevertTarget target);

    ItemClaims& claims() { return claims_; }

    // Each block that is taken out of the world, and how many items it stands for.
    void note_removed(StateId state, int items) {
        removed_.resize(std::max<size_t>(removed_.size(), state + 1));
        removed_[state] += items;
    }

    // Call each until it gives true: the first before the blocks change, and the second after.
    Result<bool> withdraw_step(TaskContext& context);
    Result<bool> repay_step(TaskContext& context);

    // The containers whose contents have changed, or would.
    const std::set<BlockPos>& changed_containers() const { return changed_containers_; }

    // Counts all as if it had worked, and changes nothing.
    void preview();

    // Lines on what moved and what could not, each with a line break before it.
    std::string report() const;

private:
    // The places to look for one item, in this order. One that comes up short is dropped.
    struct Sources {
        std::deque<ItemClaim*> refunds;
        std::deque<BlockPos> ground;
        std::deque<std::string> inventories;
        std::deque<ItemClaim*> pickups;

        bool empty() const { return refunds.empty() && ground.empty() && inventories.empty() && pickups.empty(); }
    };

    std::deque<ItemClaim*> list_repayments();
    void list_inventories(const std::deque<ItemClaim*>& repayments);

    // Those of all players, and unless items are pooled, those of that one.
    std::vector<Sources*> sources_with(const std::string& item, const std::string& player);

    // Null once there is nowhere left to look.
    Sources* sources_for(const ItemClaim& claim);

    Result<bool> repay(TaskContext& context, ItemClaim& claim);
    Result<> refund(TaskContext& context, ItemClaim& claim);
    Result<int> collect(TaskContext& context, Sources& sources, const ItemStack& wanted);
    Result<> hand_over(TaskContext& context, const std::string& player, const ItemClaim& claim, const ItemStack& items);
    void offset(TaskContext& context, ItemClaim& claim, int64_t count);

    ItemClaims claims_;
    RevertTarget target_;
    std::deque<ItemClaim*> withdrawals_;
    std::optional<std::deque<ItemClaim*>> repayments_;
    std::map<std::string, Sources> sources_;                             // by Transfer::item
    std::map<std::pair<std::string, std::string>, Sources> own_sources_; // by that and the player
    std::set<BlockPos> changed_containers_;

    std::vector<int64_t> removed_; // by state, less what was refunded
    std::set<BlockPos> dug_;       // where a block gave loot

    bool is_preview_ = false;
    ItemCounts taken_; // less what was given
    ItemCounts not_found_;
    ItemCounts not_refilled_;
};

} // namespace farvox::server
