// Who may do what, as world.db keeps it. See docs/admins/world-format.md.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/unix_time.hpp"

#include <array>
#include <map>
#include <memory>
#include <set>

namespace farvox::server {

namespace sql {
class Database;
}

// Each may do all that those before it may. The numbers are stored.
enum class Role : uint8_t { visitor, builder, moderator, admin };

struct Sanction {
    std::string name; // What the player was called, or empty.
    std::optional<UnixTime> until;
    std::string reason;
};

// What a region may switch on or off. The numbers are stored.
enum class RegionFlag : uint8_t { building, fighting, creatures, liquids, entry };
constexpr std::array<std::string_view, 5> region_flag_names{"building", "fighting", "creatures", "liquids", "entry"};

// Both corners are inside.
struct Region {
    BlockPos low;
    BlockPos high;
    std::map<std::string, std::string> members;                        // From key to name.
    std::array<std::optional<bool>, region_flag_names.size()> flags{}; // Nothing for one that is not set.

    std::optional<bool> flag(RegionFlag which) const { return flags[static_cast<size_t>(which)]; }

    // Whether only its members and staff build there.
    bool is_protected() const { return flag(RegionFlag::building) != true; }

    bool contains(BlockPos pos) const {
        return pos.x >= low.x && pos.x <= high.x && pos.y >= low.y && pos.y <= high.y && pos.z >= low.z &&
               pos.z <= high.z;
    }
};

struct GrantedRole {
    std::string name;
    Role role = Role::builder;
};

// Keys are in hexadecimal and addresses are dotted. Names beside keys only remind an admin whose key it is.
struct ModerationRecords {
    std::map<std::string, GrantedRole> roles; // By key.
    std::set<std::string> allowed;            // Keys, and names in lower case.
    std::map<std::string, Sanction> bans;     // By key or address.
    std::map<std::string, Sanction> mutes;    // By key.
    std::map<std::string, Region> regions;    // By name.
};

using ModerationPtr = std::shared_ptr<const ModerationRecords>;

// Both run inside the caller's transaction. Writing replaces what is stored.
Result<> read_moderation(sql::Database& file, ModerationRecords& records);
Result<> write_moderation(sql::Database& file, const ModerationRecords& records);

} // namespace farvox::server
