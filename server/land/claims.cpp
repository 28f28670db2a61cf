#include "server/land/claims.hpp"

#include "server/land/limits.hpp"

namespace farvox::server {

Cuboid box_of(Plot plot) {
    const BlockPos low{plot.x * chunk_size, limits::world_bottom, plot.z * chunk_size};
    return {low, {low.x + chunk_size - 1, limits::world_top, low.z + chunk_size - 1}};
}

Claims::Claims(const ClaimRecords& stored) : days_(stored.days.value_or(DaysRun{})) {
    for (const auto& [key, owner] : stored.owners) {
        owners_.emplace_hint(owners_.end(), key, Landowner{owner.value_or(StoredLandowner{}), key, {}});
        for (const PublicKey& former : owners_.rbegin()->second.former_keys) {
            heirs_[former] = key;
        }
    }
    for (const auto& [plot, claim] : stored.claims) {
        const auto owner = claim ? owners_.find(claim->owner) : owners_.end();
        if (claim && owner != owners_.end() && in_world(ColumnKey{.x = plot.x, .z = plot.z})) {
            owner->second.plots.insert(plot);
            claims_.emplace_hint(claims_.end(), plot, Claim{&owner->second, claim->time});
        }
    }
}

const Landowner* Claims::owner_of(Plot plot) const {
    const auto found = claims_.find(plot);
    return found != claims_.end() ? found->second.owner : nullptr;
}

const Landowner* Claims::find_owner(const PublicKey& key) const {
    const auto found = owners_.find(key);
    return found != owners_.end() ? &found->second : nullptr;
}

const Landowner* Claims::find_heir(const PublicKey& key) const {
    const auto heir = heirs_.find(key);
    return find_owner(heir != heirs_.end() ? heir->second : key);
}

void Claims::for_each_within(Plot low, Plot high, const std::function<void(Plot, const Claim&)>& visit) const {
    for (auto next = claims_.lower_bound(low); next != claims_.end() && next->first.x <= high.x;) {
        if (const Plot plot = next->first; plot.z < low.z) {
            next = claims_.lower_bound({plot.x, low.z});
        } else if (plot.z > high.z) {
            next = claims_.lower_bound({plot.x + 1, low.z});
        } else {
            visit(plot, (next++)->second);
        }
    }
}

Result<> Claims::enrol(const PublicKey& key, std::string_view name) {
    if (owners_.contains(key)) {
        return {};
    }
    if (owners_.size() >= limits::landowners) {
        return fail("a world has room for {} owners of land and locks; ask an admin to let old claims expire",
                    limits::landowners);
    }
    const StoredLandowner owner{.name = std::string(name), .last_day = days_.count};
    owners_.emplace(key, Landowner{owner, key, {}});
    unsaved_.owners[key] = owner;
    return {};
}

void Claims::edit_owner(const PublicKey& key, const std::function<void(StoredLandowner&)>& edit) {
    const auto found = owners_.find(key);
    if (found == owners_.end()) {
        return;
    }
    StoredLandowner& owner = found->second;
    const StoredLandowner before = owner;
    edit(owner);
    if (owner.name != before.name || owner.guests != before.guests) {
        changed_.insert(found->second.plots.begin(), found->second.plots.end());
    }
    for (const PublicKey& former : owner.former_keys) {
        heirs_[former] = key;
    }
    unsaved_.owners[key] = owner;
}

void Claims::add(Plot plot, const PublicKey& owner, UnixTime time) {
    FARVOX_ASSERT(!claims_.contains(plot));
    Landowner& record = owners_.at(owner);
    record.plots.insert(plot);
    claims_[plot] = {&record, time};
    unsaved_.claims[plot] = StoredClaim{owner, time};
    changed_.insert(plot);
}

void Claims::remove(Plot plot) {
    if (const auto claim = claims_.extract(plot)) {
        owners_.at(claim.mapped().owner->key).plots.erase(plot);
        unsaved_.claims[plot] = std::nullopt;
        changed_.insert(plot);
    }
}

void Claims::remove_owner(const PublicKey& key) {
    if (const auto owner = owners_.find(key); owner != owners_.end()) {
        while (!owner->second.plots.empty()) {
            remove(*owner->second.plots.begin());
        }
        for (const PublicKey& former : owner->second.former_keys) {
            heirs_.erase(former);
        }
        unsaved_.owners[key] = std::nullopt;
        owners_.erase(owner);
    }
}

// A clock that was set back only moves the date.
bool Claims::note_date(UnixTime now) {
    const int64_t date = now / seconds_per_day;
    if (date == days_.date) {
        return false;
    }
    const bool is_later = date > days_.date;
    days_ = {days_.count + (is_later ? 1 : 0), date};
    unsaved_.days = days_;
    return is_later;
}

} // namespace farvox::server
