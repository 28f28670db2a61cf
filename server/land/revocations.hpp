// The land that staff take away, remembered for a while so that `undo` can give it back.
#pragma once

#include "server/land/claims.hpp"
#include "server/store/history/history_records.hpp"

namespace farvox::server {

// What one command takes.
struct Revocation {
    std::map<Plot, StoredClaim> claims;
    std::map<PublicKey, StoredLandowner> owners; // who also lose their locks, their guests and their own quota

    // What a key has claimed since then. If that is all of its land, the owner goes with it.
    static Revocation of_owner(const Claims& all, const PublicKey& key, UnixTime since);

    void merge(Revocation other);
};

// Such as "1 column" and "2 columns".
std::string count_columns(size_t columns);

class Revocations {
public:
    explicit Revocations(Claims& claims) : claims_(claims) {}

    void carry_out(Revocation taken, OperationId operation);

    // Follows the undo or redo `by` of any operation. Gives a line for its answer, after a line break, or nothing.
    std::string revert(const Operation& reverted, OperationId by);

    // So that no undo gives land to a key that was lost.
    void forget(const PublicKey& key);

private:
    struct Entry {
        Revocation taken;
        bool is_undone = false;
    };

    size_t take(const Revocation& taken);
    size_t give_back(const Revocation& taken);

    Claims& claims_;
    std::map<OperationId, Entry> entries_; // by the last operation that took it or gave it back
};

} // namespace farvox::server
