// Players' claims.
#pragma once

#include "server/land/claims.hpp"

namespace farvox::server {

class Land {
public:
    explicit Land(const ClaimRecords& stored) : claims_(stored) {}

    const Claims& claims() const { return claims_; }

    // Takes away what a key has claimed since then, and gives the number of columns.
    size_t revoke(const PublicKey& key, UnixTime since);

    void add_to(ClaimRecords& commit) { claims_.add_to(commit); }

private:
    Claims claims_;
};

} // namespace farvox::server
