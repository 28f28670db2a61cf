// Players' claims, as world.db keeps them. See docs/admins/world-format.md.
#pragma once

#include "common/base/result.hpp"
#include "server/store/unix_time.hpp"
#include "server/store/world/name_records.hpp"

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace farvox::server {

// A chunk column of level 0.
struct Plot {
    int32_t x = 0;
    int32_t z = 0;

    auto operator<=>(const Plot&) const = default;
};

struct StoredClaim {
    KeyBytes owner{};
    UnixTime time = 0;
};

// Anyone who has claimed land, shared it or locked a chest.
struct StoredLandowner {
    std::string name;                          // that they last played under
    int64_t last_day = 0;                      // DaysRun::count when they were last here
    std::optional<int32_t> quota;              // in place of the setting
    std::map<std::string, std::string> guests; // from key, in hexadecimal, to name
    std::vector<KeyBytes> former_keys;         // that they have lost, and that their locks may name
};

// Absence is counted in days on which the server ran, so neither a long stop nor a jump of the clock takes anyone's
// land.
struct DaysRun {
    int64_t count = 0;
    int64_t date = 0; // the last of them, in days since 1970
};

// All that is stored, or the changes to it. An empty value deletes the row.
struct ClaimRecords {
    std::map<Plot, std::optional<StoredClaim>> claims;
    std::map<KeyBytes, std::optional<StoredLandowner>> owners;
    std::optional<DaysRun> days;

    bool empty() const { return claims.empty() && owners.empty() && !days; }

    // Adds newer changes, and empties them.
    void take(ClaimRecords& newer);
};

// Both run inside the caller's transaction.
Result<> read_claims(sql::Database& file, ClaimRecords& records);
Result<> write_claims(sql::Database& file, const ClaimRecords& changes);

} // namespace farvox::server
