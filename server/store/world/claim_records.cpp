#include "server/store/world/claim_records.hpp"

#include "common/base/text.hpp"
#include "server/store/sql/database.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

KeyBytes owner_key_in(const sql::Row& row, int column) {
    KeyBytes key{};
    const ByteView bytes = row.blob(column);
    std::copy_n(bytes.begin(), std::min(bytes.size(), key.size()), key.begin());
    return key;
}

std::vector<KeyBytes> read_keys(ByteView bytes) {
    std::vector<KeyBytes> keys(bytes.size() / sizeof(KeyBytes));
    for (size_t index = 0; index < keys.size(); ++index) {
        std::ranges::copy(bytes.subspan(index * sizeof(KeyBytes), sizeof(KeyBytes)), keys[index].begin());
    }
    return keys;
}

// A line for each: the key, a space and the name.
std::string write_guests(const std::map<std::string, std::string>& guests) {
    std::string lines;
    for (const auto& [key, name] : guests) {
        lines += fmt::format("{} {}\n", key, name);
    }
    return lines;
}

std::map<std::string, std::string> read_guests(std::string_view lines) {
    std::map<std::string, std::string> guests;
    for (const std::string_view line : split(lines, '\n')) {
        if (const size_t space = line.find(' '); space != std::string_view::npos) {
            guests.emplace(line.substr(0, space), line.substr(space + 1));
        }
    }
    return guests;
}

Result<> write_landowner(sql::Database& file, const KeyBytes& key, const std::optional<StoredLandowner>& owner) {
    if (!owner) {
        return file.run("DELETE FROM landowners WHERE key = ?", {key});
    }
    const sql::Value quota = owner->quota ? sql::Value(*owner->quota) : sql::null;
    std::string former_keys;
    for (const KeyBytes& former : owner->former_keys) {
        former_keys += text_of(former);
    }
    return file.run("REPLACE INTO landowners VALUES (?, ?, ?, ?, ?, ?)",
                    {key, owner->name, owner->last_day, quota, write_guests(owner->guests), bytes_of(former_keys)});
}

} // namespace

void ClaimRecords::take(ClaimRecords& newer) {
    for (const auto& [plot, claim] : newer.claims) {
        claims[plot] = claim;
    }
    for (auto& [key, owner] : newer.owners) {
        owners[key] = std::move(owner);
    }
    days = newer.days ? newer.days : days;
    newer = {};
}

Result<> read_claims(sql::Database& file, ClaimRecords& records) {
    FARVOX_TRY(file.run("SELECT x, z, owner, time FROM claims", {}, [&](const sql::Row& row) {
        records.claims.emplace_hint(records.claims.end(), Plot{row.int32(0), row.int32(1)},
                                    StoredClaim{owner_key_in(row, 2), row.int64(3)});
    }));
    FARVOX_TRY(file.run(
        "SELECT key, name, last_day, quota, guests, former_keys FROM landowners", {}, [&](const sql::Row& row) {
            const auto quota = row.is_null(3) ? std::nullopt : std::optional(row.int32(3));
            records.owners[owner_key_in(row, 0)] =
                StoredLandowner{row.text(1), row.int64(2), quota, read_guests(row.text(4)), read_keys(row.blob(5))};
        }));
    return file.run("SELECT days_run, last_date FROM world", {}, [&](const sql::Row& row) {
        records.days = DaysRun{row.int64(0), row.int64(1)};
    });
}

Result<> write_claims(sql::Database& file, const ClaimRecords& changes) {
    for (const auto& [plot, claim] : changes.claims) {
        FARVOX_TRY(
            claim ? file.run("REPLACE INTO claims VALUES (?, ?, ?, ?)", {plot.x, plot.z, claim->owner, claim->time})
                  : file.run("DELETE FROM claims WHERE x = ? AND z = ?", {plot.x, plot.z}));
    }
    for (const auto& [key, owner] : changes.owners) {
        FARVOX_TRY(write_landowner(file, key, owner));
    }
    const std::optional<DaysRun>& days = changes.days;
    return days ? file.run("UPDATE world SET days_run = ?, last_date = ?", {days->count, days->date}) : Result<>();
}

} // namespace farvox::server
