// The SQL that removes old history from world.db, and keeps the date that it goes by.
#pragma once

#include "common/base/result.hpp"
#include "server/store/unix_time.hpp"

namespace farvox::server {

namespace sql {
class Database;
}

// The world's own idea of the date. server/upkeep/trusted_time.hpp says how it moves.
struct TrustedTime {
    UnixTime date = 0;
    int64_t doubted_s = 0; // how long the server has run since its clock last agreed
};

struct HistoryExpiry {
    UnixTime before = 0;

    // A row with a later date was written while the clock was wrong. It expires with the next row that was not.
    UnixTime misdated_after = INT64_MAX;
};

// All run inside the caller's transaction.

Result<TrustedTime> read_trusted_time(sql::Database& database);
Result<> write_trusted_time(sql::Database& database, const TrustedTime& time);

// Removes up to `most_rows` expired rows, and the misdated ones among them. Gives how many went in all.
Result<int64_t> prune_history(sql::Database& database, const HistoryExpiry& expiry, int64_t most_rows);

} // namespace farvox::server
