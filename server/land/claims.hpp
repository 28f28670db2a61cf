// Who owns which chunk columns, and whom they share them with. It decides nothing: Land has the rules.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "protocol/net/identity.hpp"
#include "server/store/world/claim_records.hpp"

#include <functional>
#include <set>
#include <utility>

namespace farvox::server {

inline Plot plot_of(BlockPos pos) {
    const ColumnKey column = column_of(pos);
    return {column.x, column.z};
}

// From the bottom of the world to its top.
Cuboid box_of(Plot plot);

struct Landowner : StoredLandowner {
    PublicKey key{};
    std::set<Plot> plots;

    bool admits(const PublicKey& player) const {
        return player == key || (!guests.empty() && guests.contains(format_key(player)));
    }
};

struct Claim {
    const Landowner* owner = nullptr; // never null
    UnixTime time = 0;
};

// A pointer that it gives is good until the next change.
class Claims {
public:
    explicit Claims(const ClaimRecords& stored);
    Claims(const Claims&) = delete;
    Claims& operator=(const Claims&) = delete;

    // Both give null for none.
    const Landowner* owner_of(Plot plot) const;
    const Landowner* find_owner(const PublicKey& key) const;

    // As find_owner, but a key that its player has lost stands for their new one.
    const Landowner* find_heir(const PublicKey& key) const;

    const std::map<Plot, Claim>& all() const { return claims_; }
    const std::map<PublicKey, Landowner>& owners() const { return owners_; }

    // Those between two corners, both included. It costs a search for each X, and no more for the rest of the world.
    void for_each_within(Plot low, Plot high, const std::function<void(Plot, const Claim&)>& visit) const;

    // Makes a record for the key if it has none.
    Result<> enrol(const PublicKey& key, std::string_view name);

    // Does nothing for a key without a record.
    void edit_owner(const PublicKey& key, const std::function<void(StoredLandowner&)>& edit);

    // The plot must be free, and the owner must have a record.
    void add(Plot plot, const PublicKey& owner, UnixTime time);
    void remove(Plot plot);

    // With their claims.
    void remove_owner(const PublicKey& key);

    int64_t days_run() const { return days_.count; }

    // Tells whether that began a new day.
    bool note_date(UnixTime now);

    // The plots whose owner, or whose owner's name or guests, have changed since this was last called.
    std::set<Plot> take_changed_plots() { return std::exchange(changed_, {}); }

    void add_to(ClaimRecords& commit) { commit.take(unsaved_); }

private:
    std::map<Plot, Claim> claims_;
    std::map<PublicKey, Landowner> owners_;
    std::map<PublicKey, PublicKey> heirs_; // by former key
    DaysRun days_;
    std::set<Plot> changed_;
    ClaimRecords unsaved_;
};

} // namespace farvox::server
