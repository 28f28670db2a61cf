#include "server/land/revocations.hpp"

#include "common/base/text.hpp"
#include "server/land/limits.hpp"

namespace farvox::server {

Revocation Revocation::of_owner(const Claims& all, const PublicKey& key, UnixTime since) {
    Revocation taken;
    if (const Landowner* owner = all.find_owner(key)) {
        for (const Plot plot : owner->plots) {
            if (const UnixTime time = all.all().at(plot).time; time >= since) {
                taken.claims[plot] = {key, time};
            }
        }
        if (taken.claims.size() == owner->plots.size()) {
            taken.owners[key] = static_cast<const StoredLandowner&>(*owner);
        }
    }
    return taken;
}

void Revocation::merge(Revocation other) {
    claims.merge(other.claims);
    owners.merge(other.owners);
}

std::string count_columns(size_t columns) {
    return fmt::format("{} column{}", columns, columns == 1 ? "" : "s");
}

void Revocations::carry_out(Revocation taken, OperationId operation) {
    take(taken);
    entries_[operation] = {std::move(taken)};
    if (entries_.size() > limits::undoable_revocations) {
        entries_.erase(entries_.begin());
    }
}

std::string Revocations::revert(const Operation& reverted, OperationId by) {
    const auto found = entries_.extract(reverted.id);
    if (!found) {
        return fold_case(reverted.command).starts_with("revoke")
                   ? "\nno land came back, since the server no longer remembers which it was; use grant"
                   : "";
    }
    Entry& entry = entries_[by] = std::move(found.mapped());
    entry.is_undone = !entry.is_undone;
    if (!entry.is_undone) {
        return fmt::format("\ntook {} away again", count_columns(take(entry.taken)));
    }
    const size_t given = give_back(entry.taken);
    const size_t lost = entry.taken.claims.size() - given;
    return fmt::format("\ngave back {}{}", count_columns(given),
                       lost > 0 ? fmt::format(", but not {} that changed hands since", lost) : "");
}

void Revocations::forget(const PublicKey& key) {
    for (auto& [operation, entry] : entries_) {
        entry.taken.owners.erase(key);
    }
}

size_t Revocations::take(const Revocation& taken) {
    size_t count = 0;
    for (const auto& [plot, claim] : taken.claims) {
        if (const Landowner* owner = claims_.owner_of(plot); owner != nullptr && owner->key == claim.owner) {
            claims_.remove(plot);
            ++count;
        }
    }
    for (const auto& [key, record] : taken.owners) {
        if (const Landowner* owner = claims_.find_owner(key); owner != nullptr && owner->plots.empty()) {
            claims_.remove_owner(key);
        }
    }
    return count;
}

size_t Revocations::give_back(const Revocation& taken) {
    for (const auto& owner : taken.owners) {
        if (claims_.find_owner(owner.first) == nullptr && claims_.enrol(owner.first, owner.second.name)) {
            claims_.edit_owner(owner.first, [&](StoredLandowner& record) { record = owner.second; });
        }
    }
    size_t count = 0;
    for (const auto& [plot, claim] : taken.claims) {
        if (claims_.owner_of(plot) == nullptr && claims_.find_owner(claim.owner) != nullptr) {
            claims_.add(plot, claim.owner, claim.time);
            ++count;
        }
    }
    return count;
}

} // namespace farvox::server
