#include "server/editing/item_claims.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::server {

int64_t ItemClaim::balance() const {
    return std::accumulate(transfers.begin(), transfers.end(), int64_t{0},
                           [](int64_t sum, const Transfer& transfer) { return sum + transfer.count; });
}

// Each offset keeps the time of what it offsets, so that a later rollback over any span sees both or neither.
std::vector<Transfer> ItemClaim::offset(int64_t count) {
    const int64_t owed = balance();
    FARVOX_ASSERT(count >= 0 && count <= std::abs(owed));
    std::map<std::tuple<UnixTime, HistoryId, std::string, OperationId>, Transfer> open;
    for (const Transfer& transfer : transfers) {
        const auto [place, is_new] =
            open.try_emplace({transfer.time, transfer.after_row, transfer.actor, transfer.operation}, transfer);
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
    std::vector<Transfer>& transfers = claims_[{transfer.kind, transfer.pos, transfer.taker, transfer.item}].transfers;
    transfers.push_back(std::move(transfer));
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
    auto claim = claims_.lower_bound({TransferKind::block, pos, "", ""});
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
