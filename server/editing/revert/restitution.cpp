#include "server/editing/revert/restitution.hpp"

#include "server/world/stored_stacks.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// In the time of one changed cell, as TaskContext::cost.
constexpr int64_t claim_cost = 64;
constexpr int64_t search_cost = 4096;

std::string name_of_item(const ItemClaim& claim) {
    return claim.first().item.substr(0, claim.first().item.find(' '));
}

// As much of a claim's balance as one stack counts. Empty if this server's data lacks the item.
ItemStack stack_of(const ItemClaim& claim, const ItemBook& book) {
    StoredLine words(claim.first().item);
    const ItemId item = book.find(words.word());
    const Result<ItemData> data = ItemData::parse(words.rest());
    const auto count = static_cast<int>(std::min<int64_t>(std::abs(claim.balance()), UINT16_MAX));
    return item != no_item && data ? ItemStack{item, 1, *data}.with_count(count) : ItemStack();
}

// Nothing if no container stands there, or its chunk is damaged.
Result<std::optional<StoredStacks>> open_container(TaskContext& context, BlockPos pos) {
    const ChunkPtr chunk = FARVOX_TRY(context.open(chunk_of(pos)));
    const size_t slots = chunk ? context.world.registry()[chunk->at(local_of(pos))].slots : 0;
    if (slots == 0) {
        return std::nullopt;
    }
    return StoredStacks::read(field_of(context.world.data(pos), items_field), slots, context.items);
}

// It counts as indirect, which tells plan_revert that the transfers account for it.
void store_container(TaskContext& context, BlockPos pos, const StoredStacks& contents) {
    const std::string text = contents.write(context.items);
    const auto data = with_field(context.world.data(pos), items_field, text);
    const Outcome stored = context.world.set_data(pos, data, {context.operation.actor, context.operation.id, true});
    FARVOX_ASSERT(stored == Outcome::accepted);
}

} // namespace

Restitution::Restitution(ItemClaims claims, RevertTarget target)
    : claims_(std::move(claims)), target_(std::move(target)) {
    for (ItemClaim* claim : claims_.of(TransferKind::container)) {
        if (claim->balance() < 0 && target_.scope.covers(only(ChangeKind::container))) {
            withdrawals_.push_back(claim);
        }
    }
}

Result<bool> Restitution::withdraw_step(TaskContext& context) {
    if (withdrawals_.empty()) {
        return true;
    }
    ItemClaim& claim = *withdrawals_.front();
    withdrawals_.pop_front();
    const BlockPos pos = claim.first().pos;
    const ItemStack wanted = stack_of(claim, context.items);
    std::optional<StoredStacks> contents = FARVOX_TRY(open_container(context, pos));
    if (const int found = contents ? remove_however_worn(contents->stacks, wanted) : 0; contents && found > 0) {
        FARVOX_TRY(hand_over(context, claim.party(), claim, wanted.with_count(found)));
        store_container(context, pos, *contents);
        changed_containers_.insert(pos);
        offset(context, claim, found);
    }
    not_found_[name_of_item(claim)] -= claim.balance();
    return false;
}

Result<bool> Restitution::repay_step(TaskContext& context) {
    if (!repayments_) {
        repayments_ = list_repayments();
    }
    if (repayments_->empty()) {
        return true;
    }
    context.cost += claim_cost;
    const bool is_dealt_with = FARVOX_TRY(repay(context, *repayments_->front()));
    if (is_dealt_with) {
        repayments_->pop_front();
    }
    return false;
}

// Containers come first, since they get only what is found, and refunds last, since they may pay for the others.
std::deque<ItemClaim*> Restitution::list_repayments() {
    std::deque<ItemClaim*> all;
    std::ranges::copy_if(claims_.of(TransferKind::container), std::back_inserter(all),
                         [](ItemClaim* claim) { return claim->balance() > 0; });
    std::vector<ItemClaim*> refunds;
    for (ItemClaim* claim : claims_.of(TransferKind::block)) {
        if (claim->balance() > 0) {
            all.push_back(claim);
            dug_.insert(claim->first().pos);
        } else if (claim->balance() < 0) {
            refunds.push_back(claim);
            for (Sources* sources : sources_with(claim->first().item, claim->party())) {
                sources->refunds.push_back(claim);
            }
        }
    }
    for (ItemClaim* claim : claims_.of(TransferKind::pickup)) {
        if (claim->balance() > 0) {
            for (Sources* sources : sources_with(claim->first().item, claim->party())) {
                sources->pickups.push_back(claim);
            }
        } else if (claim->balance() < 0) {
            all.push_back(claim); // an undo returns what its rollback took from someone else
        }
    }
    all.insert(all.end(), refunds.begin(), refunds.end());

    std::set<std::pair<const Sources*, ColumnKey>> listed;
    for (const TransferKind kind : {TransferKind::ground, TransferKind::block}) {
        for (const ItemClaim* claim : claims_.of(kind)) {
            for (Sources* sources : sources_with(claim->first().item, claim->party())) {
                if (listed.emplace(sources, column_of(claim->first().pos)).second) {
                    sources->ground.push_back(claim->first().pos);
                }
            }
        }
    }
    list_inventories(all);
    return all;
}

void Restitution::list_inventories(const std::deque<ItemClaim*>& repayments) {
    const auto add = [](Sources& sources, const std::string& player) {
        if (std::ranges::count(sources.inventories, player) == 0) {
            sources.inventories.push_back(player);
        }
    };
    for (const ItemClaim* claim : repayments) {
        const std::string& item = claim->first().item;
        if (claims_.sharing() != ItemSharing::apart && sources_[item].inventories.empty()) {
            sources_[item].inventories.assign(target_.players.begin(), target_.players.end());
        }
        // A mod's items are with the player for whom it moved them.
        if (claims_.sharing() != ItemSharing::pooled || !target_.mods.empty()) {
            add(*sources_with(item, claim->party()).back(), claim->party());
        }
    }
    if (claims_.sharing() == ItemSharing::apart) {
        for (const ItemClaim* claim : claims_.of(TransferKind::container)) {
            for (const Transfer& transfer : claim->transfers) {
                if (transfer.count > 0 && transfer.offset_by == 0) {
                    add(sources_[transfer.item], transfer.actor);
                }
            }
        }
    }
}

std::vector<Restitution::Sources*> Restitution::sources_with(const std::string& item, const std::string& player) {
    if (claims_.sharing() == ItemSharing::pooled) {
        return {&sources_[item]};
    }
    return {&sources_[item], &own_sources_[{item, player}]};
}

Restitution::Sources* Restitution::sources_for(const ItemClaim& claim) {
    const std::vector<Sources*> all = sources_with(claim.first().item, claim.party());
    const bool others_pay = claims_.sharing() != ItemSharing::apart || claim.first().kind == TransferKind::container;
    Sources* sources = all.back()->empty() && others_pay ? all.front() : all.back();
    return sources->empty() ? nullptr : sources;
}

// One attempt, at one source. Tells whether the claim is dealt with.
Result<bool> Restitution::repay(TaskContext& context, ItemClaim& claim) {
    const TransferKind kind = claim.first().kind;
    const BlockPos pos = claim.first().pos;
    ItemStack wanted = stack_of(claim, context.items);
    if (kind == TransferKind::block && claim.balance() <= 0) {
        FARVOX_TRY(refund(context, claim));
        return true;
    }

    std::optional<StoredStacks> contents;
    if (kind == TransferKind::container) {
        contents = FARVOX_TRY(open_container(context, pos));
        std::vector<ItemStack> trial = contents ? contents->stacks : std::vector<ItemStack>();
        wanted = wanted.with_count(wanted.count - add_items(trial, wanted, context.items).count);
    }
    Sources* sources = sources_for(claim);
    if (wanted.empty() || sources == nullptr) {
        (kind == TransferKind::container ? not_refilled_ : not_found_)[name_of_item(claim)] +=
            std::abs(claim.balance());
        return true;
    }

    const int found = FARVOX_TRY(collect(context, *sources, wanted));
    if (found == 0) {
        return false;
    }
    if (contents) {
        add_items(contents->stacks, wanted.with_count(found), context.items);
        store_container(context, pos, *contents);
        changed_containers_.insert(pos);
    } else if (kind == TransferKind::pickup) {
        FARVOX_TRY(hand_over(context, claim.first().taker, claim, wanted.with_count(found)));
    }
    offset(context, claim, found);
    return claim.balance() == 0;
}

// Sand may have fallen to where it stays, so a player gets back no more blocks than were removed or dug up again.
Result<> Restitution::refund(TaskContext& context, ItemClaim& claim) {
    ItemStack items = stack_of(claim, context.items);
    if (target_.operation == 0 && context.items[items.item].block != air && !dug_.contains(claim.first().pos)) {
        int64_t covered = 0;
        for (size_t state = 0; state < removed_.size() && covered < items.count; ++state) {
            if (removed_[state] > 0 &&
                context.world.registry().states()[state].name == context.items[items.item].name) {
                const int64_t share = std::min(removed_[state], items.count - covered);
                removed_[state] -= share;
                covered += share;
            }
        }
        items = items.with_count(static_cast<int>(covered));
    }
    if (!items.empty()) {
        FARVOX_TRY(hand_over(context, claim.party(), claim, items));
        offset(context, claim, items.count);
    }
    return {};
}

Result<int> Restitution::collect(TaskContext& context, Sources& sources, const ItemStack& wanted) {
    const auto as_far_as_it_goes = [&](const ItemClaim& claim) {
        return static_cast<int>(std::min<int64_t>(std::abs(claim.balance()), wanted.count));
    };
    const auto drop_if_short = [&](auto& places, int found) {
        if (found < wanted.count) {
            places.pop_front();
        }
        return found;
    };
    if (!sources.refunds.empty()) {
        const int found = as_far_as_it_goes(*sources.refunds.front());
        offset(context, *sources.refunds.front(), found);
        return drop_if_short(sources.refunds, found);
    }

    int found = 0;
    if (!sources.ground.empty()) {
        const auto is_theirs = [this](const Cause& cause) { return target_.owns_drop(cause); };
        found = drop_if_short(sources.ground,
                              context.holders.take_dropped(sources.ground.front(), wanted, is_theirs, context.now));
        context.cost += found < wanted.count ? search_cost : 0;
    } else if (!sources.inventories.empty()) {
        const int carried = FARVOX_TRY(context.holders.take_carried(sources.inventories.front(), wanted));
        found = drop_if_short(sources.inventories, carried);
    } else {
        ItemClaim& pickup = *sources.pickups.front();
        const int carried = FARVOX_TRY(
            context.holders.take_carried(pickup.first().taker, wanted.with_count(as_far_as_it_goes(pickup))));
        offset(context, pickup, carried);
        found = drop_if_short(sources.pickups, carried);
    }
    taken_[context.items[wanted.item].name] += found;
    return found;
}

Result<> Restitution::hand_over(TaskContext& context, const std::string& player, const ItemClaim& claim,
                                const ItemStack& items) {
    const BlockPos place = FARVOX_TRY(context.holders.give(player, items, claim.first().pos));
    if (!repayments_) { // what did not fit may be needed afterwards
        for (Sources* sources : sources_with(claim.first().item, player)) {
            sources->ground.push_back(place);
        }
    }
    taken_[name_of_item(claim)] -= items.count;
    return {};
}

void Restitution::offset(TaskContext& context, ItemClaim& claim, int64_t count) {
    for (Transfer& transfer : count > 0 ? claim.offset(count) : std::vector<Transfer>()) {
        // Nothing takes an undo back, so its offsets go with what they offset, and that is then seen to be settled.
        transfer.offset_by = target_.operation != 0 ? transfer.offset_by : context.operation.id;
        context.recorder.save(std::move(transfer));
        context.save_operation();
    }
}

void Restitution::preview() {
    is_preview_ = true;
    for (const TransferKind kind : {TransferKind::container, TransferKind::block}) {
        for (const ItemClaim* claim : claims_.of(kind)) {
            taken_[name_of_item(*claim)] += claim->balance();
            if (kind == TransferKind::container && claim->balance() != 0) {
                changed_containers_.insert(claim->first().pos);
            }
        }
    }
}

std::string Restitution::report() const {
    std::string lines;
    const auto add = [&](std::string_view what, const ItemCounts& counts, int64_t sign) {
        if (const std::string items = list_items(counts, sign); !items.empty()) {
            lines += fmt::format("\n{}: {}", what, items);
        }
    };
    add(is_preview_ ? "would take back" : "took back", taken_, 1);
    add(is_preview_ ? "would give back" : "gave back", taken_, -1);
    add("could not take back", not_found_, 1);
    add("could not take back, or find room for, so containers still lack", not_refilled_, 1);
    return lines;
}

} // namespace farvox::server
