#include "server/store/world/moderation_records.hpp"

#include "server/store/sql/database.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr std::string_view ban_kind = "ban";
constexpr std::string_view mute_kind = "mute";

Result<> write_sanctions(sql::Database& file, std::string_view kind, const std::map<std::string, Sanction>& sanctions) {
    for (const auto& [who, sanction] : sanctions) {
        FARVOX_TRY(file.run(
            "INSERT INTO sanctions VALUES (?, ?, ?, ?, ?)",
            {kind, who, sanction.name, sanction.until ? sql::Value(*sanction.until) : sql::null, sanction.reason}));
    }
    return {};
}

// Two bits for each flag, from the lowest: whether it is set, and whether it is on.
int64_t packed_flags(const Region& region) {
    int64_t packed = 0;
    for (size_t index = 0; index < region.flags.size(); ++index) {
        if (const std::optional<bool> flag = region.flags[index]) {
            packed |= int64_t{*flag ? 3 : 1} << 2 * index;
        }
    }
    return packed;
}

void unpack_flags(Region& region, int64_t packed) {
    for (std::optional<bool>& flag : region.flags) {
        flag = (packed & 1) != 0 ? std::optional((packed & 2) != 0) : std::nullopt;
        packed >>= 2;
    }
}

Result<> write_region(sql::Database& file, const std::string& name, const Region& region) {
    FARVOX_TRY(file.run("INSERT INTO regions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        {name, region.low.x, region.low.y, region.low.z, region.high.x, region.high.y, region.high.z,
                         packed_flags(region)}));
    for (const auto& [key, member] : region.members) {
        FARVOX_TRY(file.run("INSERT INTO region_members VALUES (?, ?, ?)", {name, key, member}));
    }
    return {};
}

} // namespace

Result<> read_moderation(sql::Database& file, ModerationRecords& records) {
    FARVOX_TRY(file.run("SELECT key, name, role FROM roles", {}, [&](const sql::Row& row) {
        const int role = std::clamp(row.int32(2), 0, static_cast<int>(Role::admin));
        records.roles[row.text(0)] = {row.text(1), static_cast<Role>(role)};
    }));
    FARVOX_TRY(
        file.run("SELECT who FROM allowed", {}, [&](const sql::Row& row) { records.allowed.insert(row.text(0)); }));
    FARVOX_TRY(file.run("SELECT kind, who, name, until, reason FROM sanctions", {}, [&](const sql::Row& row) {
        const auto until = row.is_null(3) ? std::nullopt : std::optional(row.int64(3));
        (row.text(0) == mute_kind ? records.mutes : records.bans)[row.text(1)] = {row.text(2), until, row.text(4)};
    }));
    FARVOX_TRY(file.run("SELECT name, low_x, low_y, low_z, high_x, high_y, high_z, flags FROM regions", {},
                        [&](const sql::Row& row) {
                            records.regions[row.text(0)] = {{row.int32(1), row.int32(2), row.int32(3)},
                                                            {row.int32(4), row.int32(5), row.int32(6)}};
                            unpack_flags(records.regions[row.text(0)], row.int64(7));
                        }));
    return file.run("SELECT region, key, name FROM region_members WHERE region IN (SELECT name FROM regions)", {},
                    [&](const sql::Row& row) { records.regions[row.text(0)].members[row.text(1)] = row.text(2); });
}

Result<> write_moderation(sql::Database& file, const ModerationRecords& records) {
    FARVOX_TRY(file.run_script("DELETE FROM roles; DELETE FROM allowed; DELETE FROM sanctions; "
                               "DELETE FROM region_members; DELETE FROM regions;"));
    for (const auto& [key, granted] : records.roles) {
        FARVOX_TRY(file.run("INSERT INTO roles VALUES (?, ?, ?)", {key, granted.name, static_cast<int>(granted.role)}));
    }
    for (const std::string& who : records.allowed) {
        FARVOX_TRY(file.run("INSERT INTO allowed VALUES (?)", {who}));
    }
    for (const auto& [name, region] : records.regions) {
        FARVOX_TRY(write_region(file, name, region));
    }
    FARVOX_TRY(write_sanctions(file, ban_kind, records.bans));
    return write_sanctions(file, mute_kind, records.mutes);
}

} // namespace farvox::server
