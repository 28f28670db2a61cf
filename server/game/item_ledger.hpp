// Joins the history to where items are: it records what players and drops move, and lets a rollback reach both.
#pragma once

#include "server/editing/recorder.hpp"
#include "server/editing/revert/item_holders.hpp"
#include "server/entities/drops.hpp"
#include "server/sessions/players.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class ItemLedger final : public ItemHolders, private DropListener {
public:
    // All of these outlive it.
    ItemLedger(EventBus& events, Players& players, Drops& drops, Recorder& recorder, const ItemBook& book);
    ItemLedger(const ItemLedger&) = delete;
    ItemLedger& operator=(const ItemLedger&) = delete;

    Result<int> take_carried(const std::string& player, const ItemStack& items) override;
    int take_dropped(BlockPos near, const ItemStack& items, const DropFilter& filter, TimePoint now) override;
    Result<BlockPos> give(const std::string& player, const ItemStack& items, BlockPos fallback) override;

private:
    void drop_added(const DropAdded& drop) override;
    void drop_picked_up(const DropPickedUp& drop) override;
    std::string text_of(const ItemStack& items) const;

    Players& players_;
    Drops& drops_;
    Recorder& recorder_;
    const ItemBook& book_;
};

} // namespace farvox::server
