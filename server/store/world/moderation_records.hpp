// Who may do what, as world.db keeps it. See docs/world-format.md.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/unix_time.hpp"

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

// Both corners are inside.
struct Region {
    BlockPos low;
    BlockPos high;
    std::map<std::string, std::string> members; // From key to name.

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
