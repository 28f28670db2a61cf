#include "server/store/history/history_expiry.hpp"

#include "server/store/history/history_records.hpp"
#include "server/store/history/past_builders.hpp"
#include "server/store/sql/database.hpp"

#include <algorithm>

namespace farvox::server {

// A world without one has just been made or migrated, and its newest change is the last date known to have passed.
Result<TrustedTime> read_trusted_time(sql::Database& database) {
    constexpr int64_t largest = int64_t{1} << 40; // a stored number may be anything, and these get added
    TrustedTime time{.date = unix_time_now()};
    FARVOX_TRY(database.run("SELECT time FROM history ORDER BY id DESC LIMIT 1", {},
                            [&](const sql::Row& row) { time.date = std::min(time.date, row.int64(0)); }));
    FARVOX_TRY(database.run("SELECT trusted_time, doubted_seconds FROM calendar", {}, [&](const sql::Row& row) {
        time = {row.int64(0), row.int64(1)};
    }));
    return TrustedTime{std::clamp<int64_t>(time.date, 0, largest), std::clamp<int64_t>(time.doubted_s, 0, largest)};
}

Result<> write_trusted_time(sql::Database& database, const TrustedTime& time) {
    return database.run("REPLACE INTO calendar VALUES (1, ?, ?)", {time.date, time.doubted_s});
}

// Only ever the oldest, so that a row which is kept is followed by all that happened after it. The newest always stays:
// ids go on from it, and one that came twice would no longer tell what happened after a backup.
Result<int64_t> prune_history(sql::Database& database, const HistoryExpiry& expiry, int64_t most_rows) {
    HistoryId last = 0;
    bool expired = true;
    FARVOX_TRY(database.run("SELECT id, time FROM history WHERE id < (SELECT max(id) FROM history) AND time <= ? "
                            "ORDER BY id LIMIT ?",
                            {expiry.misdated_after, most_rows}, [&](const sql::Row& row) {
                                expired = expired && row.int64(1) < expiry.before;
                                last = expired ? row.int64(0) : last;
                            }));
    FARVOX_TRY(remember_builders(database, last));
    FARVOX_TRY(database.run("DELETE FROM history WHERE id <= ?", {last}));
    const int64_t count = FARVOX_TRY(database.integer("SELECT changes()"));
    FARVOX_TRY(database.run("DELETE FROM transfers WHERE after_row < ?", {last}));
    if (count < most_rows) { // it reads every operation, so only the last round of pruning does it
        FARVOX_TRY(database.run("DELETE FROM operations WHERE time < ? AND NOT EXISTS "
                                "(SELECT 1 FROM history WHERE operation = operations.id AND operation != 0)",
                                {expiry.before}));
        FARVOX_TRY(
            database.run("DELETE FROM kills WHERE time < ? AND id < (SELECT max(id) FROM kills)", {expiry.before}));
        FARVOX_TRY(database.run("DELETE FROM dead_entities WHERE id NOT IN (SELECT entity FROM kills)"));
    }
    return count;
}

} // namespace farvox::server
