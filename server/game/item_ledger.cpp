#include "server/game/item_ledger.hpp"

#include "server/rules/blocks/block_exchange.hpp"
#include "server/rules/events.hpp"
#include "server/store/history/container_transfers.hpp"

namespace farvox::server {

ItemLedger::ItemLedger(EventBus& events, Players& players, Drops& drops, Recorder& recorder, const ItemBook& book)
    : players_(players), drops_(drops), recorder_(recorder), book_(book) {
    drops.add_listener(*this);
    events.follow<SpendEvent>([this](const SpendEvent& spend) {
        recorder_.record({spend.player.info.name}, TransferKind::block, spend.pos, text_of(spend.items),
                         -spend.items.count);
    });
    events.follow<ExchangeEvent>([this](const ExchangeEvent& event) {
        for (const ItemStack& items : event.exchange.taken) {
            recorder_.record(event.cause, TransferKind::block, event.exchange.pos, text_of(items), -items.count);
        }
        for (const ItemStack& items : event.exchange.given) {
            recorder_.record(event.cause, TransferKind::block, event.exchange.pos, text_of(items), items.count);
        }
    });
}

void ItemLedger::drop_added(const DropAdded& drop) {
    recorder_.record(drop.cause, drop.is_loot ? TransferKind::block : TransferKind::ground, drop.cell,
                     text_of(drop.items), drop.items.count);
}

// A rollback looks in a player's own inventory in any case.
void ItemLedger::drop_picked_up(const DropPickedUp& drop) {
    if (drop.player != drop.cause.player || drop.cause.operation != 0) {
        recorder_.record(drop.cause, TransferKind::pickup, drop.cell, text_of(drop.items), drop.items.count,
                         std::string(drop.player));
    }
}

Result<int> ItemLedger::take_carried(const std::string& player, const ItemStack& items) {
    int taken = 0;
    FARVOX_TRY(players_.edit_inventory(player, [&](Stacks stacks) { taken = remove_however_worn(stacks, items); }));
    return taken;
}

int ItemLedger::take_dropped(BlockPos near, const ItemStack& items, const DropFilter& filter, TimePoint now) {
    return drops_.take_back(near, items, filter, now);
}

Result<BlockPos> ItemLedger::give(const std::string& player, const ItemStack& items, BlockPos fallback) {
    ItemStack left = items;
    const std::optional<BlockPos> feet = FARVOX_TRY(players_.edit_inventory(
        player, [&](Stacks stacks) { left = add_items(stacks.first(inventory_slots), items, book_); }));
    drops_.add(feet.value_or(fallback), left, {player});
    return feet.value_or(fallback);
}

std::string ItemLedger::text_of(const ItemStack& items) const {
    return item_text(book_[items.item].name, items.data.text());
}

} // namespace farvox::server
