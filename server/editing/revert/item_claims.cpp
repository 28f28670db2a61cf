#include "server/editing/revert/item_claims.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::server {

int64_t ItemClaim::balance() const {
    return std::accumulate(transfers.begin(), transfers.end(), int64_t{0},
                           [](int64_t sum, const Transfer& transfer) { return sum + transfer.count; });
}

std::string ItemClaim::party() const {
    const int64_t sign = balance() < 0 ? -1 : 1;
    std::map<std::string, int64_t> parts;
    for (const Transfer& transfer : transfers) {
        parts[transfer.actor] += sign * transfer.count;
    }
    return std::ranges::max_element(parts, {}, [](const auto& part) { return part.second; })->first;
}

// Each offset keeps the time of what it offsets, so that a later rollback over any span sees both or neither.
std::vector<Transfer> ItemClaim::offset(int64_t count) {
    const int64_t owed = balance();
    FARVOX_ASSERT(count >= 0 && count <= std::abs(owed));
    std::map<std::tuple<UnixTime, HistoryId, std::string, OperationId, std::string>, Transfer> open;
    for (const Transfer& transfer : transfers) {
        const auto [place, is_new] = open.try_emplace(
            {transfer.time, transfer.after_row, transfer.actor, transfer.operation, transfer.mod}, transfer);
        place->second.count += is_new ? 0 : transfer.count;
    }

    const bool is_all = count == std::abs(owed);
    const int64_t sign = owed < 0 ? -1 : 1;
    std::vector<Transfer> offsets;
    for (auto& [key, transfer] : open) {
        const int64_t share = is_all ? sign * transfer.count : std::clamp<int64_t>(sign * transfer.count, 0, count);
        count -= share;
        transfer.count = -sign * share;
        if (share != 0) {
            offsets.push_back(std::move(transfer));
        }
    }
    transfers.insert(transfers.end(), offsets.begin(), offsets.end());
    return offsets;
}

void ItemClaims::add(Transfer transfer) {
    const std::string player = sharing_ == ItemSharing::pooled ? "" : transfer.actor;
    ItemClaim& claim = claims_[{transfer.kind, transfer.pos, transfer.taker, transfer.item, player}];
    claim.transfers.push_back(std::move(transfer));
}

void ItemClaims::join_handovers() {
    for (auto first = claims_.begin(); first != claims_.end();) {
        const Transfer& one = first->second.first();
        const auto last = std::find_if(first, claims_.end(), [&](const auto& entry) {
            const Transfer& other = entry.second.first();
            return other.kind != one.kind || other.pos != one.pos || other.item != one.item;
        });
        const bool has_giver = std::any_of(first, last, [](const auto& entry) { return entry.second.balance() < 0; });
        const bool has_taker = std::any_of(first, last, [](const auto& entry) { return entry.second.balance() > 0; });
        if (one.kind == TransferKind::container && has_giver && has_taker) {
            for (auto other = std::next(first); other != last; other = claims_.erase(other)) {
                std::ranges::move(other->second.transfers, std::back_inserter(first->second.transfers));
            }
        }
        first = last;
    }
}

void ItemClaims::keep_if(const std::function<bool(TransferKind, BlockPos)>& test) {
    std::erase_if(claims_, [&](const auto& entry) {
        const Transfer& first = entry.second.first();
        return (first.kind == TransferKind::block || first.kind == TransferKind::container) &&
               !test(first.kind, first.pos);
    });
}

std::set<BlockPos> ItemClaims::containers() const {
    std::set<BlockPos> places;
    for (const auto& [key, claim] : claims_) {
        if (claim.first().kind == TransferKind::container) {
            places.insert(claim.first().pos);
        }
    }
    return places;
}

void ItemClaims::spare_block(BlockPos pos, HistoryId through_row) {
    auto claim = claims_.lower_bound({TransferKind::block, pos, "", "", ""});
    while (claim != claims_.end() && claim->second.first().kind == TransferKind::block &&
           claim->second.first().pos == pos) {
        std::erase_if(claim->second.transfers,
                      [&](const Transfer& transfer) { return transfer.after_row < through_row; });
        claim = claim->second.transfers.empty() ? claims_.erase(claim) : std::next(claim);
    }
}

std::vector<ItemClaim*> ItemClaims::of(TransferKind kind) {
    std::vector<ItemClaim*> found;
    for (auto& [key, claim] : claims_) {
        if (claim.first().kind == kind) {
            found.push_back(&claim);
        }
    }
    return found;
}

} // namespace farvox::server
